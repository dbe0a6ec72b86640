package read

import (
	"math"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/read/glyph"
	"github.com/minesweeper/minesweeper/internal/read/tiles"
)

// sameFace is how far apart noise can put two tiles that were drawn the same.
const sameFace = 5

// faces are examples of one sort of tile.
type faces []tiles.Face

func (f *faces) add(face tiles.Face) {
	if f.distance(face) > sameFace/3.0 {
		*f = append(*f, face)
	}
}

// distance measures to the nearest example.
func (f faces) distance(face tiles.Face) float32 {
	nearest := float32(math.MaxFloat32)
	for _, example := range f {
		nearest = min(nearest, example.Distance(face))
	}
	return nearest
}

// checkFaces refuses a covered cell that looks open, or unlike the other
// covered cells. That is a number too faint to see, or something lying over the board.
func checkFaces(g tiles.Grid, p Position) error {
	var open faces
	var covered []int
	for i, tile := range p.Tiles {
		if tile.IsOpen() {
			open.add(g.Tiles[i].Face)
		} else if tile == engine.Covered {
			covered = append(covered, i)
		}
	}
	for _, i := range covered {
		if open.distance(g.Tiles[i].Face) < sameFace {
			return &CellError{g.CellAt(i)}
		}
	}
	for i, tile := range p.Tiles {
		if tile == engine.Flagged && open.distance(g.Tiles[i].Face) < sameFace && len(covered) > 0 && !hasFlagShape(g.Tiles[i].Mark) {
			return &CellError{g.CellAt(i)}
		}
	}
	const underPointer = 1
	if odd := append(oddOnesOut(g, onSquares(g, covered, 0)), oddOnesOut(g, onSquares(g, covered, 1))...); len(odd) > underPointer {
		return &CellError{g.CellAt(odd[0])}
	}
	return nil
}

// onSquares keeps the cells on one colour of a chessboard, since a board may be drawn as one.
func onSquares(g tiles.Grid, cells []int, colour int) []int {
	return slices.DeleteFunc(slices.Clone(cells), func(i int) bool { return (g.CellAt(i).Column+g.CellAt(i).Row)%2 != colour })
}

// oddOnesOut gives the cells that are left when the largest family of looks is taken away.
// A family is joined by small steps, so that it holds a whole gradient.
func oddOnesOut(g tiles.Grid, cells []int) (odd []int) {
	const step = 6 * sameFace
	var largest []int
	for rest := slices.Clone(cells); len(rest) > len(largest); {
		family := []int{rest[0]}
		rest = rest[1:]
		for next := 0; next < len(family); next++ {
			rest = slices.DeleteFunc(rest, func(i int) bool {
				isNear := g.Tiles[i].Face.Distance(g.Tiles[family[next]].Face) < step
				if isNear {
					family = append(family, i)
				}
				return isNear
			})
		}
		if len(family) > len(largest) {
			largest = family
		}
	}
	return slices.DeleteFunc(slices.Clone(cells), func(i int) bool { return slices.Contains(largest, i) })
}

func hasFlagShape(mark *tiles.Mark) bool {
	return slices.Equal(signsOf(mark, mark.Shape), []glyph.Sign{glyph.Flag})
}
