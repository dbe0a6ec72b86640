package engine

import (
	"iter"
	"slices"
	"strconv"
)

// Cell is a place on a board, counted from zero at the top left.
type Cell struct{ Column, Row int }

// String gives the name that players use: "C4".
func (c Cell) String() string { return ColumnName(c.Column) + strconv.Itoa(c.Row+1) }

// ColumnName gives a column's letters: A to Z, then AA onward.
func ColumnName(column int) string {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	if column < 0 {
		return ""
	}
	last := column % len(letters)
	return ColumnName(column/len(letters)-1) + letters[last:last+1]
}

// Size is the shape of a board.
type Size struct{ Columns, Rows int }

// Cells counts the board's cells.
func (s Size) Cells() int { return s.Columns * s.Rows }

// Contains reports whether c is on the board.
func (s Size) Contains(c Cell) bool {
	return c.Column >= 0 && c.Column < s.Columns && c.Row >= 0 && c.Row < s.Rows
}

// Index gives c's place in reading order.
func (s Size) Index(c Cell) int { return c.Row*s.Columns + c.Column }

// CellAt is the inverse of Index.
func (s Size) CellAt(index int) Cell { return Cell{index % s.Columns, index / s.Columns} }

// Neighbours yields the up to eight cells around c, in reading order.
func (s Size) Neighbours(c Cell) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for row := max(c.Row-1, 0); row <= min(c.Row+1, s.Rows-1); row++ {
			for column := max(c.Column-1, 0); column <= min(c.Column+1, s.Columns-1); column++ {
				if n := (Cell{column, row}); n != c && !yield(n) {
					return
				}
			}
		}
	}
}

// Area is a rectangle of cells. The zero Area is empty.
type Area struct {
	Origin        Cell // the top left cell
	Columns, Rows int
}

// Contains reports whether c is in the area.
func (a Area) Contains(c Cell) bool {
	return Size{a.Columns, a.Rows}.Contains(Cell{c.Column - a.Origin.Column, c.Row - a.Origin.Row})
}

// All yields the area's cells in reading order.
func (a Area) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for row := range a.Rows {
			for column := range a.Columns {
				if !yield(Cell{a.Origin.Column + column, a.Origin.Row + row}) {
					return
				}
			}
		}
	}
}

// String gives the area as a range that ParseMoves reads: "A1:E5".
func (a Area) String() string {
	return a.Origin.String() + ":" + Cell{a.Origin.Column + a.Columns - 1, a.Origin.Row + a.Rows - 1}.String()
}

// Centre is the cell in the middle of the area, or just right of it and below.
func (a Area) Centre() Cell {
	return Cell{Column: a.Origin.Column + a.Columns/2, Row: a.Origin.Row + a.Rows/2}
}

// Nearest picks the one of cells that lies closest to c. There must be at least one.
func (c Cell) Nearest(cells []Cell) Cell {
	distance := func(other Cell) int {
		across, down := other.Column-c.Column, other.Row-c.Row
		return across*across + down*down
	}
	return slices.MinFunc(cells, func(a, b Cell) int { return distance(a) - distance(b) })
}
