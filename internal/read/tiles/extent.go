package tiles

import "slices"

// longestSide is more than any board that is read, so that one which is too large can be told so.
const longestSide = 32

// extent grows a box from the seed for as long as the cells beside it are the board's.
func (s *survey) extent() (box, bool) {
	b := box{place{s.seed[across] - 1, s.seed[down] - 1}, place{s.seed[across] + 1, s.seed[down] + 1}}
	for _, a := range axes {
		if !s.isWhole(a, b.from[a]) || !s.isWhole(a, b.to[a]-1) {
			return box{}, false
		}
	}
	for before := (box{}); b != before; {
		before = b
		for _, side := range sides {
			if b.length(side.axis) < longestSide && s.isWhole(side.axis, b.beyond(side).from[side.axis]) && s.goesOn(b, side) {
				b = b.grown(side)
			}
		}
	}
	return b, true
}

func (s *survey) goesOn(b box, side side) bool {
	const mostly = 0.75
	next := b.beyond(side)
	if s.ruledShare(next, side.axis.other()) >= mostly {
		return true
	}
	if b.length(side.axis) > 3 && s.isHalfHidden(b, side) { // or the box would run on over the toolbar
		return false
	}
	// Some programs draw no lines between open cells, or between covered ones.
	if s.hasFamiliarMark(b, next) || s.repeatsANumber(next) || s.hasFamiliarTiles(b, side) {
		return true
	}
	return s.isOpenTo(b, side) && !s.isMargin(b, side)
}

// ruledShare is the share of the neighbours along an axis that have a line between them.
func (s *survey) ruledShare(b box, a axis) float64 {
	b.from[a]++
	ruled := 0
	for at := range b.all() {
		if s.isRuled(at, a) {
			ruled++
		}
	}
	return float64(ruled) / float64(b.length(across)*b.length(down))
}

// plainSeam is the contrast under which two cells count as having no line between them, or 0 if the box rules all its cells.
func (s *survey) plainSeam(b box) float32 {
	const oneIn, amidRipples = 20, 8 // JPEG leaves ripples round a digit
	var unruled [2]int
	markedPairs, unruledPairs := 0, 0
	for at := range b.all() {
		for _, a := range axes {
			if at[a] == b.from[a] {
				continue
			}
			if s.seam(at, a) < faintestSeam {
				unruled[a]++
			}
			if s.tile(at).Mark != nil && s.tile(at.moved(a, -1)).Mark != nil {
				if markedPairs++; s.seam(at, a) < amidRipples/2 {
					unruledPairs++
				}
			}
		}
	}
	switch {
	case unruledPairs > 2 && 5*unruledPairs > markedPairs:
		return amidRipples
	case oneIn*min(unruled[across], unruled[down]) > b.length(across)*b.length(down):
		return faintestSeam
	}
	return 0
}

// hasFamiliarMark reports whether next holds a tile that the box has too.
func (s *survey) hasFamiliarMark(b, next box) bool {
	for at := range next.all() {
		if tile := s.tile(at); tile.Mark != nil {
			for known := range b.all() {
				if other := s.tile(known); other.Mark != nil && tile.Face.Ground.Distance(other.Face.Ground) < sameFace && tile.Mark.IsLike(other.Mark) {
					return true
				}
			}
		}
	}
	return false
}

// repeatsANumber reports whether much of a line is one number, as along a wall of covered cells, and not in a ruler.
func (s *survey) repeatsANumber(line box) bool {
	const leastRepeats = 3
	var marks []*Mark
	for at := range line.all() {
		if mark := s.tile(at).Mark; mark != nil && mark.isLowNumber() {
			marks = append(marks, mark)
		}
	}
	return slices.ContainsFunc(marks, func(mark *Mark) bool {
		repeats := 0
		for _, other := range marks {
			if mark.IsLike(other) {
				repeats++
			}
		}
		return repeats >= leastRepeats && 5*repeats >= 2*line.length(across)*line.length(down)
	})
}

// sameFace is how far apart noise can put two tiles that were drawn the same.
const sameFace = 6

func (s *survey) hasFace(b box, face Face) bool {
	for at := range b.all() {
		if face.Distance(s.tile(at).Face) < sameFace {
			return true
		}
	}
	return false
}

// familiarTiles counts the cells beyond a side that have lines at both ends, and a face that the box has too.
func (s *survey) familiarTiles(b box, side side) (count int) {
	along := side.axis.other()
	for at := range b.beyond(side).all() {
		if s.tile(at).Mark == nil && s.isRuled(at, along) && s.seam(at.moved(along, 1), along) >= faintestSeam && s.hasFace(b, s.tile(at).Face) {
			count++
		}
	}
	return count
}

// hasFamiliarTiles reports whether some of the line beyond a side is the box's tiles, and the rest is one plain ground.
func (s *survey) hasFamiliarTiles(b box, side side) bool {
	if s.familiarTiles(b, side) == 0 {
		return false
	}
	var plain []Face
	for at := range b.beyond(side).all() {
		if face := s.tile(at).Face; !s.hasFace(b, face) {
			plain = append(plain, face)
		}
	}
	return !slices.ContainsFunc(plain, func(face Face) bool { return face.Ground.Distance(plain[0].Ground) > sameFace })
}

// isOpenTo reports whether some cells run on past a side with no line to end them.
func (s *survey) isOpenTo(b box, side side) bool {
	edge := b.beyond(side)
	edge.from[side.axis] = b.line(side) - 2*max(side.outward, 0) // the last two lines may be all that shows a lack of lines
	edge.to[side.axis] = edge.from[side.axis] + 2
	plain := max(s.plainSeam(b), s.plainSeam(edge))
	return slices.ContainsFunc(slices.Collect(b.beyond(side).all()), func(at place) bool {
		inner := at.moved(side.axis, -side.outward)
		isSameGround := !s.isWhole(side.axis, at[side.axis]) || s.tile(at).Face.Ground.Distance(s.tile(inner).Face.Ground) < sameFace
		at[side.axis] = b.line(side)
		return isSameGround && s.seam(at, side.axis) < plain
	})
}

// isMargin reports whether what lies beyond a side is the page: all one colour, and
// beside a blank of another. On a board, an empty cell never touches a covered one.
func (s *survey) isMargin(b box, side side) bool {
	const otherKind = 16
	next, meetsOtherKind := b.beyond(side), false
	for at := range next.all() {
		outer, inner := s.tile(at), s.tile(at.moved(side.axis, -side.outward))
		if outer.Mark == nil && outer.Face.Ground.Distance(s.tile(next.from).Face.Ground) > sameFace {
			return false
		}
		isPlain := outer.Mark == nil && inner.Mark == nil
		meetsOtherKind = meetsOtherKind || isPlain && outer.Face.Ground.Distance(inner.Face.Ground) > otherKind
	}
	return meetsOtherKind
}

// isUnclear reports whether the board seems to go on past a side, under something that hides part of it.
func (s *survey) isUnclear(b box, side side) bool {
	return s.isWhole(side.axis, b.beyond(side).from[side.axis]) && s.familiarTiles(b, side) > 0
}
