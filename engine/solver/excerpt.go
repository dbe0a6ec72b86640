package solver

import (
	"iter"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
)

// An excerpt holds a few of a board's numbers, with their undecided cells as bits.
type excerpt struct {
	cells   []spot
	covered mineSet // those of cells that are still undecided
	clues   []reading
	counted bool // the total of mines may be used
	// minesLeft lie among the undecided cells of the whole board.
	minesLeft, undecided int
}

// A reading is what one of an excerpt's numbers says.
type reading struct {
	at    spot
	cells mineSet
	need  int
	known int // the mines that it touches already
}

// isObvious reports whether the number alone settles its cells.
func (c reading) isObvious() bool { return c.need == 0 || c.need == c.cells.size() }

// A clueSet holds clues of an excerpt, by their place.
type clueSet uint32

// mostClues is as many as a clueSet holds.
const mostClues = 32

const everyClue clueSet = 1<<mostClues - 1

// excerptOf takes the given cells, and then the first of the numbers for which there is room.
func excerptOf(b *board, cells []spot, numbers iter.Seq[spot], most int) excerpt {
	e := excerpt{cells: cells, counted: !b.ignoreTotal, minesLeft: b.minesLeft, undecided: b.undecided.size()}
	for s := range numbers {
		if len(e.clues) == most {
			break
		}
		c, cells := reading{at: s, need: int(b.need[s]), known: b.touching(s, mined)}, e.cells
		for cell := range b.around[s].spots(s) {
			if !slices.Contains(cells, cell) {
				cells = append(cells, cell)
			}
			c.cells |= 1 << slices.Index(cells, cell)
		}
		if c.cells != 0 && len(cells) <= endgameCells {
			e.cells, e.clues = cells, append(e.clues, c)
		}
	}
	e.covered = 1<<len(e.cells) - 1
	return e
}

// excerptNear takes the numbers nearest to an undecided cell, and gives that cell the lowest bit.
func excerptNear(b *board, target spot, most int) excerpt {
	return excerptOf(b, []spot{target}, slices.Values(b.numbersByDistance(target)), most)
}

func (b *board) numbersByDistance(from spot) []spot {
	return slices.SortedStableFunc(b.numbers.all(), func(x, y spot) int { return from.distance(x) - from.distance(y) })
}

// excerptsFor gives enough excerpts to hold each target with the numbers around it. A small board needs only one.
func excerptsFor(b *board, targets *spotSet) []excerpt {
	if b.undecided.size() <= endgameCells && b.numbers.size() <= mostClues {
		return []excerpt{excerptOf(b, slices.Collect(b.undecided.all()), b.numbers.all(), mostClues)}
	}
	var excerpts []excerpt
	haveInterior := false
	for s := range targets.all() {
		interior := b.touching(s, opened) == 0
		isServed := slices.ContainsFunc(excerpts, func(e excerpt) bool { return e.cells[0].isNear(s) && e.bitOf(s) != 0 })
		if b.undecided.has(s) && !isServed && (!interior || !haveInterior) {
			excerpts, haveInterior = append(excerpts, excerptNear(b, s, mostClues)), haveInterior || interior
		}
	}
	return excerpts
}

// keeping gives a copy in which only the given clues say anything.
func (e *excerpt) keeping(kept clueSet) excerpt {
	fewer := *e
	fewer.clues = slices.Clone(e.clues)
	for i := range fewer.clues {
		if kept>>i&1 == 0 {
			fewer.clues[i].cells, fewer.clues[i].need = 0, 0
		}
	}
	return fewer
}

func (e *excerpt) decide(clear, mines mineSet) {
	for i := range e.clues {
		c := &e.clues[i]
		found := (c.cells & mines).size()
		c.need, c.known = c.need-found, c.known+found
		c.cells &^= clear | mines
	}
	e.covered &^= clear | mines
	e.minesLeft -= mines.size()
	e.undecided -= (clear | mines).size()
}

// bitOf is zero unless the excerpt holds s, and it is undecided.
func (e *excerpt) bitOf(s spot) mineSet {
	if i := slices.Index(e.cells, s); i >= 0 {
		return 1 << i & e.covered
	}
	return 0
}

func (e *excerpt) bitsOf(set *spotSet) (bits mineSet) {
	for i, s := range e.cells {
		if set.has(s) {
			bits |= 1 << i
		}
	}
	return bits
}

func (e *excerpt) numbersOf(clues clueSet) []engine.Cell {
	var set spotSet
	for i := range ones(uint32(clues)) {
		set.add(e.clues[i].at)
	}
	return cellsOf(set.all())
}

func (e *excerpt) cellsOf(bits mineSet) []engine.Cell {
	var set spotSet
	for i, s := range e.cells {
		if bits>>i&1 != 0 {
			set.add(s)
		}
	}
	return cellsOf(set.all())
}
