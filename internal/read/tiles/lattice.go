package tiles

import (
	"math"
	"math/cmplx"
	"slices"
)

// A lattice is the lines between cells, carried on past the board to the edges of the picture.
type lattice struct {
	pitch [2]float64
	lines [2][]float64 // the first and last may lie outside the picture
	seed  [2]int       // a line on each axis, where the pattern is strongest
}

func fitLattice(edges [2]edgeMap, pitch [2]float64) lattice {
	const bandCells = 6
	l, centre := lattice{pitch: pitch}, busiestPlace(edges, pitch)
	for _, a := range axes {
		middle, cell := centre[a.other()]/stripWidth, pitch[a.other()]/stripWidth
		// Strokes of writing are seldom this long, and lines between cells are, unless the tiles are well rounded.
		from, to := round(middle-bandCells*cell), round(middle+bandCells*cell)
		lines := edges[a].lines(from, to, max(1, round(0.7*cell)-1))
		for i, shorter := range edges[a].lines(from, to, max(1, round(0.45*cell)-1)) {
			lines[i] += shorter / 10
		}
		l.lines[a], l.seed[a] = follow(lines, centre[a], pitch[a])
	}
	return l
}

// busiestPlace is the middle of the few cells in which edges best repeat at the pitch, on both axes.
func busiestPlace(edges [2]edgeMap, pitch [2]float64) (centre [2]float64) {
	const span = 3
	blocks := [2]int{int(float64(edges[across].length)/pitch[across]) + 1, int(float64(edges[down].length)/pitch[down]) + 1}
	columns, rows := repetition(edges[across], across, pitch, blocks), repetition(edges[down], down, pitch, blocks)
	best := -1.0
	for y := range blocks[down] - span + 1 {
		for x := range blocks[across] - span + 1 {
			var sum float64
			for i := range span * span {
				column, row := x+i%span, y+i/span
				sum += math.Sqrt(float64(max(0, min(columns[row*blocks[across]+column], rows[column*blocks[down]+row]))))
			}
			if sum > best {
				best, centre = sum, [2]float64{(float64(x) + span/2.0) * pitch[across], (float64(y) + span/2.0) * pitch[down]}
			}
		}
	}
	return centre
}

// repetition tells, for each block of a cell's size, how much better its
// edges recur a pitch to either side than at another distance, as texture would.
func repetition(m edgeMap, a axis, pitch [2]float64, blocks [2]int) []int {
	sums := make([]int, blocks[across]*blocks[down])
	on, off := round(pitch[a]), round(0.6*pitch[a])
	for s := 0; s+1 < m.strips; s += max(1, int(pitch[a.other()]/(4*stripWidth))) {
		strip, next := m.strip(s), m.strip(s+1)
		row := sums[int(float64(s*stripWidth)/pitch[a.other()])*blocks[a]:]
		for i := on; i < m.length-on; i++ {
			if here := min(strip[i], next[i]); here != 0 {
				row[int(float64(i)/pitch[a])] += int(min(here, strip[i-on], strip[i+on])) - int(min(here, strip[i-off], strip[i+off]))
			}
		}
	}
	return sums
}

// A beat is the edges that lie round one line between cells, over the length of a pitch.
type beat [48]float64

func beatAt(p profile, line, pitch float64) (b beat) {
	for i := range b {
		b[i] = p.at(line - 0.5 + pitch*(float64(i)/float64(len(b))-0.5))
	}
	return b
}

func usualBeat(p profile, line, pitch float64) (sum beat) {
	const reach = 3
	for n := -reach; n <= reach; n++ {
		for i, value := range beatAt(p, line+float64(n)*pitch, pitch) {
			sum[i] += math.Sqrt(value)
		}
	}
	for i := range sum {
		sum[i] *= sum[i]
	}
	return sum
}

// offset is how far the middle of the edges lies from the line, in pitches. Bevels and gaps lie evenly about it.
func (b *beat) offset() float64 {
	var sum complex128
	for i, value := range b {
		sum += cmplx.Rect(value, 2*math.Pi*(float64(i)/float64(len(b))-0.5))
	}
	return cmplx.Phase(sum) / (2 * math.Pi)
}

// likeness is the correlation of two beats.
func (b *beat) likeness(other *beat) float64 {
	var x, y, xx, yy, xy float64
	for i := range b {
		x, y, xx, yy, xy = x+b[i], y+other[i], xx+b[i]*b[i], yy+other[i]*other[i], xy+b[i]*other[i]
	}
	n := float64(len(b))
	return (n*xy - x*y) / math.Sqrt(max((n*xx-x*x)*(n*yy-y*y), 1e-9))
}

// follow finds the line nearest to a place, and then the others one by one, since
// a program that fits its board to a window makes some cells a pixel wider than the rest.
func follow(p profile, near, pitch float64) (lines []float64, seed int) {
	const mostLines, leastLikeness, stiffness = 40, 0.5, 0.08
	usual := usualBeat(p, near, pitch)
	start := near + usual.offset()*pitch
	usual = usualBeat(p, start, pitch)
	slack := max(1, pitch/40)
	lines = []float64{start}
	for _, step := range []float64{-pitch, pitch} {
		seed = len(lines) - 1
		slices.Reverse(lines)
		for line, n := start, 0; line > 0 && line < float64(len(p)) && n < mostLines; n++ {
			expected, best := line+step, leastLikeness
			line = expected
			for shift := -1.0; shift <= 1; shift += 0.25 {
				b := beatAt(p, expected+shift*slack, pitch)
				if likeness := b.likeness(&usual) - stiffness*shift*shift; likeness > best {
					best, line = likeness, expected+shift*slack
				}
			}
			lines = append(lines, line)
		}
	}
	return lines, seed
}
