package engine

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// Layout says where the mines are. It never changes once made. The zero Layout
// stands for a board that has not been dealt.
type Layout struct {
	spec  Spec
	truth []Tile // each cell's number, or Mine
}

// NewLayout puts mines on the given cells, which must be distinct and on the board.
func NewLayout(size Size, mines []Cell) (Layout, error) {
	spec := Spec{size, len(mines)}
	if err := spec.Validate(); err != nil {
		return Layout{}, err
	}
	l := Layout{spec, make([]Tile, size.Cells())}
	for _, c := range mines {
		if !size.Contains(c) {
			return Layout{}, fmt.Errorf("mine at %v: %w", c, ErrOffBoard)
		}
		if l.IsMine(c) {
			return Layout{}, fmt.Errorf("two mines at %v", c)
		}
		l.lay(c)
	}
	return l, nil
}

// Deal lays mines uniformly at random: never on first, and not beside it where
// there is room. With first off the board, any cell may hold a mine. The spec
// must be valid.
func Deal(random *rand.Rand, spec Spec, first Cell) Layout {
	var clear []Cell
	if spec.Contains(first) {
		clear = slices.AppendSeq([]Cell{first}, spec.Neighbours(first))
		if spec.Cells()-len(clear) < spec.Mines {
			clear = clear[:1]
		}
	}
	free := make([]int, 0, spec.Cells())
	for i := range spec.Cells() {
		if !slices.Contains(clear, spec.CellAt(i)) {
			free = append(free, i)
		}
	}
	l := Layout{spec, make([]Tile, spec.Cells())}
	for laid := range spec.Mines {
		pick := laid + random.IntN(len(free)-laid)
		free[laid], free[pick] = free[pick], free[laid]
		l.lay(spec.CellAt(free[laid]))
	}
	return l
}

func (l Layout) lay(c Cell) {
	l.truth[l.spec.Index(c)] = Mine
	for n := range l.spec.Neighbours(c) {
		if i := l.spec.Index(n); l.truth[i] != Mine {
			l.truth[i]++
		}
	}
}

// IsZero reports whether the layout is yet to be dealt.
func (l Layout) IsZero() bool { return l.truth == nil }

// Spec gives the layout's size and number of mines.
func (l Layout) Spec() Spec { return l.spec }

// IsMine reports whether c holds a mine.
func (l Layout) IsMine(c Cell) bool { return l.At(c) == Mine }

// At gives Mine, or the number that c shows when opened.
func (l Layout) At(c Cell) Tile { return l.truth[l.spec.Index(c)] }

// Mines lists the mines in reading order.
func (l Layout) Mines() []Cell {
	mines := make([]Cell, 0, l.spec.Mines)
	for i, tile := range l.truth {
		if tile == Mine {
			mines = append(mines, l.spec.CellAt(i))
		}
	}
	return mines
}

// ThreeBV is the fewest opens that clear the board: its openings, plus the
// numbers that touch no zero.
func (l Layout) ThreeBV() int { return l.opensNeeded(func(Cell) bool { return false }) }

// ThreeBVLeft is the part of ThreeBV that a view of this layout has yet to open.
func (l Layout) ThreeBVLeft(v View) int {
	return l.opensNeeded(func(c Cell) bool { return v.At(c).IsOpen() })
}

func (l Layout) opensNeeded(isOpen func(Cell) bool) int {
	reached := make([]bool, len(l.truth))
	var spread func(Cell) (covered bool)
	spread = func(c Cell) bool {
		reached[l.spec.Index(c)] = true
		if l.At(c) != 0 {
			return false
		}
		covered := !isOpen(c)
		for n := range l.spec.Neighbours(c) {
			if !reached[l.spec.Index(n)] && spread(n) {
				covered = true
			}
		}
		return covered
	}
	count := 0
	for i, tile := range l.truth {
		if tile == 0 && !reached[i] && spread(l.spec.CellAt(i)) {
			count++
		}
	}
	for i, tile := range l.truth {
		if tile != Mine && !reached[i] && !isOpen(l.spec.CellAt(i)) {
			count++
		}
	}
	return count
}
