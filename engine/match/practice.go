package match

import (
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// Practice is the mines of a finished game, played again from the same opening. It counts for nothing.
const Practice Mode = "practice"

type practice struct{ safeDefaults }

func (practice) rules() Rules {
	return Rules{Watchable: true, Travels: true, Aids: true, Preset: true, Limited: true, Reviewable: true, Rehearsal: true}
}

func (practice) showsMines(*Match) bool { return true }

// MayPractise reports whether the mines may be played again, since nobody has yet to play them in earnest.
func (m *Match) MayPractise(at time.Time) bool {
	secret := !m.variant.showsMines(m) && (!m.Rules().Daily() || !m.Day().Closed(at))
	return m.Over() && m.Dealt() && m.Rules().Reviewable && !secret && (m.Rules().Preset || m.stepsPlayed() > m.dealingStep()+1)
}

// Practice starts a match on the same mines. The caller has asked MayPractise.
func (m *Match) Practice(player Player, at time.Time) (*Match, error) {
	r := m.record
	if !m.Rules().Preset {
		r.Opening = r.Steps[m.dealingStep()].Move.Cell
	}
	return Restore(Record{
		Settings: Settings{Mode: Practice, Level: r.Level, Spec: r.Spec, Board: m.Kind(), Narrow: r.Narrow},
		Players:  []Player{player}, Mines: r.Mines, Opening: r.Opening, Created: at, Touched: at,
	})
}

// Retry is a moment of a review as an unrated puzzle. One provably safe cell solves it.
const Retry Mode = "retry"

type retry struct{ judged }

func (retry) rules() Rules {
	return Rules{Family: PuzzleFamily, NoFlags: true, Preset: true, Travels: true, Fleeting: true}
}

func (retry) decided(m *Match) bool { return len(m.record.Steps) > 0 }

// heldShut keeps the start to the moment's position, in which a flag may have stopped a zero from spreading.
func (retry) heldShut(m *Match) (cells []engine.Cell) {
	for i := range m.record.Spec.Cells() {
		if c := m.record.Spec.CellAt(i); !m.layout.IsMine(c) {
			cells = append(cells, c)
		}
	}
	return without(cells, m.record.Setup.Open)
}

// view stays on the position unless the mines are the true ones, since others would show numbers that never were.
func (retry) view(m *Match) engine.View {
	if m.record.Revealed || len(m.record.Steps) == 0 {
		return m.game.View()
	}
	return m.asOf(0).game.View()
}

// Retry starts a match at a moment that CanTry. While the true mines are secret, it is played on others that fit the numbers.
func (m *Match) Retry(player Player, at time.Time, moment Moment) (*Match, error) {
	view, mines, revealed := moment.Before, m.record.Mines, m.MayPractise(at)
	proved, err := solver.Analyze(view)
	if err == nil && !revealed {
		mines, err = solver.Suppose(view)
	}
	if err != nil {
		return nil, err
	}
	var setup Setup
	for i, tile := range view.Tiles {
		switch c := view.CellAt(i); {
		case tile.IsOpen():
			setup.Open = append(setup.Open, c)
		case tile == engine.Flagged && slices.Contains(proved.Mines, c):
			setup.Flags = append(setup.Flags, c)
		}
	}
	return Restore(Record{
		Settings: Settings{Mode: Retry, Level: engine.Custom, Spec: view.Spec, Board: NoGuess, Narrow: m.record.Narrow},
		Players:  []Player{player}, Mines: mines, Setup: setup, Revealed: revealed, Created: at, Touched: at,
	})
}
