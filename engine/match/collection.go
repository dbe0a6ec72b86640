package match

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/minesweeper/minesweeper/engine/solver"
)

// MasteryRun is how many cruxes of a pattern must be solved in a row, with no miss, to master it.
const MasteryRun = 5

// PatternTally sums up the cruxes of one pattern that a player has met in puzzles.
type PatternTally struct {
	Pattern        solver.Pattern
	Solved, Missed int
	// Run counts those solved since the last miss. A later miss does not undo Mastered.
	Run      int
	Mastered bool
	// Drilled is set once the player has made a move in a drill of the pattern.
	Drilled bool
}

// isShaky holds from a miss until a full run has made up for it.
func (t PatternTally) isShaky() bool { return t.Missed > 0 && t.Run < MasteryRun }

// missRate starts at a half, so that a pattern never met ranks between one missed and one solved.
func (t PatternTally) missRate() float64 {
	return (float64(t.Missed) + 0.5) / float64(t.Solved+t.Missed+1)
}

// Collection holds the patterns that a player has met, the latest last.
type Collection []PatternTally

// Of gives the tally of one pattern, whether or not it has been met.
func (c Collection) Of(p solver.Pattern) PatternTally {
	if i := slices.IndexFunc(c, func(t PatternTally) bool { return t.Pattern == p }); i >= 0 {
		return c[i]
	}
	return PatternTally{Pattern: p}
}

// with gives a copy in which the tally is the latest.
func (c Collection) with(t PatternTally) Collection {
	return append(slices.DeleteFunc(slices.Clone(c), func(old PatternTally) bool { return old.Pattern == t.Pattern }), t)
}

// after counts a crux's result.
func (c Collection) after(r Result) Collection {
	t := c.Of(r.Pattern)
	if r.Outcome == CruxSolved {
		t.Solved, t.Run = t.Solved+1, t.Run+1
	} else {
		t.Missed, t.Run = t.Missed+1, 0
	}
	t.Mastered = t.Mastered || t.Run >= MasteryRun
	return c.with(t)
}

// Weakest is the pattern to practise: the most missed of those without a full run, and of equals the first that is taught.
func (c Collection) Weakest() solver.Pattern {
	fullRuns := func(p solver.Pattern) int { return min(1, c.Of(p).Run/MasteryRun) }
	return slices.MinFunc(solver.Patterns(), func(a, b solver.Pattern) int {
		return cmp.Or(fullRuns(a)-fullRuns(b), cmp.Compare(c.Of(b).missRate(), c.Of(a).missRate()))
	})
}

// NextOpening draws the pattern on which a rated puzzle opens. It favours those that the
// player has lately missed, and otherwise avoids the one that they have just met. It is empty for the
// hardest puzzles, which hold most of the deep patterns anyway, and would take ten times as long to deal.
func (c Collection) NextOpening(grade solver.Grade, random *rand.Rand) solver.Pattern {
	const shakyLots, hardest = 4, 2200
	if grade.Rating() >= hardest {
		return ""
	}
	var lots []solver.Pattern
	for _, p := range solver.Patterns() {
		switch {
		case !grade.Allows(p):
		case c.Of(p).isShaky():
			lots = append(lots, slices.Repeat([]solver.Pattern{p}, shakyLots)...)
		case len(c) == 0 || c[len(c)-1].Pattern != p:
			lots = append(lots, p)
		}
	}
	return lots[random.IntN(len(lots))]
}
