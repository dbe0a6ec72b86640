// Package tiles finds a lattice of cells in a picture, and describes each cell.
// It knows no program's colours or art: only that cells repeat.
package tiles

import (
	"image"
	"iter"
	"math"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// Grid is a rectangle of whole cells.
type Grid struct {
	engine.Size
	Tiles []Tile // in reading order
	Cut   solver.Sides
	// IsEdgeUnclear is set when some cells beyond a side look like the grid's own.
	IsEdgeUnclear bool
}

// Turned gives the grid turned a quarter to the left, with each tile still upright.
func (g Grid) Turned() Grid {
	turned := Grid{Size: engine.Size{Columns: g.Rows, Rows: g.Columns}, IsEdgeUnclear: g.IsEdgeUnclear}
	for i := range g.Tiles {
		c := turned.CellAt(i)
		turned.Tiles = append(turned.Tiles, g.Tiles[g.Index(engine.Cell{Column: g.Columns - 1 - c.Row, Row: c.Column})])
	}
	turned.Cut = g.Cut >> 1
	if g.Cut&solver.Top != 0 {
		turned.Cut |= solver.Left
	}
	return turned
}

// Find yields what could be a board in the picture, the likeliest first.
func Find(picture image.Image) iter.Seq[Grid] {
	return func(yield func(Grid) bool) {
		r := newRaster(picture)
		if min(r.size[across], r.size[down]) < 3*int(math.Ceil(leastPitch)) {
			return
		}
		edges := findEdges(r)
		for _, pitch := range likelyPitches(edges) {
			s := newSurvey(r, fitLattice(edges, pitch))
			b, found := s.extent()
			if moved, isBetter := s.recentred(b); isBetter {
				s = moved
				b, found = s.extent()
			}
			if found && !yield(s.grid(b)) {
				return
			}
		}
	}
}

func (s *survey) grid(b box) Grid {
	var hidden solver.Sides
	isUnclear := false
	for i, side := range sides {
		if b.length(side.axis) > 2 && s.isHalfHidden(b, side) {
			b, hidden = b.shrunk(side), hidden|solver.Top<<i
			// If a whole digit shows there, the lattice may have drifted off a line that is not hidden at all.
			isUnclear = isUnclear || s.hasFamiliarMark(b, b.beyond(side))
		}
	}
	g := Grid{Size: engine.Size{Columns: b.length(across), Rows: b.length(down)}, Cut: hidden, IsEdgeUnclear: isUnclear}
	for at := range b.all() {
		tile := *s.tile(at)
		for i, side := range sides {
			if at[side.axis]+max(side.outward, 0) == b.line(side) {
				tile.Face.outer |= 1 << i
			}
		}
		g.Tiles = append(g.Tiles, tile)
	}
	for i, side := range sides {
		if hidden&(solver.Top<<i) != 0 {
			continue
		}
		if s.isCut(b, side) {
			g.Cut |= solver.Top << i
		}
		g.IsEdgeUnclear = g.IsEdgeUnclear || s.isUnclear(b, side)
	}
	return g
}
