package solver

import "slices"

// A swap is two sets of cells that can trade their mines: in some layouts one
// side is all mines and the other all safe, and in as many it is the reverse.
type swap [2][]spot

// witnesses gives the undecided cells outside a swap whose numbers would tell
// its sides apart. It reports false if an open number does so already.
func (b *board) witnesses(sides swap) ([]spot, bool) {
	var near, found []spot
	for _, s := range slices.Concat(sides[0], sides[1]) {
		for _, step := range &steps {
			near = append(near, s+step)
		}
	}
	for _, n := range near {
		if f := b.facts[n]; f == offBoard || f == mined || slices.Contains(found, n) ||
			slices.Contains(sides[0], n) || slices.Contains(sides[1], n) ||
			countTouching(n, sides[0]) == countTouching(n, sides[1]) {
			continue
		}
		if b.facts[n] == opened {
			return nil, false
		}
		found = append(found, n)
	}
	return found, true
}

func countTouching(s spot, others []spot) int {
	count := 0
	for _, other := range others {
		if s.distance(other) <= 2 {
			count++
		}
	}
	return count
}

// forcedGuess finds a 50/50 that nothing can ever resolve. It has to be risked
// some time, and what it shows may spare another guess if it is risked now.
func (g *guesser) forcedGuess() (spot, bool) {
	for number := range g.numbers.all() {
		if g.need[number] != 1 {
			continue
		}
		cells := slices.Collect(g.around[number].spots(number))
		for i, a := range cells {
			for _, b := range cells[:i] {
				const rounding = 1e-9
				if gap := g.odds.risk[a] - g.odds.risk[b]; gap > rounding || gap < -rounding {
					continue
				}
				sides := swap{{a}, {b}}
				if len(cells) == 2 && useChains == 1 {
					sides = g.chain(sides)
				}
				if witnesses, ok := g.witnesses(sides); ok && len(witnesses) == 0 && len(sides[0]) == len(sides[1]) {
					return g.bestOf(slices.Concat(sides[0], sides[1])), true
				}
			}
		}
	}
	return 0, false
}

// chain extends a swap along the numbers that have one mine in two cells.
func (b *board) chain(sides swap) swap {
	for grew := true; grew; {
		grew = false
		for side, cells := range sides {
			for _, s := range cells {
				for _, step := range &steps {
					if n := s + step; b.need[n] == 1 && b.around[n].size() == 2 {
						for other := range b.around[n].spots(n) {
							if other != s && !slices.Contains(sides[1-side], other) {
								sides[1-side], grew = append(sides[1-side], other), true
							}
						}
					}
				}
			}
		}
	}
	return sides
}

func (g *guesser) bestOf(spots []spot) spot {
	best, bestScore := spots[0], 0.0
	for _, s := range spots {
		if score, err := g.score(s, bestScore); err == nil && score > bestScore {
			best, bestScore = s, score
		}
	}
	return best
}

// weighCoinFlips finds the pairs of cells that become a 50/50 if their few
// witnesses all turn out to be mines. Half of those layouts are lost anyway,
// so a guess in the pair or on a witness costs less than its risk suggests.
func (g *guesser) weighCoinFlips() {
	const mostWitnesses = 2
	if coinFlipBonus == 0 {
		return
	}
	for a := range g.undecided.all() {
		for _, b := range [...]spot{a + 1, a + stride} {
			if g.facts[b] != undecided || g.odds.interior.has(a) && g.odds.interior.has(b) {
				continue
			}
			witnesses, ok := g.witnesses(swap{{a}, {b}})
			if !ok || len(witnesses) > mostWitnesses {
				continue
			}
			flip := *g.board
			flip.decide(a, safe)
			flip.decide(b, mined)
			for _, s := range witnesses {
				flip.decide(s, mined)
			}
			if g.trial.countLayouts(&flip) != nil {
				continue
			}
			for _, s := range append(witnesses, a, b) {
				g.coinFlips[s] += g.trial.layouts / g.odds.layouts
			}
		}
	}
}
