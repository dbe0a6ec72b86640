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
	// Best is the shortest ranked time, or zero. Recent holds the latest 50, oldest first.
	Best   time.Duration
	Recent []time.Duration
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
	if mode != Solo {
		level, board = "", ""
	}
	i := slices.IndexFunc(c.Tallies, func(t Tally) bool { return t.Mode == mode && t.Level == level && t.Board == board })
	if i < 0 {
		i, c.Tallies = len(c.Tallies), append(c.Tallies, Tally{Mode: mode, Level: level, Board: board})
	}
	return &c.Tallies[i]
}

// DailyStreak counts the dailies won on consecutive days, up to today or yesterday.
func (c Career) DailyStreak(today Day) int {
	if c.LastDaily < today-1 {
		return 0
	}
	return c.Tally(Daily, "", "").Streak
}

// Add counts a result, and reports whether it is a new best time.
func (c *Career) Add(r Result) (best bool) {
	t := c.find(r.Mode, r.Level, r.Board)
	if r.Outcome != Assisted {
		t.Games++
	}
	if r.Outcome != Victory {
		t.Streak = 0
		return false
	}
	t.Wins++
	if r.Mode == Daily {
		if !r.Unassisted || r.Day != c.LastDaily+1 {
			t.Streak = 0
		}
		c.LastDaily = r.Day
	}
	if r.Unassisted {
		t.Streak++
		t.BestStreak = max(t.BestStreak, t.Streak)
	}
	c.Rung = max(c.Rung, r.Rung)
	if r.RankedTime == 0 {
		return false
	}
	t.Recent = append(t.Recent[max(0, len(t.Recent)-recentWins+1):], r.RankedTime)
	if best = t.Best == 0 || r.RankedTime < t.Best; best {
		t.Best = r.RankedTime
	}
	return best
}
