package read

import (
	"slices"

	"github.com/minesweeper/minesweeper/internal/read/glyph"
	"github.com/minesweeper/minesweeper/internal/read/tiles"
)

// showsTheEnd reports whether a kind is plainly mines, or crossed-out flags.
func showsTheEnd(k kind) bool {
	const plainly = 0.9
	return (k.is(glyph.Mine) && len(k.cells) > 1 || k.is(glyph.Cross)) && k.likeness[k.signs[0]] > plainly
}

// endingOf calls a game lost only if one mine stands out, as the one that went off does. Some programs show the mines after a win too.
func endingOf(g tiles.Grid, kinds []kind) error {
	var mines []int
	for _, k := range kinds {
		if k.is(glyph.Mine) {
			mines = append(mines, k.cells...)
		}
	}
	if len(mines) > 2 && len(oddOnesOut(g, mines)) == 1 {
		return ErrLost
	}
	return ErrFinished
}

// doubtMines forgets the signs of what may be mines or bulky flags, unless the game may be over. checkFlags then asks for proof.
func doubtMines(g tiles.Grid, kinds []kind) {
	for i, k := range kinds {
		if k.mayBe(glyph.Mine) && !k.isNumber() && len(k.cells) > 2 && hidesMines(g, kinds) {
			kinds[i].signs = nil
		}
	}
}

// hidesMines reports whether some number has too few marks round it for a game that shows all its mines.
func hidesMines(g tiles.Grid, kinds []kind) bool {
	marks := make([]glyph.Sign, len(g.Tiles))
	for _, k := range slices.DeleteFunc(slices.Clone(kinds), kind.isNumber) {
		for _, i := range k.cells {
			for n := range g.Neighbours(g.CellAt(i)) {
				marks[g.Index(n)]++
			}
		}
	}
	return slices.ContainsFunc(kinds, func(k kind) bool {
		return k.isNumber() && slices.ContainsFunc(k.cells, func(i int) bool { return marks[i] < k.signs[0] && !isOnCutSide(g, g.CellAt(i)) })
	})
}
