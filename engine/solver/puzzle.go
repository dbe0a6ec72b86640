package solver

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/minesweeper/minesweeper/engine"
)

// Puzzle is a small board that starts at a crux, and that logic alone clears.
type Puzzle struct {
	Layout engine.Layout
	// Open are the cells that are open from the start.
	Open []engine.Cell
	Grade
	// Patterns name the proof that ProveSafe gives at each of the cruxes that the Grade counts, in order.
	Patterns []Pattern
}

// The range of Grade.Rating.
const LowestRating, HighestRating = 800, 2400

// DealPuzzle makes a 5×5 puzzle with exactly the given grade, and a named proof at each crux that is
// told forwards. It returns ErrNoBoard for a grade that it cannot reach, or the context's error.
func DealPuzzle(ctx context.Context, r *rand.Rand, want Grade) (Puzzle, error) {
	return DealPuzzleOn(ctx, r, want, "")
}

// DealPuzzleOn is DealPuzzle for a puzzle that opens on a plain example of the given pattern, or on any
// pattern if that is empty. It returns ErrNoBoard at once unless the grade Allows the pattern.
func DealPuzzleOn(ctx context.Context, r *rand.Rand, want Grade, opening Pattern) (Puzzle, error) {
	return (&puzzler{want: want, opening: opening}).dealPuzzle(ctx, r)
}

func (p *puzzler) dealPuzzle(ctx context.Context, r *rand.Rand) (Puzzle, error) {
	want, opening := p.want, p.opening
	p.dealer = dealer{counter: newCounter(0), random: r, work: dealBudget}
	defer p.release()
	// The count of mines may settle one deep crux: in a quarter of the puzzles that have just one, and in any with more.
	if want.Deep > 1 || r.IntN(4) == 0 || opening == Count {
		p.mayCount = 1
	}
	if opening != "" && !want.Allows(opening) {
		return Puzzle{}, fmt.Errorf("%w with %d cruxes, %d of them deep, that opens on %q", ErrNoBoard, want.Cruxes, want.Deep, opening)
	}
	for p.work > 0 && ctx.Err() == nil {
		p.draft()
		if !p.climb() {
			continue
		}
		layout, err := engine.NewLayout(p.spec.Size, cellsOf(p.laid.spots()))
		return Puzzle{layout, cellsOf(p.given.spots()), want, p.patterns}, err
	}
	return Puzzle{}, cmp.Or(ctx.Err(), fmt.Errorf("%w with %d cruxes, %d of them deep", ErrNoBoard, want.Cruxes, want.Deep))
}

// DealDrill makes a short puzzle that opens on the given pattern. It returns the errors of DealPuzzleOn.
func DealDrill(ctx context.Context, r *rand.Rand, opening Pattern) (Puzzle, error) {
	return DealPuzzleOn(ctx, r, opening.DrillGrade(), opening)
}

// DrillGrade is the grade of the pattern's drills: the pattern, and then one crux that is not deep.
func (p Pattern) DrillGrade() Grade {
	if p.IsDeep() {
		return Grade{Cruxes: 2, Deep: 1}
	}
	return Grade{Cruxes: 2}
}

// DealExample makes a puzzle whose only crux is the given pattern, with about half of the board open. It returns the errors of DealPuzzleOn.
func DealExample(ctx context.Context, r *rand.Rand, pattern Pattern) (Puzzle, error) {
	return (&puzzler{want: Grade{Cruxes: 1, Deep: pattern.DrillGrade().Deep}, opening: pattern, isExample: true}).dealPuzzle(ctx, r)
}

// Allows reports whether a puzzle of this grade can open on the pattern.
func (g Grade) Allows(opening Pattern) bool {
	if opening.IsDeep() {
		return g.Deep > 0
	}
	if opening == OneTwoTwoOne && g.Deep > 1 {
		return false // it settles so much of the board that too little is left
	}
	return opening.IsKnown() && g.Cruxes > g.Deep
}

// Rating says how hard a puzzle is: 700, plus 550 for each deep crux, plus 100, 250 or 400 for one, two or more others.
func (g Grade) Rating() int {
	return min(HighestRating, 700+550*g.Deep+[]int{0, 100, 250, 400}[min(g.Cruxes-g.Deep, 3)])
}

func distance(a, b int) int { return max(a-b, b-a) }

// GradeFor gives the grade of the shortest puzzle whose rating is nearest to the given one.
func GradeFor(rating int) Grade {
	best := Grade{Cruxes: 1}
	for deep := range 4 {
		for others := range 4 {
			g := Grade{deep + others, deep}
			if g.Cruxes > 0 && distance(g.Rating(), rating) < distance(best.Rating(), rating) {
				best = g
			}
		}
	}
	return best
}
