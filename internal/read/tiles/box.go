package tiles

import "iter"

// A box is the cells from one place up to, but not including, another.
type box struct{ from, to place }

func (b box) length(a axis) int { return b.to[a] - b.from[a] }

// all yields the cells in reading order.
func (b box) all() iter.Seq[place] {
	return func(yield func(place) bool) {
		for row := b.from[down]; row < b.to[down]; row++ {
			for column := b.from[across]; column < b.to[across]; column++ {
				if !yield(place{column, row}) {
					return
				}
			}
		}
	}
}

// A side of a box is where it ends on an axis, going outward by -1 or 1.
type side struct {
	axis    axis
	outward int
}

// sides are in the order of solver.Sides.
var sides = [4]side{{down, -1}, {across, 1}, {down, 1}, {across, -1}}

// line is the index of the lattice's line that the side lies on.
func (b box) line(s side) int {
	if s.outward < 0 {
		return b.from[s.axis]
	}
	return b.to[s.axis]
}

// beyond is the row or column just outside a side.
func (b box) beyond(s side) box {
	b.from[s.axis] = b.line(s) + min(s.outward, 0)
	b.to[s.axis] = b.from[s.axis] + 1
	return b
}

func (b box) grown(s side) box {
	next := b.beyond(s)
	b.from[s.axis], b.to[s.axis] = min(b.from[s.axis], next.from[s.axis]), max(b.to[s.axis], next.to[s.axis])
	return b
}

func (b box) shrunk(s side) box {
	if s.outward < 0 {
		b.from[s.axis]++
	} else {
		b.to[s.axis]--
	}
	return b
}
