package solver

import "slices"

// forcedGuess finds two cells that share at most one mine, and that no number
// can ever tell apart. Waiting cannot make them safer, and what they show may
// spare another guess if they are risked now.
func (g *guesser) forcedGuess() (spot, bool) {
	for number := range g.numbers.all() {
		if g.need[number] != 1 {
			continue
		}
		cells := slices.Collect(g.around[number].spots(number))
		for i, a := range cells {
			for _, b := range cells[:i] {
				if !g.canTellApart(a, b) && !g.canTellApart(b, a) {
					return g.betterOf(a, b), true
				}
			}
		}
	}
	return 0, false
}

// canTellApart reports whether any number, open or yet to be, touches s but not other.
func (b *board) canTellApart(s, other spot) bool {
	for _, step := range &steps {
		if n := s + step; b.facts[n] != offBoard && b.facts[n] != mined && !n.isNear(other) {
			return true
		}
	}
	return false
}

func (g *guesser) betterOf(a, b spot) spot {
	scoreA, errA := g.score(a, 0)
	scoreB, errB := g.score(b, scoreA)
	if errA == nil && errB == nil && scoreB > scoreA {
		a, b, scoreA = b, a, scoreB
	}
	if g.isFlagged(a) && !g.isFlagged(b) && g.matches(b, a, scoreA) {
		return b
	}
	return a
}
