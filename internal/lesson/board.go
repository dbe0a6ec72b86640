package lesson

import (
	"slices"

	"github.com/minesweeper/minesweeper/engine"
)

// A board is a position being arranged. Unlike a game, it can show a mine, and never ends.
type board struct {
	layout engine.Layout
	engine.View
}

func coveredBoard(layout engine.Layout) board {
	return board{layout, engine.View{Spec: layout.Spec(), Tiles: slices.Repeat([]engine.Tile{engine.Covered}, boardSize.Cells())}}
}

func (b board) set(c engine.Cell, tile engine.Tile) { b.Tiles[b.Index(c)] = tile }

// open opens safe cells, and spreads from zeros as a game does.
func (b board) open(cells ...engine.Cell) {
	for _, c := range cells {
		if b.At(c) != engine.Covered {
			continue
		}
		if b.set(c, b.layout.At(c)); b.At(c) == 0 {
			for _, i := range neighbours[b.Index(c)] {
				b.open(b.CellAt(i))
			}
		}
	}
}

// neighbours holds each cell's neighbours by their places, since dealing asks for them so often.
var neighbours = func() (table [side * side][]int) {
	for i := range table {
		table[i] = places(slices.Collect(boardSize.Neighbours(boardSize.CellAt(i))))
	}
	return table
}()

// around lists the neighbours of c that show tile.
func (b board) around(c engine.Cell, tile engine.Tile) []engine.Cell {
	var cells []engine.Cell
	if count := b.touching(c, tile); count > 0 {
		cells = make([]engine.Cell, 0, count)
		for _, i := range neighbours[b.Index(c)] {
			if b.Tiles[i] == tile {
				cells = append(cells, b.CellAt(i))
			}
		}
	}
	return cells
}

func (b board) touching(c engine.Cell, tile engine.Tile) int {
	count := 0
	for _, i := range neighbours[b.Index(c)] {
		if b.Tiles[i] == tile {
			count++
		}
	}
	return count
}

// need counts a number's mines that are neither flagged nor shown.
func (b board) need(number engine.Cell) int {
	return int(b.At(number)) - b.touching(number, engine.Flagged) - b.touching(number, engine.Mine)
}

// A clue is a number that still touches covered cells.
type clue struct {
	cell    engine.Cell
	need    int
	covered []engine.Cell
}

func (c clue) provesSafe() bool  { return c.need == 0 }
func (c clue) provesMines() bool { return c.need == len(c.covered) }

func (b board) clues() []clue {
	var clues []clue
	for i, tile := range b.Tiles {
		if c := b.CellAt(i); tile > 0 && tile.IsOpen() {
			if covered := b.around(c, engine.Covered); len(covered) > 0 {
				clues = append(clues, clue{c, b.need(c), covered})
			}
		}
	}
	return clues
}

// markPlainMines puts tile on each mine that one number proves.
func (b board) markPlainMines(tile engine.Tile) {
	for i, number := range b.Tiles {
		if c := b.CellAt(i); number > 0 && number.IsOpen() && b.need(c) == b.touching(c, engine.Covered) {
			for _, mine := range b.around(c, engine.Covered) {
				b.set(mine, tile)
			}
		}
	}
}

// openPlainCells opens around each number that has all its mines.
func (b board) openPlainCells() {
	for i, number := range b.Tiles {
		if c := b.CellAt(i); number > 0 && number.IsOpen() && b.need(c) == 0 {
			b.open(b.around(c, engine.Covered)...)
		}
	}
}

func without(cells, others []engine.Cell) []engine.Cell {
	return slices.DeleteFunc(slices.Clone(cells), func(c engine.Cell) bool { return slices.Contains(others, c) })
}

func sameCells(a, b []engine.Cell) bool { return len(a) == len(b) && len(without(a, b)) == 0 }
