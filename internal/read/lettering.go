package read

import "github.com/minesweeper/minesweeper/internal/read/tiles"

// commonestNumber gives the mark that shows how large a digit is, and where it stands in its cell.
func commonestNumber(kinds []kind) (mark *tiles.Mark) {
	most := 0
	for _, k := range kinds {
		if k.isNumber() && len(k.cells) > most {
			mark, most = k.mark, len(k.cells)
		}
	}
	return mark
}

// checkLettering refuses a number that is unlike the others in height, as a scroll bar that passes for a 1 is.
// It also refuses digits that lie between the cells, as they do if the lattice is too coarse.
func checkLettering(g tiles.Grid, kinds []kind) error {
	const underPointer = 2
	commonest := commonestNumber(kinds)
	if stray := strayInk(g, commonest); len(stray) > underPointer {
		return &CellError{g.CellAt(stray[0])}
	}
	usual := commonest.Bounds.Dy()
	for _, k := range kinds {
		if height := k.mark.Bounds.Dy(); k.isNumber() && 3*max(height, usual) > 4*min(height, usual)+3 {
			return &CellError{g.CellAt(k.cells[0])}
		}
	}
	return nil
}

// strayInk lists the cells that have no mark, but have a mark's ink somewhere off their middle.
func strayInk(g tiles.Grid, mark *tiles.Mark) (cells []int) {
	for i, tile := range g.Tiles {
		if tile.Mark == nil && 3*tile.Stray.Distance(mark.Ink) < tile.Face.Ground.Distance(mark.Ink) {
			cells = append(cells, i)
		}
	}
	return cells
}
