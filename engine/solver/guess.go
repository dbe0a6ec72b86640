package solver

import (
	"errors"

	"github.com/minesweeper/minesweeper/engine"
)

// Guess is a cell to open and its exact chance of holding a mine.
type Guess struct {
	Cell engine.Cell
	Risk float64
}

// BestMove gives a provably safe cell, with Risk 0, if there is one. Otherwise
// it gives the guess that it expects to win most often, which is not always
// the safest. On an untouched board that is a good place to start, and Risk is
// the density of mines, since a view does not say whether the first open is safe.
//
// It returns the errors of Analyze, though a position that is too hard still
// gets a move where one or two numbers prove it. For a board with no safe cell
// left to open it returns engine.ErrGameOver.
func BestMove(v engine.View) (Guess, error) {
	best, err := chooseMove(v)
	return best.Guess, err
}

// A choice is a move, and how it compares with the safest one.
type choice struct {
	Guess
	safest Guess
	merit  Merit
}

func safestChoice(g Guess) choice { return choice{g, g, LowestRisk} }

func chooseMove(v engine.View) (choice, error) {
	c := newCounter(fullBudget)
	defer c.release()
	var b board
	err := c.solve(&b, v)
	switch {
	case err != nil && !errors.Is(err, ErrTooHard):
		return choice{}, err
	case !b.safe.empty():
		return safestChoice(Guess{Cell: preferUnflagged(v, cellsOf(b.safe.all()))}), nil
	case err != nil:
		return choice{}, err
	case isCleared(v):
		return choice{}, engine.ErrGameOver
	case isUntouched(v):
		first := firstCell(v)
		return safestChoice(Guess{first, c.risk[spotOf(first)]}), nil
	}
	return chooseGuess(v, &b, c), nil
}

func isCleared(v engine.View) bool { return v.Opened() == v.Cells()-v.Mines }

func isUntouched(v engine.View) bool {
	return v.Count(engine.Covered)+v.Count(engine.Flagged) == v.Cells()
}

// firstCell is a little way in from a corner, where an opening wins most often.
func firstCell(v engine.View) engine.Cell {
	inset := func(side int) int { return min(3, side/4) }
	choices := []engine.Cell{{Column: inset(v.Columns), Row: inset(v.Rows)}}
	for i := range v.Tiles {
		choices = append(choices, v.CellAt(i))
	}
	return preferUnflagged(v, choices)
}

func preferUnflagged(v engine.View, cells []engine.Cell) engine.Cell {
	for _, c := range cells {
		if v.At(c) == engine.Covered {
			return c
		}
	}
	return cells[0]
}
