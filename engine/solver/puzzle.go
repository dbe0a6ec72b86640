package solver

import (
	"cmp"
	"context"
	"fmt"
	"math"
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
	p := puzzler{dealer: dealer{counter: newCounter(0), random: r, work: dealBudget}, want: want, opening: opening}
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
		layout, err := engine.NewLayout(p.spec.Size, cellsOf(p.mines.all()))
		return Puzzle{layout, cellsOf(p.given.all()), want, p.patterns}, err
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

// DealWarmUp makes a puzzle whose only crux is one of the four patterns that are taught first.
func DealWarmUp(ctx context.Context, r *rand.Rand) (Puzzle, error) {
	easy := []Pattern{OneOne, OneTwo, OneTwoOne, OneTwoTwoOne}
	return DealPuzzleOn(ctx, r, Grade{Cruxes: 1}, easy[r.IntN(len(easy))])
}

// Allows reports whether a puzzle of this grade can open on the pattern.
func (g Grade) Allows(opening Pattern) bool {
	if opening.IsDeep() {
		return g.Deep > 0
	}
	return opening.IsKnown() && g.Cruxes > g.Deep
}

// A puzzler improves a puzzle by small random changes.
type puzzler struct {
	dealer
	want     Grade
	opening  Pattern
	mayCount int
	given    spotSet
	pinned   spotSet // the cells of a stencil, which no change touches
	patterns []Pattern
}

const (
	puzzleSide = 5
	// mostShown is the most cells that a puzzle may start with open, once the obvious ones are.
	mostShown = 11
)

func (p *puzzler) anySpot() spot {
	return spotOf(engine.Cell{Column: p.random.IntN(puzzleSide), Row: p.random.IntN(puzzleSide)})
}

// anyPlain picks a cell that is neither a mine, given nor pinned.
func (p *puzzler) anyPlain() spot {
	for {
		if s := p.anySpot(); !p.mines.has(s) && !p.given.has(s) && !p.pinned.has(s) {
			return s
		}
	}
}

func (p *puzzler) draft() {
	const leastMines, mostMines, leastGiven, mostGiven = 6, 10, 6, 7
	p.spec = engine.Spec{Size: engine.Size{Columns: puzzleSide, Rows: puzzleSide}, Mines: leastMines + p.random.IntN(mostMines-leastMines+1)}
	p.mines, p.given, p.pinned = spotSet{}, spotSet{}, spotSet{}
	p.stamp()
	for range p.spec.Mines - p.mines.size() {
		p.mines.add(p.anyPlain())
	}
	given := leastGiven + p.random.IntN(mostGiven-leastGiven+1)
	for range given - p.given.size() {
		p.given.add(p.anyPlain())
	}
}

// climb keeps each change that does not make the puzzle worse, and reports whether it became the one wanted.
func (p *puzzler) climb() bool {
	const patience = 250
	flaws := p.flaws(math.MaxInt)
	for tries := 0; flaws > 0 && tries < patience; tries++ {
		undo := p.change()
		switch after := p.flaws(flaws); {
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
	for p.pinned.has(from) || !p.mines.has(from) && !p.given.has(from) {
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

// flaws measures how far the puzzle is from the one wanted. It stops early once they are sure to be more than most.
func (p *puzzler) flaws(most int) int {
	const wrongOpening = 3
	p.work -= 300
	p.startFrom(&p.given)
	safeCells := p.spec.Cells() - p.spec.Mines
	shown, counted, misopened := safeCells, 0, p.opening != ""
	cleared := p.gradeOn(func(depth Depth) bool {
		byCount := depth == Deep && p.neededTheCount()
		if byCount {
			counted++
		}
		if p.grade.Cruxes == 0 {
			shown = safeCells - (p.known.undecided.size() - p.known.minesLeft)
			misopened = misopened && !p.opensAsWanted(depth, byCount)
		}
		return !p.barelyDeep && (!misopened || wrongOpening <= most)
	})
	flaws := max(0, shown-mostShown) + 3*max(0, counted-p.mayCount) + 2*distance(p.grade.Deep, p.want.Deep) +
		distance(p.grade.Cruxes-p.grade.Deep, p.want.Cruxes-p.want.Deep)
	if misopened {
		flaws += wrongOpening
	}
	if !cleared {
		return flaws + 4
	}
	if flaws == 0 && (!p.namesEachCrux() || !p.canBeFollowed()) {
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

func (p *puzzler) opensAsWanted(depth Depth, byCount bool) bool {
	if (depth == Deep) != p.opening.IsDeep() || byCount != (p.opening == Count) {
		return false
	}
	proof, found := p.proof(byCount)
	return found && proof.pattern() == p.opening && proof.isTextbook()
}

// proof gives what ProveSafe would, if that is told forwards in a stage or two.
func (p *puzzler) proof(byCount bool) (argument, bool) {
	const mostStages = 2
	p.work -= 300
	var safeCells spotSet
	for s := range p.known.undecided.all() {
		if !p.mines.has(s) {
			safeCells.add(s)
		}
	}
	p.known.ignoreTotal = !byCount
	proof, found := argue(&p.known, &safeCells)
	p.known.ignoreTotal = false
	return proof, found && len(proof.stages) <= mostStages
}

// namesEachCrux sets patterns. The first crux must be its pattern and nothing more.
func (p *puzzler) namesEachCrux() bool {
	p.startFrom(&p.given)
	p.patterns = nil
	return p.gradeOn(func(depth Depth) bool {
		proof, found := p.proof(depth == Deep && p.neededTheCount())
		if !found || p.patterns == nil && len(proof.stages) > 1 {
			return false
		}
		p.patterns = append(p.patterns, proof.pattern())
		return true
	})
}

// canBeFollowed plays the puzzle by its proofs alone. They open fewer cells than grading does, and so may meet other cruxes.
func (p *puzzler) canBeFollowed() bool {
	p.startFrom(&p.given)
	counted := 0
	for p.playObvious(); !p.known.isSolved(); p.playObvious() {
		proof, found := p.proof(false)
		p.budget = stepBudget
		if !found && counted < p.mayCount && p.neededTheCount() {
			counted++
			proof, found = p.proof(true)
		}
		if !found {
			return false
		}
		for _, c := range proof.from.cellsOf(proof.last().safe) {
			p.known.decide(spotOf(c), safe)
		}
	}
	return true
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
