package tiles

// recentred gives a survey whose lines are moved to put the digits in the middle of their cells,
// if that leaves the blank cells plainer. The strokes of huge digits can pass for lines.
func (s *survey) recentred(b box) (moved *survey, isBetter bool) {
	const leastShift, leastDigits = 0.1, 4
	var offsets [2][]float32
	for at := range b.all() {
		if mark := s.tile(at).Mark; mark != nil && !mark.IsWriting && !mark.IsTwoTone {
			twiceCentre := mark.Bounds.Min.Add(mark.Bounds.Max)
			offsets[across], offsets[down] = append(offsets[across], float32(twiceCentre.X)), append(offsets[down], float32(twiceCentre.Y))
		}
	}
	if len(offsets[across]) < leastDigits {
		return nil, false
	}
	l := s.lattice
	for _, a := range axes {
		shift := float64(quantile(offsets[a], 0.5))/(2*patchSide) - 0.5
		if abs(shift) < leastShift || 1.3*s.clutter(b, a, shift) >= s.clutter(b, a, 0) {
			continue
		}
		l.lines[a], isBetter = nil, true
		for _, line := range s.lines[a] {
			l.lines[a] = append(l.lines[a], line+shift*s.pitch[a])
		}
	}
	if !isBetter {
		return nil, false
	}
	return newSurvey(s.raster, l), true
}

// clutter sums the contrast inside the blank cells, were the lines on an axis moved by some share of a cell.
func (s *survey) clutter(b box, a axis, shift float64) (sum float32) {
	for at := range b.all() {
		if s.tile(at).Mark == nil {
			sum += s.crossing(at, a, shift+0.3) + s.crossing(at, a, shift+0.7)
		}
	}
	return sum
}
