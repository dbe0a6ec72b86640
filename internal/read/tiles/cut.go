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
	const fainter, plain = 3, 12
	outer, isCropLikely := s.stubs(b, side, from, to), s.room(b, side) < 1
	for i, contrast := range s.stubs(b, side, from-1, to-1) {
		if contrast >= faintestSeam {
			if inner++; outer[i] >= max(faintestSeam, contrast/fainter) || isCropLikely && outer[i] >= plain {
				repeated++
			}
		}
	}
	return inner, repeated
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
	case s.isWhole(side.axis, b.beyond(side).from[side.axis]) && s.showsTopsOfMarks(b, side) && s.isHalfHidden(b.grown(side), side):
		return true
	}
	return s.runsOn(b, side, stubStart, stubEnd) || s.pitch[side.axis] >= showsASliver && s.runsOn(b, side, stubStart/2, stubStart)
}

// showsTopsOfMarks reports whether several cells beyond a side have ink where a digit would begin.
func (s *survey) showsTopsOfMarks(b box, side side) bool {
	const ink = 30
	along, inked := side.axis.other(), 0
	for _, line := range s.lines[along][b.from[along]:b.to[along]] {
		if s.contrastOver(along, line+s.pitch[along]/2, s.depth(b, side, 0.2), s.depth(b, side, 0.3)) > ink {
			inked++
		}
	}
	return inked >= leastStubs && inked < b.length(along) // a ruler has a label for every cell
}

// hasThinFrame reports whether the few pixels beyond a side are in a colour with which no cell of the box begins.
func (s *survey) hasThinFrame(b box, side side) bool {
	const leastPixels, unlike = 2.5, 30
	pixel := 1 / s.pitch[side.axis]
	isFrame := func(share float64) bool {
		known := slices.Concat(s.colours(b, side, share-pixel), s.colours(b, side, share), s.colours(b, side, share+pixel))
		return !slices.ContainsFunc(s.colours(b.beyond(side), side, share), func(c Colour) bool {
			return slices.ContainsFunc(known, func(other Colour) bool { return c.Distance(other) < unlike })
		})
	}
	room := s.room(b, side)
	return room >= leastPixels*pixel && isFrame(1.75*pixel) && isFrame(room-pixel/2)
}

// isHalfHidden reports whether the cells along a side end early, in another colour and with no lines, as they do under a toolbar.
func (s *survey) isHalfHidden(b box, side side) bool {
	last := b.shrunk(side).beyond(side)
	starts, usualEnds, changed := s.colours(last, side, 0.15), s.colours(last, side, -0.15), 0
	for i, end := range s.colours(last, side, 0.85) {
		if end.Distance(starts[i]) > sameFace && end.Distance(usualEnds[i]) > sameFace {
			changed++
		}
	}
	if 4*changed < 3*len(starts) {
		return false
	}
	return mean(s.stubs(b, side, -0.2, -0.12)) < faintestSeam+mean(s.stubs(b, side, -1.2, -1.12))/4
}

// colours gives each cell's colour at some share of the way through it, going towards a side.
func (s *survey) colours(b box, side side, share float64) (colours []Colour) {
	a, along := side.axis, side.axis.other()
	for at := range b.all() {
		depth, from := s.lines[a][at[a]+max(-side.outward, 0)]+share*float64(side.outward)*s.pitch[a], s.lines[along][at[along]]
		colours = append(colours, s.meanAt(a, int(depth), from+0.3*s.pitch[along], from+0.7*s.pitch[along]))
	}
	return colours
}
