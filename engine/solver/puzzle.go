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
}

// The range of Grade.Rating.
const LowestRating, HighestRating = 800, 2400

// DealPuzzle makes a 5×5 puzzle with exactly the given grade, and a proof at each crux that a
// person can follow. It returns ErrNoBoard for a grade that it cannot reach, or the context's error.
func DealPuzzle(ctx context.Context, r *rand.Rand, want Grade) (Puzzle, error) {
	p := puzzler{dealer: dealer{counter: newCounter(0), random: r, work: dealBudget}, want: want}
	defer p.release()
	// The count of mines may settle one deep crux: in a quarter of the puzzles that have just one, and in any with more.
	if want.Deep > 1 || r.IntN(4) == 0 {
		p.mayCount = 1
	}
	for p.work > 0 && ctx.Err() == nil {
		p.draft()
		if !p.climb() {
			continue
		}
		layout, err := engine.NewLayout(p.spec.Size, cellsOf(p.mines.all()))
		return Puzzle{layout, cellsOf(p.given.all()), want}, err
	}
	return Puzzle{}, cmp.Or(ctx.Err(), fmt.Errorf("%w with %d cruxes, %d of them deep", ErrNoBoard, want.Cruxes, want.Deep))
}

// A puzzler improves a puzzle by small random changes.
type puzzler struct {
	dealer
	want     Grade
	mayCount int
	given    spotSet
}

const (
	puzzleSide = 5
	// mostShown is the most cells that a puzzle may start with open, once the obvious ones are.
	mostShown = 11
)

func (p *puzzler) anySpot() spot {
	return spotOf(engine.Cell{Column: p.random.IntN(puzzleSide), Row: p.random.IntN(puzzleSide)})
}

// anyPlain picks a cell that is neither a mine nor given.
func (p *puzzler) anyPlain() spot {
	for {
		if s := p.anySpot(); !p.mines.has(s) && !p.given.has(s) {
			return s
		}
	}
}

func (p *puzzler) draft() {
	const leastMines, mostMines, leastGiven, mostGiven = 6, 10, 6, 7
	p.spec = engine.Spec{Size: engine.Size{Columns: puzzleSide, Rows: puzzleSide}, Mines: leastMines + p.random.IntN(mostMines-leastMines+1)}
	p.mines, p.given = spotSet{}, spotSet{}
	for range p.spec.Mines {
		p.mines.add(p.anyPlain())
	}
	for range leastGiven + p.random.IntN(mostGiven-leastGiven+1) {
		p.given.add(p.anyPlain())
	}
}

// climb keeps each change that does not make the puzzle worse, and reports whether it became the one wanted.
func (p *puzzler) climb() bool {
	const patience = 250
	flaws := p.flaws()
	for tries := 0; flaws > 0 && tries < patience; tries++ {
		undo := p.change()
		switch after := p.flaws(); {
		case after > flaws:
			undo()
		case after < flaws:
			flaws, tries = after, 0
		}
	}
	return flaws == 0
}

// change moves a mine or a given cell.
func (p *puzzler) change() (undo func()) {
	from, to := p.anySpot(), p.anyPlain()
	for !p.mines.has(from) && !p.given.has(from) {
		from = p.anySpot()
	}
	move := func(from, to spot) {
		set := &p.given
		if p.mines.has(from) {
			set = &p.mines
		}
		set.remove(from)
		set.add(to)
	}
	move(from, to)
	return func() { move(to, from) }
}

// flaws measures how far the puzzle is from the one wanted.
func (p *puzzler) flaws() int {
	p.work -= 300
	p.startFrom(&p.given)
	safeCells := p.spec.Cells() - p.spec.Mines
	shown, counted := safeCells, 0
	cleared := p.gradeOn(func(depth Depth) bool {
		if p.grade.Cruxes == 0 {
			shown = safeCells - (p.known.undecided.size() - p.known.minesLeft)
		}
		if depth == Deep && p.neededTheCount() {
			counted++
		}
		return !p.barelyDeep
	})
	flaws := max(0, shown-mostShown) + 3*max(0, counted-p.mayCount) + 2*distance(p.grade.Deep, p.want.Deep) +
		distance(p.grade.Cruxes-p.grade.Deep, p.want.Cruxes-p.want.Deep)
	if !cleared {
		return flaws + 4
	}
	if flaws == 0 && !p.canBeFollowed() {
		return 1
	}
	return flaws
}

// neededTheCount reports whether the numbers alone prove no cell safe.
func (p *puzzler) neededTheCount() bool {
	b := &p.scratch
	*b = p.known
	b.ignoreTotal = true
	if p.count(b) == nil {
		p.settle(b)
	}
	return b.safe.empty()
}

func distance(a, b int) int { return max(a-b, b-a) }

// canBeFollowed plays the puzzle by walks alone.
func (p *puzzler) canBeFollowed() bool {
	p.work -= 10_000
	p.startFrom(&p.given)
	counted := 0
	for p.playObvious(); !p.known.isSolved(); p.playObvious() {
		if p.walkToSafe(false) {
			continue
		}
		counted++
		if counted > p.mayCount || !p.walkToSafe(true) {
			return false
		}
	}
	return true
}

// walkToSafe marks one cell as safe, if a walk proves any.
func (p *puzzler) walkToSafe(counting bool) bool {
	b := &p.known
	b.ignoreTotal = !counting
	for s := range b.undecided.all() {
		if p.mines.has(s) {
			continue
		}
		if _, found := walkTo(b, s, safe); found {
			b.decide(s, safe)
			return true
		}
	}
	return false
}

// Rating says how hard a puzzle is: 700, plus 550 for each deep crux, plus 100, 250 or 400 for one, two or more others.
func (g Grade) Rating() int {
	return min(HighestRating, 700+550*g.Deep+[]int{0, 100, 250, 400}[min(g.Cruxes-g.Deep, 3)])
}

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
