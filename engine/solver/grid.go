package solver

import (
	"iter"
	"math/bits"

	"github.com/minesweeper/minesweeper/engine"
)

// A spot is a cell's place in a grid with a margin on every side, so that
// looking two cells away needs no test for the edge.
type spot int16

const (
	stride    = engine.MaxColumns + 2
	margin    = 3
	gridRows  = engine.MaxRows + 2*margin
	gridSpots = stride*gridRows + 1 // the last is beside the far corner of a surrounded view
)

func spotOf(c engine.Cell) spot { return spotAt(c.Row+margin, c.Column) }

// spotAt takes a row of the grid, which counts the margin.
func spotAt(row, column int) spot { return spot(row*stride + column) }

func (s spot) cell() engine.Cell {
	return engine.Cell{Column: int(s) % stride, Row: int(s)/stride - margin}
}

// distance is the square of the straight line between two spots.
func (s spot) distance(other spot) int {
	a, b := s.cell(), other.cell()
	across, down := a.Column-b.Column, a.Row-b.Row
	return across*across + down*down
}

// isNear reports whether other is s or one of its neighbours.
func (s spot) isNear(other spot) bool { return s.distance(other) <= 2 }

// steps lead to a spot's neighbours, in reading order.
var steps = [8]spot{-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1}

// A patch is a set of cells within three of some centre, as an 8×8 bitmap.
type patch uint64

const patchCentre = 3*8 + 3

// stepPatches holds the cell that each of steps leads to. The way back from
// steps[i] is steps[7-i].
var stepPatches = [8]patch{
	1 << (patchCentre - 9), 1 << (patchCentre - 8), 1 << (patchCentre - 7), 1 << (patchCentre - 1),
	1 << (patchCentre + 1), 1 << (patchCentre + 7), 1 << (patchCentre + 8), 1 << (patchCentre + 9),
}

func (p patch) size() int { return bits.OnesCount64(uint64(p)) }

// shifted moves a patch of neighbours by up to two cells each way.
func (p patch) shifted(across, down int) patch {
	return patch(bits.RotateLeft64(uint64(p), down*8+across))
}

// spots yields the patch's cells in reading order.
func (p patch) spots(centre spot) iter.Seq[spot] {
	return func(yield func(spot) bool) {
		for rest := uint64(p); rest != 0; rest &= rest - 1 {
			bit := spot(bits.TrailingZeros64(rest))
			if !yield(centre + (bit>>3-3)*stride + bit&7 - 3) {
				return
			}
		}
	}
}

// bitRows holds a bit for each spot, and a word for each row of the grid.
type bitRows [32]uint32

// near gives the spots of a row that are set, or have a neighbour that is.
func (rows *bitRows) near(row int) uint32 { return widen(rows[row-1] | rows[row] | rows[row+1]) }

// around gives those that are set among s and its neighbours.
func (rows *bitRows) around(s spot) patch {
	row, column := s>>5, s&31
	three := func(row spot) patch { return patch(rows[row&31] << 1 >> column & 0b111) }
	return (three(row-1) | three(row)<<8 | three(row+1)<<16) << (patchCentre - 9)
}

// widen adds to a row the spots on either side of its own.
func widen(row uint32) uint32 { return row<<1 | row | row>>1 }

// ones yields the place of each bit that is set, the lowest first.
func ones(word uint32) iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := word; rest != 0; rest &= rest - 1 {
			if !yield(bits.TrailingZeros32(rest) & 31) {
				return
			}
		}
	}
}

// A spotSet is a set of spots that is copied by assignment.
type spotSet struct {
	rows     bitRows
	occupied uint32 // which rows are not empty
}

func (set *spotSet) empty() bool { return set.occupied == 0 }

func (set *spotSet) has(s spot) bool { return set.rows[s>>5&31]>>(s&31)&1 != 0 }

func (set *spotSet) add(s spot) {
	set.rows[s>>5&31] |= 1 << (s & 31)
	set.occupied |= 1 << (s >> 5 & 31)
}

func (set *spotSet) remove(s spot) {
	row := s >> 5 & 31
	if set.rows[row] &^= 1 << (s & 31); set.rows[row] == 0 {
		set.occupied &^= 1 << row
	}
}

func (set *spotSet) setRow(row int, spots uint32) {
	set.rows[row] = spots
	set.occupied &^= 1 << row
	if spots != 0 {
		set.occupied |= 1 << row
	}
}

// pop removes the first spot of a set that is not empty.
func (set *spotSet) pop() spot {
	row := bits.TrailingZeros32(set.occupied) & 31
	s := spot(row*stride + bits.TrailingZeros32(set.rows[row]))
	set.remove(s)
	return s
}

func (set *spotSet) size() int {
	size := 0
	for _, row := range &set.rows {
		size += bits.OnesCount32(row)
	}
	return size
}

// all yields the spots in reading order. The one just yielded may be removed.
func (set *spotSet) all() iter.Seq[spot] {
	return func(yield func(spot) bool) {
		for rows := set.occupied; rows != 0; rows &= rows - 1 {
			row := bits.TrailingZeros32(rows) & 31
			for rest := set.rows[row]; rest != 0; rest &= rest - 1 {
				if !yield(spot(row*stride + bits.TrailingZeros32(rest))) {
					return
				}
			}
		}
	}
}

func cellsOf(spots iter.Seq[spot]) []engine.Cell {
	var cells []engine.Cell
	for s := range spots {
		cells = append(cells, s.cell())
	}
	return cells
}
