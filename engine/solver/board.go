package solver

import (
	"fmt"

	"github.com/minesweeper/minesweeper/engine"
)

// A fact is what is known of a cell.
type fact uint8

const (
	offBoard fact = iota
	undecided
	mined
	safe // proved, but still covered
	opened
)

// A board is what is known of a position. Assignment copies it, which is how
// the solver tries a supposition.
type board struct {
	facts  [gridSpots]fact
	need   [gridSpots]int8  // of a number: its mines that are not yet found
	around [gridSpots]patch // of a number: its undecided neighbours

	undecided spotSet
	safe      spotSet
	numbers   spotSet // those that still have something to say
	unchecked spotSet // numbers that changed since they were tried alone
	unpaired  spotSet // numbers that changed since they were tried in pairs

	minesLeft   int  // among the undecided cells
	ignoreTotal bool // reason from the numbers alone
}

func (b *board) cover(spec engine.Spec) {
	*b = board{minesLeft: spec.Mines}
	for row := range spec.Rows {
		start := spotOf(engine.Cell{Row: row})
		for s := start; s < start+spot(spec.Columns); s++ {
			b.facts[s] = undecided
		}
		b.undecided.setRow(row+margin, 1<<spec.Columns-1)
	}
}

// load takes in what a view shows, and deduces nothing.
func (b *board) load(v engine.View) error {
	if err := v.Validate(); err != nil && v.Mines != noTotal {
		return err
	}
	if len(v.Tiles) != v.Cells() {
		return fmt.Errorf("a %v view has %d tiles, not %d", v.Spec, len(v.Tiles), v.Cells())
	}
	*b = board{minesLeft: v.Mines, ignoreTotal: v.Mines == noTotal}
	for row := range v.Rows {
		start := spotOf(engine.Cell{Row: row})
		for column, tile := range v.Tiles[row*v.Columns:][:v.Columns] {
			switch s := start + spot(column); {
			case tile.IsOpen():
				b.facts[s], b.need[s] = opened, int8(tile)
			case tile == engine.Covered, tile == engine.Flagged:
				b.facts[s] = undecided
				b.undecided.add(s)
			case tile == engine.Mine, tile == engine.Exploded:
				b.facts[s] = mined
				b.minesLeft--
			case tile == engine.WrongFlag:
				b.facts[s] = safe
				b.safe.add(s)
			default:
				return fmt.Errorf("%v holds the unknown tile %d", s.cell(), tile)
			}
		}
	}
	for row := range v.Rows {
		start := spotOf(engine.Cell{Row: row})
		for s := start; s < start+spot(v.Columns); s++ {
			if b.facts[s] == opened {
				b.open(s, b.need[s])
			}
		}
	}
	return nil
}

// open records the number shown by a cell that is known to be safe.
func (b *board) open(s spot, number int8) {
	var around patch
	for i, step := range &steps {
		switch b.facts[s+step] {
		case undecided:
			around |= stepPatches[i]
		case mined:
			number--
		}
	}
	b.facts[s], b.need[s], b.around[s] = opened, number, around
	b.safe.remove(s)
	if around != 0 || number != 0 {
		b.numbers.add(s)
		b.unchecked.add(s)
	}
}

// decide settles an undecided cell as mined or safe.
func (b *board) decide(s spot, f fact) {
	b.facts[s] = f
	b.undecided.remove(s)
	var found int8
	if f == mined {
		found = 1
		b.minesLeft--
	} else {
		b.safe.add(s)
	}
	for i, step := range &steps {
		if n := s + step; b.around[n] != 0 {
			b.around[n] &^= stepPatches[7-i]
			b.need[n] -= found
			b.unchecked.add(n)
		}
	}
}

func (b *board) decideAll(centre spot, cells patch, f fact) {
	for s := range cells.spots(centre) {
		b.decide(s, f)
	}
}

// keepOnly forgets every number but the given ones.
func (b *board) keepOnly(numbers []spot) {
	var kept spotSet
	for _, s := range numbers {
		kept.add(s)
	}
	for s := range b.numbers.all() {
		if !kept.has(s) {
			b.around[s], b.need[s] = 0, 0
		}
	}
	b.numbers, b.unchecked, b.unpaired = kept, kept, spotSet{}
}

// isSolved reports whether the undecided cells are all mines or all safe, which leaves nothing to work out.
func (b *board) isSolved() bool { return b.minesLeft == 0 || b.minesLeft == b.undecided.size() }

// touching counts the neighbours of s of which f is known.
func (b *board) touching(s spot, f fact) int {
	count := 0
	for _, step := range &steps {
		if b.facts[s+step] == f {
			count++
		}
	}
	return count
}
