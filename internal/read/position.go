// Package read gives the Minesweeper position that pasted text or a screenshot
// shows. It reads or refuses, and never guesses. It does no I/O.
package read

import (
	"errors"
	"fmt"
	"strings"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// Position is a board as it was read, with its flags. Its Mines is 0 unless the total was given.
type Position struct {
	solver.Partial
	// Turned is set for a picture of an upright board with more rows than ours
	// can have. It is read as if turned a quarter to the left: its top is our left.
	Turned bool
}

// Lines gives the rows in the symbols of position text.
func (p Position) Lines() []string { return strings.Split(p.Text(""), "\n")[1:] }

// Notation gives text from which Text reads the same cells and total. It does not tell of cut sides.
func (p Position) Notation() string {
	if p.Mines != 0 {
		return p.Text("")
	}
	return fmt.Sprintf("%dx%d\n%s", p.Columns, p.Rows, strings.Join(p.Lines(), "\n"))
}

// WithTotal gives the position with its total of mines. It returns
// engine.ErrMineCount for a total that no such board has, and ErrTwoTotals.
func (p Position) WithTotal(mines int) (Position, error) {
	switch {
	case mines < 1:
		return Position{}, fmt.Errorf("%w: %d", engine.ErrMineCount, mines)
	case p.Mines != 0 && p.Mines != mines:
		return Position{}, twoTotals(p.Mines, mines)
	}
	p.Mines = mines
	return p, p.Validate()
}

// Check returns nil for a game that can go on. Otherwise it returns ErrLost,
// ErrWon, or a *solver.ImpossibleError with the numbers that conflict.
func (p Position) Check() error {
	if p.Count(engine.Exploded)+p.Count(engine.WrongFlag) > 0 {
		return ErrLost
	}
	analysis, err := p.Analyze()
	switch {
	case errors.Is(err, solver.ErrTooHard):
		return nil
	case err != nil:
		return err
	case p.Cut == 0 && len(analysis.Mines) == p.Count(engine.Covered)+p.Count(engine.Flagged):
		return ErrWon
	}
	return nil
}
