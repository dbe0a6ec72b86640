package solver

import (
	"slices"

	"github.com/minesweeper/minesweeper/engine"
)

// Walk proves a cell by supposing the opposite, and following the numbers until they clash.
type Walk struct {
	Cell engine.Cell
	// Links are what would follow, in order.
	Links []Link
	Clash Clash
}

// Link is what one number, or two together, would prove under a Walk's supposition.
type Link struct{ Numbers, Safe, Mines []engine.Cell }

// Clash is where a Walk's supposition fails.
type Clash struct {
	Kind    ClashKind
	Numbers []engine.Cell
	// Placed is how many more mines the board must hold, or for RoomForFewer can hold. Left is how many are left.
	Placed, Left int
}

// ClashKind says what goes wrong.
type ClashKind uint8

// The clashes.
const (
	TooManyMines ClashKind = iota // the number touches more mines than it shows
	TooFewCells                   // the number has no room for its mines
	Outnumbered                   // the first number needs more mines than the second allows it
	NeedsMore                     // the numbers, which share no cell, need more mines than are left
	RoomForFewer                  // with the numbers, which share no cell, the board has no room for the mines that are left
)

const (
	// walkNumbers is how many of the nearest numbers a walk may draw on.
	walkNumbers = 16
	// longestWalk is the most links that a person can be asked to follow.
	longestWalk = 5
	// mostWithoutSupposing is the most numbers whose proof is never told as a walk.
	mostWithoutSupposing = 3
)

// walkTo looks for a short walk that refutes the opposite of what target is.
func walkTo(b *board, target spot, truth fact) (*Walk, bool) {
	e := excerptNear(b, target, walkNumbers)
	if truth == safe {
		e.decide(0, 1)
	} else {
		e.decide(1, 0)
	}
	if !e.follow(nil) {
		return nil, false
	}
	for i := len(e.clues) - 1; i >= 0; i-- {
		fewer := e
		fewer.clues = slices.Delete(slices.Clone(e.clues), i, i+1)
		if fewer.follow(nil) {
			e = fewer
		}
	}
	walk := &Walk{Cell: target.cell()}
	e.follow(walk)
	return walk, len(walk.Links) <= longestWalk
}

// follow reports whether the numbers lead to a clash. It writes the way there into walk, unless that is nil.
func (e *excerpt) follow(walk *Walk) bool {
	trial := e.keeping(everyClue)
	e = &trial
	for {
		if clash, found := e.clash(); found {
			if walk != nil {
				walk.Clash = clash
			}
			return true
		}
		numbers, clear, mines := e.nextLink()
		if clear|mines == 0 {
			return false
		}
		if walk != nil {
			walk.Links = append(walk.Links, Link{e.numbersOf(numbers), e.cellsOf(clear), e.cellsOf(mines)})
		}
		e.decide(clear, mines)
	}
}

// nextLink gives the numbers of a deduction as bits, and what they prove.
func (e *excerpt) nextLink() (numbers clueSet, clear, mines mineSet) {
	for i, c := range e.clues {
		if c.cells != 0 && c.need == 0 {
			return 1 << i, c.cells, 0
		} else if c.cells != 0 && c.need == c.cells.size() {
			return 1 << i, 0, c.cells
		}
	}
	for i, a := range e.clues {
		for j, b := range e.clues {
			if own := a.cells &^ b.cells; a.cells&b.cells != 0 && a.cells != b.cells && a.need-b.need == own.size() {
				return 1<<i | 1<<j, b.cells &^ a.cells, own
			}
		}
	}
	return 0, 0, 0
}

func (e *excerpt) clash() (Clash, bool) {
	for i, c := range e.clues {
		if c.need < 0 {
			return Clash{Kind: TooManyMines, Numbers: e.numbersOf(1 << i)}, true
		} else if c.need > c.cells.size() {
			return Clash{Kind: TooFewCells, Numbers: e.numbersOf(1 << i)}, true
		}
	}
	for _, a := range e.clues {
		for _, b := range e.clues {
			if a.need-b.need > (a.cells &^ b.cells).size() {
				return Clash{Kind: Outnumbered, Numbers: []engine.Cell{a.at.cell(), b.at.cell()}}, true
			}
		}
	}
	if !e.counted {
		return Clash{}, false
	}
	if numbers, mines := e.heaviest(0, 0, func(c reading) int { return c.need }); mines > e.minesLeft {
		return Clash{NeedsMore, e.numbersOf(numbers), mines, e.minesLeft}, true
	}
	if numbers, gaps := e.heaviest(0, 0, func(c reading) int { return c.cells.size() - c.need }); e.undecided-gaps < e.minesLeft {
		return Clash{RoomForFewer, e.numbersOf(numbers), e.undecided - gaps, e.minesLeft}, true
	}
	return Clash{}, false
}

// heaviest picks the numbers, from the given one on, that share no cell and weigh the most.
func (e *excerpt) heaviest(from int, taken mineSet, weight func(reading) int) (numbers clueSet, total int) {
	for i := from; i < len(e.clues); i++ {
		c := e.clues[i]
		if c.cells&taken != 0 || weight(c) == 0 {
			continue
		}
		if others, rest := e.heaviest(i+1, taken|c.cells, weight); rest+weight(c) > total {
			numbers, total = others|1<<i, rest+weight(c)
		}
	}
	return numbers, total
}

// numbers lists all that the walk cites, in reading order.
func (walk *Walk) numbers() []engine.Cell {
	var set spotSet
	for _, link := range append([]Link{{Numbers: walk.Clash.Numbers}}, walk.Links...) {
		for _, number := range link.Numbers {
			set.add(spotOf(number))
		}
	}
	return cellsOf(set.all())
}
