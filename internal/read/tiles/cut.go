package tiles

import "slices"

// leastStubs is more lines than would meet a side by chance.
const leastStubs = 3

// room is how far the picture goes on beyond a side, in cells.
func (s *survey) room(b box, side side) float64 {
	edge := float64(s.size[side.axis] * max(side.outward, 0))
	return (edge - s.depth(b, side, 0)) / (float64(side.outward) * s.pitch[side.axis])
}

// depth is the place that lies some share of a cell beyond a side.
func (s *survey) depth(b box, side side, share float64) float64 {
	return s.lines[side.axis][b.line(side)] + share*float64(side.outward)*s.pitch[side.axis]
}

// stubs gives the contrast of each of the box's lines over a stretch beyond a side, or inside it if the shares are negative.
func (s *survey) stubs(b box, side side, from, to float64) (contrasts []float32) {
	along := side.axis.other()
	for _, at := range s.lines[along][b.from[along]+1 : b.to[along]] {
		contrasts = append(contrasts, s.contrastOver(along, at, s.depth(b, side, from), s.depth(b, side, to)))
	}
	return contrasts
}

// repeatedStubs counts the lines that show a cell further in than a stretch, and those of them that show as strongly in it.
func (s *survey) repeatedStubs(b box, side side, from, to float64) (inner, repeated int) {
	const fainter = 3
	outer := s.stubs(b, side, from, to)
	for i, contrast := range s.stubs(b, side, from-1, to-1) {
		if contrast >= faintestSeam {
			if inner++; outer[i] >= max(faintestSeam, contrast/fainter) {
				repeated++
			}
		}
	}
	return inner, repeated
}

// isHalfHidden reports whether the cells along a side end early, in another colour and with no lines, as they do under a toolbar.
func (s *survey) isHalfHidden(b box, side side) bool {
	along, changed := side.axis.other(), 0
	for _, line := range s.lines[along][b.from[along]:b.to[along]] {
		colour := func(share float64) Colour {
			return s.meanAt(side.axis, int(s.depth(b, side, share)), line+0.3*s.pitch[along], line+0.7*s.pitch[along])
		}
		if outer := colour(-0.15); outer.Distance(colour(-0.85)) > sameFace && outer.Distance(colour(-1.15)) > sameFace {
			changed++
		}
	}
	if 4*changed < 3*b.length(along) {
		return false
	}
	inner, repeated := s.repeatedStubs(b, side, -0.25, -0.15)
	return inner >= leastStubs && 4*repeated <= inner && s.runsOn(b, side, -0.85, -0.75)
}

// runsOn reports whether the lines cross a stretch beyond a side about as they do a cell further in.
func (s *survey) runsOn(b box, side side, from, to float64) bool {
	inner, repeated := s.repeatedStubs(b, side, from, to)
	return repeated >= min(leastStubs, b.length(side.axis.other())-1) && 2*repeated >= inner
}

// isCut reports whether the board may go on past a side: no frame or margin shows, or part of a cell does.
func (s *survey) isCut(b box, side side) bool {
	const plainFrame, showsADigit, stubStart, stubEnd = 0.2, 0.6, 0.14, 0.3
	const showsASliver = 20 // pixels to a cell
	switch room := s.room(b, side); {
	case room < plainFrame:
		return !s.hasThinFrame(b, side)
	case room < 1 && s.isOpenTo(b, side) && (room < showsADigit || !s.isMargin(b, side)):
		return true
	case room < 1: // a crop is likely, so less will do
		if inner, repeated := s.repeatedStubs(b, side, stubStart, room); repeated > 0 && 4*repeated >= inner {
			return true
		}
	}
	return s.runsOn(b, side, stubStart, stubEnd) || s.pitch[side.axis] >= showsASliver && s.runsOn(b, side, stubStart/2, stubStart)
}

// hasThinFrame reports whether the few pixels beyond a side are in a colour with which no cell of the box begins.
func (s *survey) hasThinFrame(b box, side side) bool {
	const leastPixels, foreign = 2.5, 30
	a, along := side.axis, side.axis.other()
	pixels := s.room(b, side) * s.pitch[a]
	if pixels < leastPixels {
		return false
	}
	start := func(at place, offset float64) Colour {
		line, from := s.lines[a][at[a]+max(-side.outward, 0)], s.lines[along][at[along]]
		return s.meanAt(a, int(line+offset*float64(side.outward)), from+0.3*s.pitch[along], from+0.7*s.pitch[along])
	}
	for _, offset := range []float64{leastPixels - 0.75, pixels - 0.5} {
		var frame []Colour
		for at := range b.beyond(side).all() {
			frame = append(frame, start(at, offset))
		}
		for at := range b.all() {
			for jitter := -1.0; jitter <= 1; jitter++ {
				c := start(at, offset+jitter)
				if slices.ContainsFunc(frame, func(f Colour) bool { return f.Distance(c) < foreign }) {
					return false
				}
			}
		}
	}
	return true
}
