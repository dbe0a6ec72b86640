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
	// FirstPlace follows the Victory of the one who finished a race soonest.
	FirstPlace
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
	// IdleSince is the last move of a match that was retired for lying idle, or zero.
	IdleSince time.Time
	// Unassisted wins extend a streak.
	Unassisted bool
	// RankedTime is zero unless this is a win that ranks.
	RankedTime time.Duration
	// Rung is zero unless this is an unassisted win on the ladder from Beginner.
	Rung  int
	Input Input
	// ThreeBV is the board's, for a win.
	ThreeBV int
	// PuzzleRating and Misses are a puzzle's.
	PuzzleRating, Misses int
	// TooFast is the time of a win that Score.TooFast keeps out of the tables, or zero.
	TooFast time.Duration
}

func (r Result) isFairWin() bool { return r.Outcome == Victory && r.Unassisted && r.TooFast == 0 }

// Results lists what the match has earned its players since it was made or
// restored. Their Effects must be stored with its Record, in one transaction.
func (m *Match) Results() []Result { return m.results }

// count gives each person in the match their result, once.
func (m *Match) count() {
	var uncounted []int
	for seat, player := range m.record.Players {
		if player == 0 || m.record.Counted && !slices.Contains(m.record.Uncounted, seat) {
			continue
		}
		if outcome := m.variant.outcome(m, seat); outcome != 0 {
			m.results = append(m.results, m.result(seat, outcome))
		} else if m.Rules().Movers == Anyone {
			uncounted = append(uncounted, seat)
		}
	}
	m.record.Counted, m.record.Uncounted = true, uncounted
}

func (m *Match) result(seat int, outcome Outcome) Result {
	r := m.record
	result := Result{
		Player: r.Players[seat], Outcome: outcome, Mode: r.Mode, Level: r.Level, Board: m.Kind(),
		At: r.Touched, Day: m.Day(), Unassisted: r.Aid == "", Input: r.Input,
		PuzzleRating: r.Setup.Rating, Misses: len(r.Misses),
	}
	if r.Narrow {
		result.Level = engine.Custom
	}
	if r.Halt == Retired && m.Rules().ToOrder && len(r.Steps) > 0 {
		result.IdleSince = r.Steps[len(r.Steps)-1].At
	}
	if outcome != Victory {
		return result
	}
	score := m.Score()
	result.ThreeBV = score.ThreeBV
	if m.Rules().Ranked && result.Unassisted && score.TooFast() {
		result.TooFast = score.Time
		return result
	}
	if m.Bar() == "" {
		result.RankedTime = m.Elapsed()
	}
	if r.Ladder && result.Unassisted {
		result.Rung = r.Rung
	}
	return result
}

func (m *Match) hasMoved(seat int) bool {
	return slices.ContainsFunc(m.record.Steps, func(s Step) bool { return s.Seat == seat })
}
