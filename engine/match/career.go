package match

import (
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

const recentWins = 50

// Tally sums up a player's matches of one sort.
type Tally struct {
	Mode Mode
	// Level and Board are set for Solo alone.
	Level              engine.Level
	Board              Board
	Games, Wins        int
	Streak, BestStreak int
	// Best is the shortest ranked time in chat, or zero. Recent holds the latest 50, oldest first.
	Best   time.Duration
	Recent []time.Duration
	// TapBest and TapRecent are the same for the tap board.
	TapBest   time.Duration
	TapRecent []time.Duration
	// TooFast is the shortest time of a win that was too fast to rank, or zero.
	TooFast time.Duration
	// FirstPlaces counts the races in which the player finished first.
	FirstPlaces int
}

// Career is all of a player's results. Its size does not grow with their number.
type Career struct {
	Tallies []Tally
	// Rung is the highest rung of Harder won on the way up from Beginner.
	Rung int
	// LastDaily is the latest day whose daily was won.
	LastDaily Day
}

// Tally gives the sum for one sort of match. Level and board count for Solo alone.
func (c Career) Tally(mode Mode, level engine.Level, board Board) Tally {
	c.Tallies = slices.Clone(c.Tallies)
	return *c.find(mode, level, board)
}

func (c *Career) find(mode Mode, level engine.Level, board Board) *Tally {
	if !variantOf(mode).byLevel() {
		level, board = "", ""
	}
	i := slices.IndexFunc(c.Tallies, func(t Tally) bool { return t.Mode == mode && t.Level == level && t.Board == board })
	if i < 0 {
		i, c.Tallies = len(c.Tallies), append(c.Tallies, Tally{Mode: mode, Level: level, Board: board})
	}
	return &c.Tallies[i]
}

// Add counts a result, and reports whether it is a new best time for its input.
func (c *Career) Add(r Result) (best bool) {
	t := c.find(r.Mode, r.Level, r.Board)
	switch r.Outcome {
	case FirstPlace:
		t.FirstPlaces++
		return false
	case Victory:
		t.Wins++
		t.Games++
	case Defeat:
		t.Games++
	}
	if r.TooFast > 0 {
		// It neither extends a streak, which a table would then show, nor ends one.
		lower(&t.TooFast, r.TooFast)
		return false
	}
	variantOf(r.Mode).countStreak(c, t, r)
	t.BestStreak, c.Rung = max(t.BestStreak, t.Streak), max(c.Rung, r.Rung)
	if r.RankedTime == 0 {
		return false
	}
	record, recent := &t.Best, &t.Recent
	if r.Input == Tap {
		record, recent = &t.TapBest, &t.TapRecent
	}
	*recent = append((*recent)[max(0, len(*recent)-recentWins+1):], r.RankedTime)
	return lower(record, r.RankedTime)
}

// lower keeps the shorter time, where zero is none, and reports whether that is the new one.
func lower(record *time.Duration, offered time.Duration) bool {
	if *record != 0 && *record <= offered {
		return false
	}
	*record = offered
	return true
}
