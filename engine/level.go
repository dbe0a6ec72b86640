package engine

import (
	"errors"
	"fmt"
)

// The limits of a board's size.
const (
	MinSide    = 2
	MaxColumns = 30
	MaxRows    = 24
)

var (
	// ErrSize is a board with too few or too many columns or rows.
	ErrSize = errors.New("board size out of range")
	// ErrMineCount is a board with no mine or no safe cell.
	ErrMineCount = errors.New("mine count out of range")
)

// Spec is a board's size and its number of mines.
type Spec struct {
	Size
	Mines int
}

// Validate returns an error wrapping ErrSize or ErrMineCount for a board that
// cannot be played.
func (s Spec) Validate() error {
	if s.Columns < MinSide || s.Columns > MaxColumns || s.Rows < MinSide || s.Rows > MaxRows {
		return fmt.Errorf("%w: %dx%d, but boards have %d to %d columns and %d to %d rows",
			ErrSize, s.Columns, s.Rows, MinSide, MaxColumns, MinSide, MaxRows)
	}
	if s.Mines < 1 || s.Mines >= s.Cells() {
		return fmt.Errorf("%w: %d, but a %dx%d board takes 1 to %d", ErrMineCount, s.Mines, s.Columns, s.Rows, s.Cells()-1)
	}
	return nil
}

// Resized gives a board of another size at the same density of mines, with at
// least one mine and one safe cell.
func (s Spec) Resized(size Size) Spec {
	mines := (s.Mines*size.Cells() + s.Cells()/2) / max(s.Cells(), 1)
	return Spec{size, max(1, min(mines, size.Cells()-1))}
}

// String gives the form that heads position text: "9x9/10".
func (s Spec) String() string { return fmt.Sprintf("%dx%d/%d", s.Columns, s.Rows, s.Mines) }

// Level names a standard board, or Custom for any other.
type Level string

// The levels.
const (
	Mini         Level = "mini"
	Beginner     Level = "beginner"
	Intermediate Level = "intermediate"
	Expert       Level = "expert"
	Custom       Level = "custom"
)

var presets = map[Level]struct {
	spec     Spec
	least3BV int
}{
	Mini:         {Spec{Size{5, 5}, 4}, 3},
	Beginner:     {Spec{Size{9, 9}, 10}, 2},
	Intermediate: {Spec{Size{16, 16}, 40}, 30},
	Expert:       {Spec{Size{30, 16}, 99}, 100},
}

// Levels lists the standard levels, easiest first.
func Levels() []Level { return []Level{Mini, Beginner, Intermediate, Expert} }

// Spec gives the level's board. It is zero for Custom and for an unknown name.
func (l Level) Spec() Spec { return presets[l].spec }

// Least3BV is the lowest 3BV at which a win on this level ranks.
func (l Level) Least3BV() int { return presets[l].least3BV }
