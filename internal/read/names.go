package read

import (
	"slices"

	"github.com/minesweeper/minesweeper/internal/read/tiles"
)

// sameDrawing is the difference under which two tiles bear the same writing, however their outlines came out.
const sameDrawing = 0.25

// namedCells finds the covered cells that bear their own names, as ours do:
// writing that differs from cell to cell, and whatever else is in that ink on that ground.
func namedCells(g tiles.Grid) []bool {
	const sameGround, sameInk, otherName = 8, 35, 0.88
	isName := make([]bool, len(g.Tiles))
	for i, first := range g.Tiles {
		if isName[i] || !hasWriting(first) || first.Mark.IsTwoTone {
			continue
		}
		var cells []int
		unlike := 0
		for j, tile := range g.Tiles {
			if tile.Mark != nil && !tile.Mark.IsTwoTone && tile.Face.Ground.Distance(first.Face.Ground) < sameGround && tile.Mark.Ink.Distance(first.Mark.Ink) < sameInk {
				cells = append(cells, j)
				if tile.Mark.IsWriting && tile.Mark.Shape.Likeness(&first.Mark.Shape) < otherName && tile.Difference(first) >= sameDrawing {
					unlike++
				}
			}
		}
		for _, j := range cells {
			isName[j] = isName[j] || 4*unlike >= len(cells)
		}
	}
	if slices.Contains(isName, true) { // a hint draws a few of the names in other colours
		for i := range g.Tiles {
			isName[i] = isName[i] || hasWritingOfItsOwn(g, i)
		}
	}
	return isName
}

// hasWritingOfItsOwn reports whether a cell bears writing that is no sign, and is on no other cell.
func hasWritingOfItsOwn(g tiles.Grid, cell int) bool {
	tile := g.Tiles[cell]
	if !hasWriting(tile) || tile.Mark.IsTwoTone || len(signsOf(tile.Mark, tile.Mark.Shape.Match())) > 0 {
		return false
	}
	for i, other := range g.Tiles {
		if i != cell && other.Mark != nil && other.Difference(tile) < sameDrawing {
			return false
		}
	}
	return true
}

func hasWriting(tile tiles.Tile) bool { return tile.Mark != nil && tile.Mark.IsWriting }
