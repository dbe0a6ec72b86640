package screen

import (
	"slices"

	"github.com/minesweeper/minesweeper/engine"
)

// frontier lists the unflagged covered cells beside a number. It deduces
// nothing, so it gives nothing away.
func frontier(v engine.View, within engine.Area) []engine.Cell {
	return cellsWhere(within, func(c engine.Cell) bool { return onFrontier(v, c) })
}

func onFrontier(v engine.View, c engine.Cell) bool {
	return v.At(c) == engine.Covered && v.TouchesANumber(c)
}

// nearestFirst sorts cells in place.
func nearestFirst(cells []engine.Cell, to engine.Cell) []engine.Cell {
	slices.SortStableFunc(cells, func(a, b engine.Cell) int { return distance(a, to) - distance(b, to) })
	return cells
}

func showing(v engine.View, within engine.Area, tile engine.Tile) []engine.Cell {
	return cellsWhere(within, func(c engine.Cell) bool { return v.At(c) == tile })
}

func cellsWhere(area engine.Area, wanted func(engine.Cell) bool) []engine.Cell {
	var cells []engine.Cell
	for c := range area.All() {
		if wanted(c) {
			cells = append(cells, c)
		}
	}
	return cells
}

func anyCell(area engine.Area, wanted func(engine.Cell) bool) bool {
	for c := range area.All() {
		if wanted(c) {
			return true
		}
	}
	return false
}

// playable gives the frontier in an area. Once flags have walled in the last
// cells, so that the board has no frontier, it gives those cells.
func playable(v engine.View, within engine.Area) []engine.Cell {
	if anyCell(whole(v.Size), func(c engine.Cell) bool { return onFrontier(v, c) }) {
		return frontier(v, within)
	}
	return showing(v, within, engine.Covered)
}

func without(cells, unwanted []engine.Cell) []engine.Cell {
	return slices.DeleteFunc(slices.Clone(cells), func(c engine.Cell) bool { return slices.Contains(unwanted, c) })
}
