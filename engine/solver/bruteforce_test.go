package solver_test

import (
	"math/bits"

	"github.com/minesweeper/minesweeper/engine"
)

// A bitmap holds cells of a small board, by index.
type bitmap uint64

func (b bitmap) has(i int) bool { return b>>i&1 != 0 }

func (b bitmap) count() int { return bits.OnesCount64(uint64(b)) }

func neighbourhoods(size engine.Size) []bitmap {
	around := make([]bitmap, size.Cells())
	for i := range around {
		for n := range size.Neighbours(size.CellAt(i)) {
			around[i] |= 1 << size.Index(n)
		}
	}
	return around
}

func openCells(v engine.View) bitmap {
	var open bitmap
	for _, c := range cellsWhere(v, engine.Tile.IsOpen) {
		open |= 1 << v.Index(c)
	}
	return open
}

// allLayouts tries every way to lay the mines, and keeps those that fit.
func allLayouts(v engine.View) []bitmap {
	around := neighbourhoods(v.Size)
	var fitting []bitmap
	var lay func(from int, mines bitmap)
	lay = func(from int, mines bitmap) {
		if mines.count() < v.Mines {
			for i := from; i < len(v.Tiles); i++ {
				if isCovered(v.Tiles[i]) {
					lay(i+1, mines|1<<i)
				}
			}
			return
		}
		for i, tile := range v.Tiles {
			if tile.IsOpen() && (mines&around[i]).count() != int(tile) {
				return
			}
		}
		fitting = append(fitting, mines)
	}
	lay(0, 0)
	return fitting
}

func riskOf(cell int, layouts []bitmap) float64 {
	mined := 0
	for _, layout := range layouts {
		if layout.has(cell) {
			mined++
		}
	}
	return float64(mined) / float64(len(layouts))
}

// perfectWins counts the layouts won by opening cell and then playing perfectly.
func perfectWins(around []bitmap, layouts []bitmap, opened bitmap, cell int) int {
	var byNumber [9][]bitmap
	for _, layout := range layouts {
		if !layout.has(cell) {
			number := (layout & around[cell]).count()
			byNumber[number] = append(byNumber[number], layout)
		}
	}
	opened |= 1 << cell
	wins := 0
	for _, left := range byNumber {
		best := min(len(left), 1)
		for next := 0; next < len(around) && best < len(left); next++ {
			if !opened.has(next) {
				best = max(best, perfectWins(around, left, opened, next))
			}
		}
		wins += best
	}
	return wins
}
