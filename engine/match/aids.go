package match

import (
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

// Assist notes that the player takes a hint or the odds. Before the deal they
// tell nothing, so they cost nothing.
func (m *Match) Assist(p Player, at time.Time, aid Aid) error {
	if err := m.checkRunning(p); err != nil {
		return err
	}
	if !m.Rules().Aids {
		return ErrNoAids
	}
	if m.Dealt() {
		m.touch(at)
		m.assist(aid)
	}
	return nil
}

func (m *Match) assist(aid Aid) {
	if m.record.Aid != "" {
		return
	}
	m.record.Aid = aid
	if m.variant.byLevel() {
		m.results = append(m.results, m.result(0, Assisted))
	}
}

// mostUndone bounds the undos that a match remembers, since a review replays the match for each.
const mostUndone = 100

// Undo goes on from before the fatal move. The loss stays counted. A fatal
// chord takes its whole turn with it, and so any flags that were set for it.
func (m *Match) Undo(p Player, at time.Time) error {
	switch {
	case !m.Admits(p):
		return ErrNotYours
	case !m.Rules().Aids:
		return ErrNoAids
	case m.State() != Lost:
		return ErrNothingToUndo
	}
	steps := m.record.Steps
	keep := len(steps) - 1
	if steps[keep].Move.Action == engine.Chord {
		keep = max(m.lastTurnStart(), m.dealingStep()+1)
	}
	earlier := m.asOf(keep)
	earlier.results, earlier.record.Undone = m.results, m.record.Undone
	if len(m.record.Undone) < mostUndone {
		earlier.record.Undone = append(slices.Clip(m.record.Undone), Undone{Kept: keep, Steps: steps[keep:]})
	}
	*m = *earlier
	m.touch(at)
	m.assist(Undo)
	return nil
}

// dealingStep is the index of the first open.
func (m *Match) dealingStep() int {
	return slices.IndexFunc(m.record.Steps, func(s Step) bool { return s.Move.Action == engine.Open })
}

// asOf gives a running copy of the match with only its first steps played.
func (m *Match) asOf(steps int) *Match {
	r := m.record
	r.Steps, r.Undone = r.Steps[:steps], nil
	earlier, err := Restore(r)
	if err != nil {
		panic("match: the start of a valid record is invalid: " + err.Error())
	}
	if m.Dealt() {
		earlier.record.Halt = ""
	}
	return earlier
}

// Loss is how a mine ended a match.
type Loss struct {
	Move     engine.Move // an open or a chord
	Exploded engine.Cell
	// WrongFlags are those that misled a chord. A board that hides its mines does not tell.
	WrongFlags []engine.Cell
	// FreshFlags are those around a chord that were set in its own turn.
	FreshFlags []engine.Cell
}

// Loss describes the fatal move of a Lost match.
func (m *Match) Loss() (loss Loss, lost bool) {
	if m.State() != Lost {
		return Loss{}, false
	}
	last, view := len(m.record.Steps)-1, m.View()
	loss = Loss{
		Move:     m.record.Steps[last].Move,
		Exploded: view.CellAt(slices.Index(view.Tiles, engine.Exploded)),
	}
	if loss.Move.Action != engine.Chord {
		return loss, true
	}
	_, turn := m.LastTurn()
	for n := range view.Neighbours(loss.Move.Cell) {
		if view.At(n) == engine.WrongFlag {
			loss.WrongFlags = append(loss.WrongFlags, n)
		}
		if slices.Contains(turn, engine.Move{Action: engine.Flag, Cell: n}) {
			loss.FreshFlags = append(loss.FreshFlags, n)
		}
	}
	return loss, true
}
