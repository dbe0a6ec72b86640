package solver

import "slices"

// Pattern is the players' name for the shape of a proof. Its text is stored, so it never changes.
// It is empty for a proof that one number at a time gives.
type Pattern string

// The patterns. A number's need is what it shows, less the mines that are known.
const (
	OneOne       Pattern = "1-1"       // two numbers need the same, and all of one's cells touch the other
	OneTwo       Pattern = "1-2"       // a number needs as many more than another as it has cells of its own
	OneTwoOne    Pattern = "1-2-1"     // those needs, in a line along covered cells
	OneTwoTwoOne Pattern = "1-2-2-1"   // likewise
	Reduction    Pattern = "reduction" // a 1-1 or 1-2, once known mines are taken off
	Hole         Pattern = "hole"      // a 1-1 whose second number sits in the covered wall, and frees three cells or more
	Corner       Pattern = "corner"    // three numbers round the corner of a covered block
	Split        Pattern = "split"     // one number's cells are shared out between two others, elsewhere than at a corner
	Chain        Pattern = "chain"     // three or more numbers, each passing on what it knows
	Count        Pattern = "count"     // the mines that are left decide it
)

// Patterns lists the patterns in the order in which they are taught.
func Patterns() []Pattern {
	return []Pattern{OneOne, OneTwo, OneTwoOne, OneTwoTwoOne, Reduction, Hole, Corner, Split, Chain, Count}
}

// IsKnown reports whether p is one of Patterns.
func (p Pattern) IsKnown() bool { return slices.Contains(Patterns(), p) }

// IsDeep reports whether two numbers at a time do not crack the pattern.
func (p Pattern) IsDeep() bool { return p == Corner || p == Split || p == Chain || p == Count }

// easiestFirst decides which proof is told where there are several. A line comes
// before the pairs that it is made of, since it is the more specific name.
var easiestFirst = []Pattern{"", OneTwoTwoOne, OneTwoOne, OneOne, OneTwo, Hole, Reduction, Corner, Split, Chain, Count}

func (p Pattern) difficulty() int { return slices.Index(easiestFirst, p) }

// name gives an inference the most specific name that fits it.
func (e *excerpt) name(found inference) Pattern {
	switch {
	case found.hub == wholeBoard:
		return Count
	case len(found.shares) == 0:
		return ""
	case found.form == InLine && len(found.shares) == 2:
		return OneTwoOne
	case found.form == InLine:
		return OneTwoTwoOne
	case len(found.shares) == 1:
		return e.namePair(found)
	case len(found.shares) == 2 && e.isCorner(found):
		return Corner
	case found.form == PassedOn:
		return Chain
	}
	return Split
}

const leastFreedByAHole = 3

func (e *excerpt) namePair(found inference) Pattern {
	first, second := e.clues[found.shares[0].clue], e.clues[found.hub]
	switch {
	case first.isObvious() || second.isObvious():
		return ""
	case found.form == Filled && found.safe.size() >= leastFreedByAHole && e.isInWall(second):
		return Hole
	case first.known+second.known > 0:
		return Reduction
	case found.form == Filled:
		return OneOne
	}
	return OneTwo
}

// isInWall reports whether a number has covered cells on two opposite sides.
func (e *excerpt) isInWall(c reading) bool {
	isBetween := func(step spot) bool { return e.bitOf(c.at-step) != 0 && e.bitOf(c.at+step) != 0 }
	return isBetween(1) || isBetween(stride)
}

// isCorner reports whether three numbers form an L, with a covered cell in its bend or at its point.
func (e *excerpt) isCorner(found inference) bool {
	three := [...]spot{e.clues[found.hub].at, e.clues[found.shares[0].clue].at, e.clues[found.shares[1].clue].at}
	for i, bend := range three {
		one, other := three[(i+1)%3], three[(i+2)%3]
		if bend.distance(one) == 1 && bend.distance(other) == 1 && one.distance(other) == 2 {
			diagonal := one + other - 2*bend
			return e.bitOf(bend+diagonal)|e.bitOf(bend-diagonal) != 0
		}
	}
	return false
}
