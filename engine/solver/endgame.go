package solver

import (
	"cmp"
	"math/bits"
	"slices"
)

const (
	// endgameLayouts is the most layouts worth searching. More wins no more games.
	endgameLayouts = 1000
	// endgameBudget bounds the search, in layouts looked at.
	endgameBudget = 400_000
)

// A mineSet is a layout of the endgame's cells, one to a bit.
type mineSet uint64

const endgameCells = 64

// An endgame finds the play that wins the most layouts, by trying them all.
type endgame struct {
	spots      []spot
	neighbours [endgameCells]mineSet
	solved     map[uint64]int // wins, by the fingerprint of a set of layouts
	budget     int
}

// searchEndgame gives the best guess on a counted board, if it has few enough
// layouts to search.
func (g *guesser) searchEndgame() (spot, bool) {
	b, c := g.board, g.odds
	if c.layouts > endgameLayouts || b.undecided.size() > endgameCells {
		return 0, false
	}
	e := endgame{spots: slices.Collect(b.undecided.all()), solved: map[uint64]int{}, budget: endgameBudget}
	for i, s := range e.spots {
		e.neighbours[i] = e.setOf(slices.DeleteFunc(slices.Clone(e.spots), func(n spot) bool { return n == s || !s.isNear(n) }))
	}
	layouts := e.layouts(b, c)
	best, wins := e.bestGuess(layouts)
	if e.budget <= 0 {
		return 0, false
	}
	return g.unflaggedEqual(e.spots[best], func(s spot) bool {
		cell, _ := slices.BinarySearch(e.spots, s)
		return e.winsAfter(cell, layouts, wins-1) >= wins
	}), true
}

func (e *endgame) setOf(spots []spot) mineSet {
	var set mineSet
	for _, s := range spots {
		i, _ := slices.BinarySearch(e.spots, s)
		set |= 1 << i
	}
	return set
}

// layouts lists every layout, by walking the paths of c's graph that can finish.
func (e *endgame) layouts(b *board, c *counter) []mineSet {
	all := make([]mineSet, 0, int(c.layouts))
	interior := e.setOf(slices.Collect(c.interior.all()))
	groups := make([]mineSet, len(c.stages))
	for i, st := range c.stages {
		g := &c.groups[st.group]
		groups[i] = e.setOf(g.cells[:g.size])
	}
	var walk func(stage int, at int32, laid mineSet)
	walk = func(stage int, at int32, laid mineSet) {
		n, used := &c.nodes[at], laid.size()
		if c.after[int(n.counts)+used-int(n.least)] == 0 {
			return
		}
		if stage == len(groups) {
			choose(interior, b.minesLeft-used, laid, func(layout mineSet) { all = append(all, layout) })
			return
		}
		for _, next := range c.edges[n.firstEdge:] {
			if next.from != at {
				break
			}
			choose(groups[stage], int(next.mines), laid, func(more mineSet) { walk(stage+1, next.to, more) })
		}
	}
	walk(0, 0, 0)
	return all
}

func (set mineSet) size() int { return bits.OnesCount64(uint64(set)) }

// choose visits each way of adding count mines from cells to laid.
func choose(cells mineSet, count int, laid mineSet, visit func(mineSet)) {
	if count == 0 {
		visit(laid)
		return
	}
	for cells.size() >= count {
		lowest := cells & -cells
		cells &^= lowest
		choose(cells, count-1, laid|lowest, visit)
	}
}

// wins counts the layouts that perfect play wins.
func (e *endgame) wins(layouts []mineSet) int {
	if len(layouts) == 1 {
		return 1
	}
	if e.budget -= len(layouts); e.budget <= 0 {
		return 0
	}
	var sometimes mineSet
	var fingerprint uint64
	for _, layout := range layouts {
		sometimes |= layout
		mixed := scramble(uint64(layout))
		mixed = scramble(mixed ^ mixed>>32)
		fingerprint += mixed ^ mixed>>29
	}
	wins, found := e.solved[fingerprint]
	if found {
		return wins
	}
	if cell, found := e.safeCellThatInforms(layouts, sometimes); found {
		wins = e.winsAfter(cell, layouts, 0)
	} else {
		_, wins = e.bestGuess(layouts)
	}
	e.solved[fingerprint] = wins
	return wins
}

// safeCellThatInforms finds a cell that is safe in every layout and tells some of them apart.
func (e *endgame) safeCellThatInforms(layouts []mineSet, sometimesMined mineSet) (int, bool) {
	for cell := range e.spots {
		if sometimesMined>>cell&1 == 0 && e.informs(cell, layouts) {
			return cell, true
		}
	}
	return 0, false
}

// informs reports whether cell can show more than one number.
func (e *endgame) informs(cell int, layouts []mineSet) bool {
	first := -1
	for _, layout := range layouts {
		if layout>>cell&1 != 0 {
			continue
		}
		if number := (layout & e.neighbours[cell]).size(); first < 0 {
			first = number
		} else if number != first {
			return true
		}
	}
	return false
}

// bestGuess gives the cell that wins the most layouts, and how many. Where no
// cell informs, one layout is won whichever is opened.
func (e *endgame) bestGuess(layouts []mineSet) (best, wins int) {
	var mined [endgameCells]int
	for _, layout := range layouts {
		for rest := uint64(layout); rest != 0; rest &= rest - 1 {
			mined[bits.TrailingZeros64(rest)&63]++
		}
	}
	cells := make([]int, 0, endgameCells)
	for cell := range e.spots {
		if mined[cell] > 0 && mined[cell] < len(layouts) {
			cells = append(cells, cell)
		}
	}
	slices.SortStableFunc(cells, func(a, b int) int { return cmp.Compare(mined[a], mined[b]) })
	best, wins = cells[0], 1
	for _, cell := range cells {
		if len(layouts)-mined[cell] <= wins || e.budget <= 0 {
			break
		}
		if !e.informs(cell, layouts) {
			continue
		}
		if won := e.winsAfter(cell, layouts, wins); won > wins {
			best, wins = cell, won
		}
	}
	return best, wins
}

// winsAfter counts the layouts won by opening cell. It stops short once it
// cannot exceed toBeat.
func (e *endgame) winsAfter(cell int, layouts []mineSet, toBeat int) int {
	e.budget -= len(layouts)
	var ends [10]int
	for _, layout := range layouts {
		if layout>>cell&1 == 0 {
			ends[(layout&e.neighbours[cell]).size()+1]++
		}
	}
	for number := 1; number < len(ends); number++ {
		ends[number] += ends[number-1]
	}
	byNumber := make([]mineSet, ends[len(ends)-1])
	for _, layout := range layouts {
		if layout>>cell&1 == 0 {
			number := (layout & e.neighbours[cell]).size()
			byNumber[ends[number]] = layout
			ends[number]++
		}
	}
	wins, start := 0, 0
	for _, end := range ends {
		if wins+len(byNumber)-start <= toBeat {
			break
		}
		if end > start {
			wins += e.wins(byNumber[start:end])
		}
		start = end
	}
	return wins
}
