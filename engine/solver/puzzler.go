package solver

import (
	"math"

	"github.com/minesweeper/minesweeper/engine"
)

// A puzzler improves a puzzle by small random changes. It grades each on a sketch, and uses its dealer for proofs.
type puzzler struct {
	dealer
	want     Grade
	opening  Pattern
	mayCount int
	// isExample asks for about half of the board open, which leaves a newcomer less to search.
	isExample bool

	laid, given square
	pinned      square // the cells of a stencil, which no change touches
	cruxes      []crux
	patterns    []Pattern
}

// mostShown is the most cells that a puzzle may start with open, once the obvious ones are.
const mostShown = 11

// An example starts with up to this many more.
const exampleExtra = 4

// isForALearner reports whether the puzzle is short enough to be a drill or a lesson.
func (p *puzzler) isForALearner() bool { return p.want.Cruxes <= 2 && p.want.Deep <= 1 }

// anyOf picks one of some cells that is not pinned, or none if all are.
func (p *puzzler) anyOf(cells square) square {
	if cells &^= p.pinned; cells == 0 {
		return 0
	}
	for range p.random.IntN(cells.size()) {
		cells &= cells - 1
	}
	return cells.lowest()
}

// anyPlain picks a cell that is neither a mine nor given.
func (p *puzzler) anyPlain() square { return p.anyOf(wholeSquare &^ p.laid &^ p.given) }

func (p *puzzler) draft() {
	const leastMines, mostMines, leastGiven, mostGiven = 6, 10, 6, 7
	p.laid, p.given, p.pinned = 0, 0, 0
	p.stamp()
	for range leastMines + p.random.IntN(mostMines-leastMines+1) - p.laid.size() {
		p.laid |= p.anyPlain()
	}
	for range leastGiven + p.random.IntN(mostGiven-leastGiven+1) - p.given.size() {
		p.given |= p.anyPlain()
	}
	if p.isExample {
		for range exampleExtra {
			p.given |= p.anyPlain()
		}
	}
	p.spec = engine.Spec{Size: engine.Size{Columns: puzzleSide, Rows: puzzleSide}, Mines: p.laid.size()}
}

// climb keeps each change that does not make the puzzle worse, and reports whether it became the one wanted.
func (p *puzzler) climb() bool {
	const patience = 250
	flaws := p.flaws(math.MaxInt)
	for tries := 0; flaws > 0 && tries < patience; tries++ {
		laid, given := p.laid, p.given
		p.change()
		switch after := p.flaws(flaws); {
		case after > flaws:
			p.laid, p.given = laid, given
		case after < flaws:
			flaws, tries = after, 0
		}
	}
	return flaws == 0
}

// change moves a mine or a given cell.
func (p *puzzler) change() {
	switch from, to := p.anyOf(p.laid|p.given), p.anyPlain(); {
	case to == 0:
	case from&p.laid != 0:
		p.laid ^= from | to
	default:
		p.given ^= from | to
	}
}

// flaws measures how far the puzzle is from the one wanted. It skips the costly checks once they are more than most.
func (p *puzzler) flaws(most int) int {
	const wrongOpening = 100 // so many that, once the opening is right, no change gives it up
	p.work -= 200
	flaws := p.flawsOfGrade()
	if p.opening != "" && flaws <= most && !p.opensAsWanted() {
		return wrongOpening
	}
	if flaws == 0 && (!p.namesEachCrux() || !p.canBeFollowed()) {
		return 1
	}
	return flaws
}

// flawsOfGrade sets cruxes.
func (p *puzzler) flawsOfGrade() int {
	const needsGuess, overCounted = 4, 3
	k := sketch{mines: p.laid, covered: wholeSquare}
	k.openCells(p.given)
	flaws, counted, grade := max(0, k.open.size()-mostShown), 0, Grade{}
	if p.isExample {
		flaws = max(0, mostShown-k.open.size(), k.open.size()-mostShown-exampleExtra)
	}
	for p.cruxes = p.cruxes[:0]; !k.isSolved(); {
		next := k.crux()
		if next.depth == Stuck {
			flaws += needsGuess
			break
		}
		if next.byCount {
			counted++
		}
		p.cruxes, grade = append(p.cruxes, next), grade.with(next.depth)
		k.openCells(next.safe)
	}
	return flaws + overCounted*max(0, counted-p.mayCount) +
		2*distance(grade.Deep, p.want.Deep) + distance(grade.Cruxes-grade.Deep, p.want.Cruxes-p.want.Deep)
}

func (p *puzzler) opensAsWanted() bool {
	if len(p.cruxes) == 0 || (p.cruxes[0].depth == Deep) != p.opening.IsDeep() || p.cruxes[0].byCount != (p.opening == Count) {
		return false
	}
	proof, found := p.proofAt(p.given, p.cruxes[0])
	return found && proof.pattern() == p.opening && len(proof.stages) == 1 && (proof.isTextbook() || !p.isForALearner())
}

// proofAt gives what ProveSafe would once some cells are open, if that is told forwards in a stage or two.
func (p *puzzler) proofAt(open square, at crux) (argument, bool) {
	const mostInAPuzzle = 2
	p.work -= 300
	var given, safeCells spotSet
	p.mines = spotSet{}
	for s := range p.laid.spots() {
		p.mines.add(s)
	}
	for s := range open.spots() {
		given.add(s)
	}
	for s := range (wholeSquare &^ p.laid).spots() {
		safeCells.add(s)
	}
	p.startFrom(&given)
	p.playObvious()
	p.known.ignoreTotal = !at.byCount
	proof, found := argue(&p.known, &safeCells)
	return proof, found && len(proof.stages) <= mostInAPuzzle
}

// namesEachCrux sets patterns. The first crux must be its pattern and nothing more.
func (p *puzzler) namesEachCrux() bool {
	p.patterns = nil
	open := p.given
	for i, next := range p.cruxes {
		proof, found := p.proofAt(open, next)
		if !found || i == 0 && len(proof.stages) > 1 {
			return false
		}
		p.patterns, open = append(p.patterns, proof.pattern()), open|next.safe
	}
	return true
}

// canBeFollowed plays the puzzle by its proofs alone. They open fewer cells than grading does, and so may meet other cruxes.
func (p *puzzler) canBeFollowed() bool {
	k, counted := sketch{mines: p.laid, covered: wholeSquare}, 0
	for k.openCells(p.given); !k.isSolved(); {
		next := k.crux()
		if next.byCount {
			counted++
		}
		proof, found := p.proofAt(k.open, next)
		if !found || counted > p.mayCount {
			return false
		}
		for _, c := range proof.from.cellsOf(proof.last().safe) {
			k.openCells(squareOf(c))
		}
	}
	return true
}
