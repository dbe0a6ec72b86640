package solver

import (
	"errors"
	"fmt"

	"github.com/minesweeper/minesweeper/engine"
)

// ErrNeedsGuess is a board on which play comes to a position with no provably safe cell.
var ErrNeedsGuess = errors.New("logic alone does not clear the board")

// Depth is how much reasoning it takes to prove some cell safe.
type Depth uint8

// The depths, shallowest first.
const (
	// Obvious takes one number at a time, repeated to the full. When that finds every mine, the rest are obvious too.
	Obvious Depth = iota
	// Shallow is a crux that two numbers at a time crack.
	Shallow
	// Deep is a crux that takes three or more numbers, or the count of mines.
	Deep
	// Stuck means that no cell is provably safe.
	Stuck
)

// ObviousCells gives what one number at a time proves about the covered cells, flagged or not.
func ObviousCells(v engine.View) (safeCells, mines []engine.Cell) {
	var b board
	if b.load(v) != nil {
		return nil, nil
	}
	covered := b.undecided
	b.deduceObvious()
	for s := range covered.all() {
		if b.facts[s] == mined {
			mines = append(mines, s.cell())
		}
	}
	return cellsOf(b.safe.all()), mines
}

// NextCells gives the cells that the shallowest reasoning that helps proves safe. It returns the errors of Analyze.
func NextCells(v engine.View) ([]engine.Cell, Depth, error) {
	c := newCounter(fullBudget)
	defer c.release()
	var b, scratch board
	if err := b.load(v); err != nil {
		return nil, Stuck, err
	}
	depth, err := c.findSafe(&b, &scratch)
	if errors.Is(err, errNoLayout) {
		err = explainImpossible(v)
	}
	return cellsOf(scratch.safe.all()), depth, err
}

func (b *board) deduceObvious() {
	if b.deduceSingly() && b.minesLeft == 0 {
		for s := range b.undecided.all() {
			b.decide(s, safe)
		}
	}
}

// findSafe marks what is obvious on b, and on scratch what the shallowest reasoning that helps proves.
// Keeping them apart lets each position be judged afresh, from its numbers alone.
func (c *counter) findSafe(b, scratch *board) (Depth, error) {
	b.deduceObvious()
	*scratch, c.barelyDeep = *b, false
	if !b.safe.empty() {
		return Obvious, nil
	}
	scratch.deduce()
	depth := Shallow
	if scratch.safe.empty() {
		depth, c.barelyDeep = Deep, scratch.minesLeft == 0
		if err := c.count(scratch); err != nil {
			return Stuck, err
		}
		c.settle(scratch)
	}
	if scratch.safe.empty() {
		return Stuck, nil
	}
	return depth, nil
}

// Grade counts the cruxes that a board holds, and those among them that are deep.
type Grade struct{ Cruxes, Deep int }

// AtLeast reports whether g has as many cruxes of each kind as least.
func (g Grade) AtLeast(least Grade) bool { return g.Cruxes >= least.Cruxes && g.Deep >= least.Deep }

// GradeOf plays a layout from its open cells. At each position it opens the cells
// that NextCells gives. It returns ErrNeedsGuess or engine.ErrOffBoard.
func GradeOf(layout engine.Layout, open ...engine.Cell) (Grade, error) {
	d := dealer{counter: newCounter(0), spec: layout.Spec(), thorough: true}
	defer d.release()
	for _, mine := range layout.Mines() {
		d.mines.add(spotOf(mine))
	}
	var given spotSet
	for _, c := range open {
		if !d.spec.Contains(c) {
			return Grade{}, fmt.Errorf("%v: %w", c, engine.ErrOffBoard)
		} else if layout.IsMine(c) {
			return Grade{}, ErrNeedsGuess
		}
		given.add(spotOf(c))
	}
	d.startFrom(&given)
	if !d.gradeOn(func(Depth) bool { return true }) {
		return Grade{}, ErrNeedsGuess
	}
	return d.grade, nil
}

func (d *dealer) startFrom(given *spotSet) {
	d.known.cover(d.spec)
	d.grade = Grade{}
	for s := range given.all() {
		d.known.decide(s, safe)
	}
}

// gradeOn plays on and counts the cruxes, and reports whether that cleared the board.
// It calls goOn at each crux, before counting it, and stops if that is false.
func (d *dealer) gradeOn(goOn func(Depth) bool) (cleared bool) {
	for b := &d.known; ; {
		d.playObvious()
		if b.isSolved() {
			return true
		}
		d.budget = stepBudget
		if d.thorough {
			d.budget = fullBudget
		}
		depth, _ := d.findSafe(b, &d.scratch) // a position that is too hard is stuck
		d.work -= stepBudget - d.budget + 100 + d.spec.Cells()
		proved := d.scratch.safe
		if depth == Stuck || !goOn(depth) {
			return false
		}
		d.grade = d.grade.with(depth)
		for s := range proved.all() {
			b.decide(s, safe)
		}
	}
}

func (g Grade) with(crux Depth) Grade {
	if crux == Deep {
		g.Deep++
	}
	g.Cruxes++
	return g
}
