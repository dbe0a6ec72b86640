package tiles

import "slices"

// recentred gives a survey whose lines put the marks in the middle of their cells, if that leaves
// the blank cells plainer. Where a board has few lines, the strokes of its digits can pass for some.
func (s *survey) recentred(b box) (moved *survey, isBetter bool) {
	const leastShift, plainer = 0.08, 1.3
	moved = s
	for _, a := range axes {
		lines := s.linesRoundMarks(b, a)
		isNear := func(i int) bool { return abs(lines[i]-s.lines[a][i]) < leastShift*s.pitch[a] }
		if lines == nil || isNear(b.from[a]) && isNear(b.to[a]) {
			continue
		}
		l := moved.lattice
		l.lines[a], l.pitch[a] = lines, lines[1]-lines[0]
		if other := newSurvey(s.raster, l); plainer*other.clutter(s.blanks(b), a) < s.clutter(s.blanks(b), a) {
			moved = other
		}
	}
	return moved, moved != s
}

// linesRoundMarks fits even lines to the middles of the marks, by least squares. It gives nil if they fit no such lines.
func (s *survey) linesRoundMarks(b box, a axis) (lines []float64) {
	const leastMarks, mostStretch = 4, 0.1
	var n, sumI, sumII, sumMiddle, sumProduct float64
	for at := range b.all() {
		if mark := s.tile(at).Mark; mark != nil && !mark.IsWriting && !mark.IsTwoTone {
			twice := mark.Bounds.Min.Add(mark.Bounds.Max)
			i, middle := float64(at[a]), s.lines[a][at[a]]+s.pitch[a]*float64([2]int{twice.X, twice.Y}[a])/(2*patchSide)
			n, sumI, sumII, sumMiddle, sumProduct = n+1, sumI+i, sumII+i*i, sumMiddle+middle, sumProduct+i*middle
		}
	}
	pitch := (n*sumProduct - sumI*sumMiddle) / max(n*sumII-sumI*sumI, 1)
	if n < leastMarks || abs(pitch/s.pitch[a]-1) > mostStretch {
		return nil
	}
	for i := range s.lines[a] {
		lines = append(lines, (sumMiddle-pitch*sumI)/n+pitch*(float64(i)-0.5))
	}
	return lines
}

func (s *survey) blanks(b box) []place {
	return slices.DeleteFunc(slices.Collect(b.all()), func(at place) bool { return s.tile(at).Mark != nil })
}

// clutter sums the contrast inside some cells, going along an axis.
func (s *survey) clutter(cells []place, a axis) (sum float32) {
	for _, at := range cells {
		sum += s.crossing(at, a, 0.3) + s.crossing(at, a, 0.7)
	}
	return sum
}
