package match

import (
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

// Coop is one board for everyone in a channel.
const Coop Mode = "coop"

type coop struct{ safeDefaults }

func (coop) rules() Rules {
	return Rules{Movers: Anyone, Watchable: true, Aids: true, ToOrder: true, Limited: true, Reviewable: true, SpareLives: 2}
}

func (coop) showsMines(*Match) bool { return true }

// resigner is the starter, whose seat is zero once it has become anonymous.
func (coop) resigner(m *Match) Player { return m.record.Players[0] }

// outcome counts the game for those who moved in it.
func (c coop) outcome(m *Match, seat int) Outcome {
	if !m.hasMoved(seat) {
		return 0
	}
	return c.safeDefaults.outcome(m, seat)
}

func (coop) checkTurn(m *Match, p Player, at time.Time, _ []engine.Move) error {
	if at.Before(m.SitsOutUntil(p)) {
		return ErrSittingOut
	}
	return nil
}

// SitsOutUntil is when a player who cost a life may move again: a minute later,
// if anyone else had moved in the hour before. Otherwise it is zero.
func (m *Match) SitsOutUntil(p Player) time.Time {
	const sitOut, stillPlaying = time.Minute, time.Hour
	for _, i := range slices.Backward(m.forgiven) {
		hit := m.record.Steps[i]
		byAnother := func(s Step) bool { return s.Seat != hit.Seat && hit.At.Sub(s.At) < stillPlaying }
		if m.record.Players[hit.Seat] == p && slices.ContainsFunc(m.record.Steps[:i], byAnother) {
			return hit.At.Add(sitOut)
		}
	}
	return time.Time{}
}

// LifeLost gives the mine that cost the last turn a spare life, if one did.
func (m *Match) LifeLost() (mine engine.Cell, lost bool) {
	last := len(m.record.Steps) - 1
	if !slices.Contains(m.forgiven, last) {
		return engine.Cell{}, false
	}
	before, after := m.asOf(last).game.View(), m.game.View()
	for i, tile := range after.Tiles {
		if tile == engine.Mine && before.Tiles[i] != engine.Mine {
			return after.CellAt(i), true
		}
	}
	return engine.Cell{}, false // it was the last mine to find, and the won board shows it as a flag
}
