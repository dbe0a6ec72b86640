package read

import (
	"errors"
	"fmt"

	"github.com/minesweeper/minesweeper/engine"
)

// The causes of a refusal, for errors.Is. Beside these there are *CellError,
// *solver.ImpossibleError for numbers that conflict, and engine.ErrMineCount.
var (
	// ErrNoBoard is a picture or a text in which no board was found.
	ErrNoBoard = errors.New("no board found")
	// ErrBoardTooLarge is a board over 30x24.
	ErrBoardTooLarge = errors.New("the board is over 30x24")
	// ErrFileTooLarge is a picture over MaxBytes or MaxPixels, or a text over MaxTextBytes.
	ErrFileTooLarge = errors.New("the file is too large")
	// ErrNotPicture is a file that is no PNG, JPEG or WebP, or is a damaged one.
	ErrNotPicture = errors.New("the file is not a PNG, JPEG or WebP picture")
	// ErrUneven is text whose rows differ in length, or are not the size that it states.
	ErrUneven = errors.New("the rows do not make a board")
	// ErrAmbiguous is text or a picture that could be either of two positions.
	ErrAmbiguous = errors.New("there are two readings")
	// ErrTwoTotals is a total of mines that differs from the one in the text.
	ErrTwoTotals = errors.New("two totals of mines")
	// ErrFinished is a game that is over. It comes as ErrWon or ErrLost, if it is known which.
	ErrFinished = errors.New("the game is over")
	// ErrWon is a board with no safe cell left to open.
	ErrWon = fmt.Errorf("%w: it was won", ErrFinished)
	// ErrLost is a board on which a mine went off.
	ErrLost = fmt.Errorf("%w: it was lost", ErrFinished)
)

// CellError is a cell that could not be read. It is returned as a pointer.
type CellError struct{ Cell engine.Cell }

func (e *CellError) Error() string { return fmt.Sprintf("the cell %v could not be read", e.Cell) }

// A refusal has a cause for a front end to word, and the details in English.
type refusal struct {
	cause   error
	details string
}

func refuse(cause error, format string, args ...any) error {
	return refusal{cause, fmt.Sprintf(format, args...)}
}

func (r refusal) Error() string { return r.details }

func (r refusal) Unwrap() error { return r.cause }

func twoTotals(stated, given int) error {
	return refuse(ErrTwoTotals, "the text gives %d mines, but the total given with it is %d", stated, given)
}

// checkSize refuses a size that no board has.
func checkSize(size engine.Size) error {
	err := engine.Spec{Size: size, Mines: 1}.Validate()
	switch {
	case err == nil:
		return nil
	case size.Columns > engine.MaxColumns || size.Rows > engine.MaxRows:
		return refuse(ErrBoardTooLarge, "%v", err)
	}
	return refuse(ErrNoBoard, "%v", err)
}
