package read

import (
	"image"
	"slices"

	"github.com/minesweeper/minesweeper/internal/read/glyph"
	"github.com/minesweeper/minesweeper/internal/read/tiles"
)

// withoutPointer takes out the marks that a mouse pointer makes, and gives their cells. A pointer
// is black and white, is like no sign, and reaches into four cells at most.
func withoutPointer(g tiles.Grid, kinds []kind) (rest []kind, under []int) {
	const plainly = 0.93
	usual := commonestNumber(kinds)
	hasFlags := slices.ContainsFunc(kinds, func(k kind) bool { return k.is(glyph.Flag) && len(k.cells) > 1 })
	var reach image.Rectangle
	for _, k := range kinds {
		tile, cell := g.Tiles[k.cells[0]], g.CellAt(k.cells[0])
		mayBeTheOnlyFlag := !hasFlags && k.mark.IsWhere(usual)
		if len(k.cells) > 1 || mayBeTheOnlyFlag || slices.Max(k.likeness[:]) > plainly || !tile.IsColourless() {
			rest = append(rest, k)
			continue
		}
		under, reach = append(under, k.cells[0]), reach.Union(image.Rect(cell.Column, cell.Row, cell.Column+1, cell.Row+1))
	}
	mayHide := func(k kind) bool {
		return (k.is(glyph.Flag) || len(k.signs) == 0) && slices.ContainsFunc(under, func(i int) bool { return !g.Tiles[i].Lacks(g.Tiles[k.cells[0]]) })
	}
	if reach.Dx() > 2 || reach.Dy() > 2 || slices.ContainsFunc(rest, mayHide) {
		return kinds, nil
	}
	return rest, under
}
