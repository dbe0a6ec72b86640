package match

import (
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

func appendRecent[T any](list []T, latest T) []T {
	const kept = 50
	return append(list[max(0, len(list)-kept+1):], latest)
}

// Tally sums up a player's matches of one sort.
type Tally struct {
	Mode Mode
	// Level and Board are set for Solo alone.
	Level              engine.Level
	Board              Board
	Games, Wins        int
	Streak, BestStreak int
	// LastWin is when the streak last grew.
	LastWin time.Time
	// Best is the shortest ranked time in chat, or zero. Recent holds the latest 50, oldest first.
	Best   time.Duration
	Recent []time.Duration
	// TapBest and TapRecent are the same for the tap board.
	TapBest   time.Duration
	TapRecent []time.Duration
	// Days and TapDays date the last of Recent and TapRecent. Wins from before they were kept have no date.
	Days, TapDays []Day
	// TooFast is the shortest time of a win that was too fast to rank, or zero.
	TooFast time.Duration
	// FirstPlaces counts the races in which the player finished first.
	FirstPlaces int
	// Runs holds the latest runs of days whose boards were won, oldest first. LostDay is the latest day whose board was not.
	Runs    []Run
	LostDay Day
}

// Career is all of a player's results. Its size does not grow with their number.
type Career struct {
	Tallies []Tally
	// Rung is the highest rung of Harder won on the way up from Beginner.
	Rung int
	// PuzzleRatings holds the rating after each of the latest 50 puzzles, oldest first.
	PuzzleRatings []int
	// LastRanked is where the latest solo win with a ranked time belongs, or zero.
	LastRanked Class
	Patterns   Collection
}

// Class is a set of solo games whose times rank together.
type Class struct {
	Level engine.Level
	Board Board
	Input Input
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
	if r.isCrux() {
		c.Patterns = c.Patterns.after(r)
		return false
	}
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
	variantOf(r.Mode).tally(c, t, r)
	t.BestStreak, c.Rung = max(t.BestStreak, t.Streak), max(c.Rung, r.Rung)
	if r.RankedTime == 0 {
		return false
	}
	if variantOf(r.Mode).byLevel() {
		c.LastRanked = Class{r.Level, r.Board, r.Input}
	}
	record, recent, days := &t.Best, &t.Recent, &t.Days
	if r.Input == Tap {
		record, recent, days = &t.TapBest, &t.TapRecent, &t.TapDays
	}
	*recent, *days = appendRecent(*recent, r.RankedTime), appendRecent(*days, DayOf(r.At))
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
