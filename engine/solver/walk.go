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
)

// A walker holds a few numbers, with their undecided cells as bits.
type walker struct {
	cells   []spot
	clues   []walkClue
	counted bool // the total of mines may be used
	// minesLeft lie among the undecided cells of the whole board.
	minesLeft, undecided int
}

type walkClue struct {
	at    spot
	cells mineSet
	need  int
}

// walkTo looks for a short walk that refutes the opposite of what target is.
func walkTo(b *board, target spot, truth fact) (*Walk, bool) {
	w := newWalker(b, target)
	if truth == safe {
		w.decide(0, 1)
	} else {
		w.decide(1, 0)
	}
	if !w.follow(nil) {
		return nil, false
	}
	for i := len(w.clues) - 1; i >= 0; i-- {
		fewer := w
		fewer.clues = slices.Delete(slices.Clone(w.clues), i, i+1)
		if fewer.follow(nil) {
			w = fewer
		}
	}
	walk := &Walk{Cell: target.cell()}
	w.follow(walk)
	return walk, len(walk.Links) <= longestWalk
}

// newWalker gives the target the lowest bit.
func newWalker(b *board, target spot) walker {
	w := walker{cells: []spot{target}, counted: !b.ignoreTotal, minesLeft: b.minesLeft, undecided: b.undecided.size()}
	for _, s := range b.numbersByDistance(target) {
		if len(w.clues) == walkNumbers || len(w.cells)+len(steps) > endgameCells {
			break
		}
		clue := walkClue{at: s, need: int(b.need[s])}
		for cell := range b.around[s].spots(s) {
			if !slices.Contains(w.cells, cell) {
				w.cells = append(w.cells, cell)
			}
			clue.cells |= 1 << slices.Index(w.cells, cell)
		}
		if clue.cells != 0 {
			w.clues = append(w.clues, clue)
		}
	}
	return w
}

func (b *board) numbersByDistance(from spot) []spot {
	return slices.SortedStableFunc(b.numbers.all(), func(x, y spot) int { return from.distance(x) - from.distance(y) })
}

func (w *walker) decide(clear, mines mineSet) {
	for i := range w.clues {
		w.clues[i].need -= (w.clues[i].cells & mines).size()
		w.clues[i].cells &^= clear | mines
	}
	w.minesLeft -= mines.size()
	w.undecided -= (clear | mines).size()
}

// follow reports whether the numbers lead to a clash. It writes the way there into walk, unless that is nil.
func (w walker) follow(walk *Walk) bool {
	w.clues = slices.Clone(w.clues)
	for {
		if clash, found := w.clash(); found {
			if walk != nil {
				walk.Clash = clash
			}
			return true
		}
		numbers, clear, mines := w.nextLink()
		if clear|mines == 0 {
			return false
		}
		if walk != nil {
			walk.Links = append(walk.Links, Link{w.numbersOf(numbers), w.cellsOf(clear), w.cellsOf(mines)})
		}
		w.decide(clear, mines)
	}
}

// nextLink gives the numbers of a deduction as bits, and what they prove.
func (w *walker) nextLink() (numbers uint, clear, mines mineSet) {
	for i, c := range w.clues {
		if c.cells != 0 && c.need == 0 {
			return 1 << i, c.cells, 0
		} else if c.cells != 0 && c.need == c.cells.size() {
			return 1 << i, 0, c.cells
		}
	}
	for i, a := range w.clues {
		for j, b := range w.clues {
			if own := a.cells &^ b.cells; a.cells&b.cells != 0 && a.cells != b.cells && a.need-b.need == own.size() {
				return 1<<i | 1<<j, b.cells &^ a.cells, own
			}
		}
	}
	return 0, 0, 0
}

func (w *walker) clash() (Clash, bool) {
	for i, c := range w.clues {
		if c.need < 0 {
			return Clash{Kind: TooManyMines, Numbers: w.numbersOf(1 << i)}, true
		} else if c.need > c.cells.size() {
			return Clash{Kind: TooFewCells, Numbers: w.numbersOf(1 << i)}, true
		}
	}
	for _, a := range w.clues {
		for _, b := range w.clues {
			if a.need-b.need > (a.cells &^ b.cells).size() {
				return Clash{Kind: Outnumbered, Numbers: []engine.Cell{a.at.cell(), b.at.cell()}}, true
			}
		}
	}
	if !w.counted {
		return Clash{}, false
	}
	if numbers, mines := w.heaviest(0, 0, func(c walkClue) int { return c.need }); mines > w.minesLeft {
		return Clash{NeedsMore, w.numbersOf(numbers), mines, w.minesLeft}, true
	}
	if numbers, gaps := w.heaviest(0, 0, func(c walkClue) int { return c.cells.size() - c.need }); w.undecided-gaps < w.minesLeft {
		return Clash{RoomForFewer, w.numbersOf(numbers), w.undecided - gaps, w.minesLeft}, true
	}
	return Clash{}, false
}

// heaviest picks the numbers, from the given one on, that share no cell and weigh the most.
func (w *walker) heaviest(from int, taken mineSet, weight func(walkClue) int) (numbers uint, total int) {
	for i := from; i < len(w.clues); i++ {
		c := w.clues[i]
		if c.cells&taken != 0 || weight(c) == 0 {
			continue
		}
		if others, rest := w.heaviest(i+1, taken|c.cells, weight); rest+weight(c) > total {
			numbers, total = others|1<<i, rest+weight(c)
		}
	}
	return numbers, total
}

func (w *walker) numbersOf(bits uint) []engine.Cell {
	var set spotSet
	for i, c := range w.clues {
		if bits>>i&1 != 0 {
			set.add(c.at)
		}
	}
	return cellsOf(set.all())
}

func (w *walker) cellsOf(bits mineSet) []engine.Cell {
	var set spotSet
	for i, s := range w.cells {
		if bits>>i&1 != 0 {
			set.add(s)
		}
	}
	return cellsOf(set.all())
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
