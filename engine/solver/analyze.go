package solver

import (
	"errors"

	"github.com/minesweeper/minesweeper/engine"
)

// ErrTooHard is a position whose exact answer would take too much work.
var ErrTooHard = errors.New("the position is too hard to solve exactly")

// Analysis is all that follows from a position.
type Analysis struct {
	// Safe and Mines are the covered cells, flagged or not, that are proved
	// to be so, in reading order.
	Safe, Mines []engine.Cell
	// Probability is each cell's chance of a mine, in reading order, when all
	// layouts that fit are equally likely. It is 0 for an open cell, 1 for a
	// shown mine, and otherwise 0 or 1 only for the cells in Safe and Mines.
	Probability []float64
}

// Analyze gives a position's exact odds. It returns ErrTooHard, or an
// *ImpossibleError when no layout fits.
func Analyze(v engine.View) (Analysis, error) {
	c := newCounter(fullBudget)
	defer c.release()
	var b board
	if err := c.solve(&b, v); err != nil {
		return Analysis{}, err
	}
	a := Analysis{Safe: cellsOf(b.safe.all()), Probability: make([]float64, len(v.Tiles))}
	for row := range v.Rows {
		for column := range v.Columns {
			cell := engine.Cell{Column: column, Row: row}
			switch i, s := v.Index(cell), spotOf(cell); b.facts[s] {
			case undecided:
				a.Probability[i] = c.risk[s]
			case mined:
				a.Probability[i] = 1
				if v.Tiles[i] == engine.Covered || v.Tiles[i] == engine.Flagged {
					a.Mines = append(a.Mines, cell)
				}
			}
		}
	}
	return a, nil
}

// solve loads v into b and decides every cell that can be. After ErrTooHard,
// b holds what one and two numbers prove.
func (c *counter) solve(b *board, v engine.View) error {
	if err := b.load(v); err != nil {
		return err
	}
	switch err := c.count(b); {
	case errors.Is(err, errNoLayout):
		return explainImpossible(v)
	case err != nil:
		return err
	}
	c.settle(b)
	return nil
}
