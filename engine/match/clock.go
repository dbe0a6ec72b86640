package match

import (
	"slices"
	"time"
)

// Began is when the clock started, put off by the downtime that it leaves out.
func (m *Match) Began() (at time.Time, begun bool) {
	at, begun = m.clockStart()
	return at.Add(m.record.Downtime.between(at, m.record.Touched)), begun
}

// clockStart is the first move, or when a board that was dealt beforehand was first shown.
func (m *Match) clockStart() (at time.Time, begun bool) {
	switch {
	case m.record.Unseen:
	case !m.record.Shown.IsZero():
		return m.record.Shown, true
	case !m.Rules().ToOrder:
		return m.record.Created, m.Dealt()
	case len(m.record.Steps) > 0:
		return m.record.Steps[0].At, true
	}
	return time.Time{}, false
}

// HoldClock stops the clock of a preset board that surely never reached its
// player, and reports whether it did. It does nothing once a move is made.
func (m *Match) HoldClock() bool {
	if !m.Rules().Preset || m.Over() || len(m.record.Steps) > 0 || m.record.Unseen {
		return false
	}
	m.record.Unseen = true
	return true
}

// StartClock starts a held clock, and reports whether it did.
func (m *Match) StartClock(at time.Time) bool {
	if !m.record.Unseen || m.Over() {
		return false
	}
	m.touch(at)
	m.record.Unseen, m.record.Shown = false, m.record.Touched
	return true
}

// pauseClock leaves an outage off a running clock. An outage is dated from when
// the bot was last known to be up, so it may seem to start before the latest move.
func (m *Match) pauseClock(outage Outage) {
	if m.record.Touched.After(outage.From) {
		outage.From = m.record.Touched
	}
	if m.Over() || m.record.Unseen || !outage.To.After(outage.From) {
		return
	}
	m.record.Downtime = append(slices.Clip(m.record.Downtime), outage)
	m.touch(outage.To)
}

// clockAt is what the clock showed at a time.
func (m *Match) clockAt(at time.Time) time.Duration {
	start, _ := m.clockStart()
	return at.Sub(start) - m.record.Downtime.between(start, at)
}

// Elapsed is the time on the clock at the last move.
func (m *Match) Elapsed() time.Duration {
	if len(m.record.Steps) == 0 {
		return 0
	}
	return m.clockAt(m.record.Steps[len(m.record.Steps)-1].At)
}
