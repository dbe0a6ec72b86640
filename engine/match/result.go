package match

import (
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

// Outcome is what a Result reports.
type Outcome uint8

// The outcomes.
const (
	Victory Outcome = iota + 1
	Defeat
	// Assisted ends a streak while the match goes on.
	Assisted
)

// Result is something that a match adds to one player's career.
type Result struct {
	Player  Player
	Outcome Outcome
	Mode    Mode
	// Level is Custom for a narrow cascade too, which is another game.
	Level engine.Level
	Board Board
	At    time.Time
	Day   Day
	// Unassisted wins extend a streak.
	Unassisted bool
	// RankedTime is zero unless this is a win that ranks.
	RankedTime time.Duration
	// Rung is zero unless this is an unassisted win on the ladder from Beginner.
	Rung int
	// Rated marks a duel between two people, unless it timed out before its loser ever moved.
	Rated bool
}

// Results lists what the match has earned its players since it was made or
// restored. They must be stored with its Record, in one transaction.
func (m *Match) Results() []Result { return m.results }

// count gives each person in the match their result, once.
func (m *Match) count() {
	if m.record.Counted {
		return
	}
	m.record.Counted = true
	for seat, player := range m.record.Players {
		won := m.State() == Won
		if m.record.Mode == Duel {
			won = seat == m.Standing().Winner
		}
		switch {
		case player == 0, seat == 1 && m.record.AgainstBot:
		case won:
			m.results = append(m.results, m.result(seat, Victory))
		default:
			m.results = append(m.results, m.result(seat, Defeat))
		}
	}
}

func (m *Match) result(seat int, outcome Outcome) Result {
	r := m.record
	result := Result{
		Player: r.Players[seat], Outcome: outcome, Mode: r.Mode, Level: r.Level, Board: m.Kind(),
		At: r.Touched, Day: m.Day(), Unassisted: r.Aid == "", Rated: m.rated(),
	}
	if r.Narrow {
		result.Level = engine.Custom
	}
	if outcome == Victory && m.Bar() == "" {
		result.RankedTime = m.Elapsed()
	}
	if outcome == Victory && r.Ladder && result.Unassisted {
		result.Rung = r.Rung
	}
	return result
}

// rated leaves out a challenge that was accepted long after its challenger had gone.
func (m *Match) rated() bool {
	r := m.record
	absent := r.Halt == Retired && !slices.ContainsFunc(r.Steps, func(s Step) bool { return s.Seat == r.Quitter })
	return r.Mode == Duel && !r.AgainstBot && !absent
}
