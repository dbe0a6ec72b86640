package solver

import "slices"

const (
	// longestChain and mostCounted are the most numbers that a person can be asked to hold in mind at once.
	longestChain, mostCounted = 5, 5
	// inferBudget bounds the search for one proof to some milliseconds.
	inferBudget = 1 << 17
)

// A finder looks in an excerpt for the easiest inference that settles a wanted cell.
type finder struct {
	*excerpt
	wanted mineSet
	work   int // what is left of inferBudget

	shares []portion // of the inference that is being built
	best   inference
	found  bool
}

// A rule offers a finder each inference of one kind.
type rule func(*finder)

// The rules that each depth of reasoning may use, easiest first.
var (
	shallowRules  = []rule{(*finder).singles, (*finder).pairsAndLines}
	deepRules     = append(slices.Clip(shallowRules), (*finder).splits, (*finder).chains)
	countingRules = append(slices.Clip(deepRules), (*finder).counts)
)

// find tries the rules in order, until one settles a wanted cell.
func (f *finder) find(e *excerpt, rules []rule, wanted mineSet) (inference, bool) {
	f.excerpt, f.wanted, f.found = e, wanted, false
	for _, apply := range rules {
		if apply(f); f.found {
			return f.best, true
		}
	}
	return inference{}, false
}

// offer completes the inference that is being built, and keeps it if it is the easiest so far.
func (f *finder) offer(form Form, hub int, clear, mines mineSet) {
	if (clear|mines)&f.wanted == 0 {
		return
	}
	offered := inference{form: form, hub: hub, shares: f.shares, safe: clear, mines: mines}
	offered.pattern = f.name(offered)
	if !f.found || f.ease(offered).compare(f.ease(f.best)) < 0 {
		offered.shares = slices.Clone(f.shares)
		f.best, f.found = offered, true
	}
}

// ease ranks an inference: one that opens a cell, then by pattern, then the fewest and closest numbers, and the most gained.
type ease [5]int

func (a ease) compare(b ease) int { return slices.Compare(a[:], b[:]) }

func (e *excerpt) ease(found inference) ease {
	spread := 0
	for _, s := range found.shares {
		if found.hub != wholeBoard {
			spread += e.clues[s.clue].at.distance(e.clues[found.hub].at)
		}
	}
	return ease{-min(found.safe.size(), 1), found.pattern.difficulty(), len(found.shares), spread, -(found.safe | found.mines).size()}
}

func (f *finder) push(s portion) { f.shares = append(f.shares, s) }

func (f *finder) pop() { f.shares = f.shares[:len(f.shares)-1] }

// spend reports whether the search may go one step further.
func (f *finder) spend() bool {
	f.work--
	return f.work >= 0
}

func (f *finder) singles() {
	for i, c := range f.clues {
		if c.need == 0 {
			f.offer(Filled, i, c.cells, 0)
		} else if c.need == c.cells.size() {
			f.offer(Forced, i, 0, c.cells)
		}
	}
}

func (f *finder) pairsAndLines() {
	for i, a := range f.clues {
		for j, b := range f.clues {
			shared, own := a.cells&b.cells, a.cells&^b.cells
			if shared == 0 || a.cells == b.cells || a.need-b.need != own.size() {
				continue
			}
			if own == 0 {
				f.push(portion{i, shared, true, a.need})
				f.offer(Filled, j, b.cells&^shared, 0)
			} else {
				f.push(portion{j, shared, false, b.need})
				f.offer(Forced, i, b.cells&^shared, own)
			}
			f.pop()
			if a.need == 2 && b.need == 1 && a.at.distance(b.at) == 1 {
				f.line(j, a.at-b.at)
			}
		}
	}
}

// line follows a 1 through one or two 2s to another 1. Each 2 must face just three covered cells, on the same side.
func (f *finder) line(first int, along spot) {
	const mostTwos = 2
	for _, side := range [...]spot{stride / along, -stride / along} {
		f.push(portion{clue: first})
		touched, at := f.clues[first].cells, f.clues[first].at+along
		for twos := 1; twos <= mostTwos; twos++ {
			two, last := f.clueAt(at), f.clueAt(at+along)
			wall := f.bitOf(at+side-along) | f.bitOf(at+side) | f.bitOf(at+side+along)
			if two < 0 || last < 0 || f.clues[two].need != 2 || f.clues[two].cells != wall || wall.size() != 3 {
				break
			}
			f.push(portion{clue: two})
			if f.clues[last].need == 1 {
				// Each mine lies two cells along from the 1 that cannot reach it.
				mines := f.bitOf(f.clues[first].at+2*along+side) | f.bitOf(at-along+side)
				f.offer(InLine, last, (touched|f.clues[last].cells)&^mines, mines)
			}
			at += along
		}
		f.shares = f.shares[:0]
	}
}

// clueAt gives the place of the number at s, or -1.
func (e *excerpt) clueAt(s spot) int {
	return slices.IndexFunc(e.clues, func(c reading) bool { return c.at == s })
}

func (f *finder) splits() {
	for i, c := range f.clues {
		if c.cells != 0 {
			f.fill(i, 0, 2, 0, c.need)
			f.force(i, 0, 2, 0, c.cells.size()-c.need)
		}
	}
}

func (f *finder) counts() {
	f.fill(wholeBoard, 0, mostCounted, 0, f.minesLeft)
	f.force(wholeBoard, 0, mostCounted, 0, f.undecided-f.minesLeft)
}

// fill adds up to room shares, from the given clue on, until they hold the mines that the hub still lacks.
func (f *finder) fill(hub, from, room int, taken mineSet, lacking int) {
	cells := f.subject(hub).cells
	if lacking == 0 {
		f.offer(Filled, hub, cells&^taken, f.outside(cells))
		return
	}
	for i := from; i < len(f.clues) && room > 0; i++ {
		c := f.clues[i]
		least := c.need - (c.cells &^ cells).size()
		if i != hub && least > 0 && c.cells&taken == 0 && f.spend() {
			f.push(portion{i, c.cells & cells, true, least})
			f.fill(hub, i+1, room-1, taken|c.cells&cells, lacking-least)
			f.pop()
		}
	}
}

// force adds up to room shares, from the given clue on, until the hub has no cell to spare.
func (f *finder) force(hub, from, room int, taken mineSet, spare int) {
	cells := f.subject(hub).cells
	if spare == 0 {
		f.offer(Forced, hub, f.outside(cells)|f.sharedTwice(), cells&^taken)
		return
	}
	for i := from; i < len(f.clues) && room > 0; i++ {
		c := f.clues[i]
		lost := (c.cells & cells &^ taken).size() - c.need
		if i != hub && lost > 0 && f.spend() {
			f.push(portion{i, c.cells & cells, false, c.need})
			f.force(hub, i+1, room-1, taken|c.cells&cells, spare-lost)
			f.pop()
		}
	}
}

// outside gives the cells of the shares' numbers that are not among the given ones.
func (f *finder) outside(cells mineSet) (others mineSet) {
	for _, s := range f.shares {
		others |= f.clues[s.clue].cells &^ cells
	}
	return others
}

func (f *finder) sharedTwice() (twice mineSet) {
	var once mineSet
	for _, s := range f.shares {
		twice |= once & s.cells
		once |= s.cells
	}
	return twice
}

func (f *finder) chains() {
	for i, c := range f.clues {
		f.passOn(portion{i, c.cells, true, c.need}, 1<<i)
		f.passOn(portion{i, c.cells, false, c.need}, 1<<i)
	}
}

// passOn hands what one number knows to each next number, which then knows the opposite bound on its other cells.
func (f *finder) passOn(known portion, used clueSet) {
	for i, next := range f.clues {
		if used>>i&1 != 0 || known.cells&next.cells == 0 {
			continue
		}
		passed := known
		passed.cells &= next.cells
		if known.atLeast {
			passed.mines -= (known.cells &^ next.cells).size()
		}
		rest := portion{i, next.cells &^ passed.cells, !known.atLeast, next.need - passed.mines}
		if !passed.saysAnything() || !rest.saysAnything() || !f.spend() {
			continue
		}
		f.push(passed)
		switch {
		case !rest.atLeast && rest.mines == 0:
			f.offerChain(i, rest.cells, 0)
		case rest.atLeast && rest.mines == rest.cells.size():
			f.offerChain(i, 0, rest.cells)
		case len(f.shares)+1 < longestChain:
			f.passOn(rest, used|1<<i)
		}
		f.pop()
	}
}

// offerChain leaves two numbers to the rule for pairs.
func (f *finder) offerChain(last int, clear, mines mineSet) {
	if len(f.shares) > 1 {
		f.offer(PassedOn, last, clear, mines)
	}
}

func (s portion) saysAnything() bool {
	if s.atLeast {
		return s.mines > 0
	}
	return s.mines < s.cells.size()
}
