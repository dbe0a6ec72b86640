package match

import (
	"slices"
	"time"
)

// Resigner is the one player who may give the match up, or zero if any of its players may.
func (m *Match) Resigner() Player { return m.variant.resigner(m) }

// Resign gives the match up.
func (m *Match) Resign(p Player, at time.Time) error {
	if err := m.checkRunning(p); err != nil {
		return err
	}
	if resigner := m.Resigner(); resigner != 0 && resigner != p {
		return ErrNotStarter
	}
	if m.Rules().InTurns() {
		m.record.Quitter = m.seat(p)
	}
	m.halt(Resigned, at)
	return nil
}

// Retire ends a match that was left idle. It does nothing to one that is over.
func (m *Match) Retire(at time.Time) {
	if m.State() == Invited {
		m.halt(Cancelled, at)
	} else if !m.Over() {
		m.record.Quitter = m.turn
		m.halt(Retired, at)
	}
}

// Forget makes the player's seat anonymous. They forfeit a running duel, and a
// challenge by or to them is cancelled.
func (m *Match) Forget(p Player, at time.Time) {
	seat := slices.Index(m.record.Players, p)
	if seat < 0 || p == 0 {
		return
	}
	m.record.Players[seat] = 0
	if !m.Rules().InTurns() || m.Over() {
		return
	}
	m.record.Quitter = seat
	if m.State() == Invited {
		m.halt(Cancelled, at)
	} else {
		m.halt(Resigned, at)
	}
}

func (m *Match) halt(state State, at time.Time) {
	m.touch(at)
	m.record.Halt = state
	if _, begun := m.Began(); begun {
		m.count()
	}
}
