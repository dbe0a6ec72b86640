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

// checkFaces refuses a covered cell that looks open, which may be a number too faint to see.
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
	return nil
}

// oddCovered parts the covered cells into those that look unlike most, and the rest.
func oddCovered(g tiles.Grid, p Position) (odd, usual []int) {
	const legible = 90
	for i, tile := range p.Tiles {
		if isNamed := hasWriting(g.Tiles[i]) && g.Tiles[i].Mark.Contrast > legible; tile == engine.Covered && !isNamed {
			usual = append(usual, i)
		}
	}
	odd = append(oddOnesOut(g, onSquares(g, usual, 0)), oddOnesOut(g, onSquares(g, usual, 1))...)
	return odd, slices.DeleteFunc(usual, func(i int) bool { return slices.Contains(odd, i) })
}

// onSquares keeps the cells on one colour of a chessboard, since a board may be drawn as one.
func onSquares(g tiles.Grid, cells []int, colour int) []int {
	return slices.DeleteFunc(slices.Clone(cells), func(i int) bool { return (g.CellAt(i).Column+g.CellAt(i).Row)%2 != colour })
}

// oddOnesOut gives the cells that are left when the largest family of looks is taken away.
// A family is joined by small steps, so that it holds a whole gradient.
func oddOnesOut(g tiles.Grid, cells []int) (odd []int) {
	const step, hueStep = 6 * sameFace, 18
	var largest []int
	for rest := slices.Clone(cells); len(rest) > len(largest); {
		family := []int{rest[0]}
		rest = rest[1:]
		for next := 0; next < len(family); next++ {
			rest = slices.DeleteFunc(rest, func(i int) bool {
				face, member := g.Tiles[i].Face, g.Tiles[family[next]].Face
				isNear := face.Distance(member) < step && face.Ground.Hue().Distance(member.Ground.Hue()) < hueStep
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
	return slices.Equal(signsOf(mark, mark.Shape.Match()), []glyph.Sign{glyph.Flag})
}

// checkOverlaid makes sure that cells with a pointer or a question mark have no number. They cannot where
// the cell is plainly covered, or where all eight neighbours are known to be open.
func checkOverlaid(g tiles.Grid, p Position, overlaid []int) error {
	if len(overlaid) == 0 {
		return nil
	}
	var open, covered faces
	for i, tile := range p.Tiles {
		if tile.IsOpen() {
			open.add(g.Tiles[i].Face)
		} else if !slices.Contains(overlaid, i) {
			covered.add(g.Tiles[i].Face)
		}
	}
	for _, i := range overlaid {
		looksCovered := 2*covered.distance(g.Tiles[i].Face) < open.distance(g.Tiles[i].Face)
		if p.Tiles[i] == engine.Covered && !looksCovered || p.Tiles[i] == 0 && isOnCutSide(g, g.CellAt(i)) {
			return &CellError{g.CellAt(i)}
		}
	}
	return nil
}
