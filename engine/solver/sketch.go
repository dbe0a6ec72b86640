package solver

import (
	"iter"
	"math/bits"

	"github.com/minesweeper/minesweeper/engine"
)

// A square holds cells of a puzzle, a bit for each. Every row has a spare bit, so that a shift cannot wrap round.
type square uint32

const (
	puzzleSide          = 5
	squareStride        = puzzleSide + 1
	wholeSquare  square = 0b011111_011111_011111_011111_011111
)

func squareOf(c engine.Cell) square { return 1 << (c.Row*squareStride + c.Column) }

func (s square) size() int { return bits.OnesCount32(uint32(s)) }

func (s square) lowest() square { return s & -s }

// grown adds each cell's neighbours.
func (s square) grown() square {
	s = (s<<1 | s | s>>1) & wholeSquare
	return (s<<squareStride | s | s>>squareStride) & wholeSquare
}

func (s square) spots() iter.Seq[spot] {
	return func(yield func(spot) bool) {
		for i := range ones(uint32(s)) {
			if !yield(spotOf(engine.Cell{Column: i % squareStride, Row: i / squareStride})) {
				return
			}
		}
	}
}

// A sketch plays a puzzle just as gradeOn does, several times as fast. Dealing
// one puzzle grades thousands, and a board so small fits in a machine word.
type sketch struct {
	mines, open, covered square
	// around holds the covered neighbours of each number that has any.
	around  [puzzleSide * puzzleSide]square
	numbers int
}

// A crux is what a sketch finds at a position with no obvious move.
type crux struct {
	depth   Depth
	safe    square
	byCount bool // the numbers alone prove no cell safe
}

// openCells opens safe cells, and goes on while one number at a time proves more.
func (k *sketch) openCells(cells square) {
	for cells != 0 {
		k.open, k.covered = k.open|cells&^k.mines, k.covered&^cells
		mixed := (k.covered & k.mines).grown() & (k.covered &^ k.mines).grown()
		cells = (k.open &^ mixed).grown() & k.covered
	}
}

func (k *sketch) isSolved() bool { return k.covered&k.mines == 0 || k.covered&^k.mines == 0 }

// crux calls a position Stuck where it is only barely deep.
func (k *sketch) crux() crux {
	k.numbers = 0
	for rest := k.open & k.covered.grown(); rest != 0; rest &= rest - 1 {
		k.around[k.numbers] = rest.lowest().grown() & k.covered
		k.numbers++
	}
	undecided := k.afterPairs()
	found := crux{depth: Shallow, safe: k.covered &^ undecided &^ k.mines}
	if found.safe != 0 {
		return found
	}
	found = crux{depth: Stuck, byCount: true}
	if undecided&k.mines == 0 {
		return found
	}
	known := k.covered &^ undecided
	for doubted := undecided &^ k.mines; doubted != 0; {
		cell := doubted.lowest()
		if other, fits := k.layout(known|cell, undecided&^cell&^found.safe, cell, true); fits {
			doubted &^= other
			continue
		}
		found.depth, found.safe, doubted = Deep, found.safe|cell, doubted&^cell
		if found.byCount {
			_, found.byCount = k.layout(known|cell, undecided&^cell, cell, false)
		}
	}
	return found
}

// afterPairs gives the cells that two numbers at a time leave undecided. It knows the mines, and so need not count
// them: two numbers settle the cells that they do not share if one's are all mines, and the other's are all safe.
func (k *sketch) afterPairs() square {
	around, undecided := k.around[:k.numbers], k.covered
	for before := square(0); undecided != before; {
		before = undecided
		for i, a := range around {
			a &= undecided
			if a&k.mines == 0 || a&^k.mines == 0 {
				undecided &^= a
				continue
			}
			for _, b := range around[:i] {
				differing := (a ^ b) & undecided
				if mines := differing & k.mines; a&b&undecided != 0 && (mines == differing&a || mines == differing&b) {
					undecided &^= differing
				}
			}
		}
	}
	return undecided
}

// layout looks for a way to add mines among the free cells that fits the numbers, and the total too if it is counted.
// It works outwards from the cells that it has tried, since a clash is likeliest there. Where
// the numbers leave a mine over, it gives every cell that could take it.
func (k *sketch) layout(laid, free, tried square, counted bool) (square, bool) {
	var choice, apart square
	var least, gaps int // among the cells of numbers that lie apart
	for before := ^free; free != before; {
		before, choice, apart, least, gaps = free, 0, 0, 0, 0
		for _, around := range k.around[:k.numbers] {
			cells, need := around&free, (around&k.mines).size()-(around&laid).size()
			switch room := cells.size(); {
			case need < 0 || need > room:
				return 0, false
			case need == 0:
				free, tried = free&^cells, tried|cells
			case need == room:
				laid, free, tried = laid|cells, free&^cells, tried|cells
			default:
				if choice == 0 || around&tried != 0 {
					choice = cells
				}
				if cells&apart == 0 {
					apart, least, gaps = apart|cells, least+need, gaps+room-need
				}
			}
		}
	}
	left := (k.covered & k.mines).size() - laid.size()
	switch {
	case counted && (left < least || left > free.size()-gaps):
		return 0, false
	case choice == 0 && left > 0:
		return laid | free, true
	case choice == 0:
		return laid, true
	}
	// Trying the cells that are truly safe first lets one layout cast doubt on many of them.
	cell := choice.lowest()
	if safe := choice &^ k.mines; safe != 0 {
		cell = safe.lowest()
	}
	if found, fits := k.layout(laid|cell, free&^cell, tried|cell, counted); fits {
		return found, true
	}
	return k.layout(laid, free&^cell, tried|cell, counted)
}
