package read

import "github.com/minesweeper/minesweeper/internal/read/tiles"

// A census counts a grid's marks: all, those that are like a sign, the numbers, and the numbers up to 4.
type census struct{ marks, known, numbers, low int }

func countMarks(kinds []kind) (c census) {
	for _, k := range kinds {
		c.marks += len(k.cells)
		if len(k.signs) > 0 {
			c.known += len(k.cells)
		}
		if k.isNumber() {
			c.numbers += len(k.cells)
		}
		if k.isNumber() && k.signs[0] <= 4 {
			c.low += len(k.cells)
		}
	}
	return c
}

// looksLikeABoard reports whether most marks are known signs, and most numbers are low, as they are in any game.
func looksLikeABoard(g tiles.Grid, c census) bool {
	const leastSide, leastCells, plenty = 3, 12, 15
	isLegible := (2*c.known >= c.marks || c.low >= plenty) && 6*c.numbers >= c.marks
	return min(g.Columns, g.Rows) >= leastSide && g.Cells() >= leastCells && isLegible && 5*c.low > 3*c.numbers
}

// isClean reports whether nearly all the marks are legible, as they are on the board's own lattice.
func (c census) isClean() bool { return 10*c.known >= 9*c.marks }
