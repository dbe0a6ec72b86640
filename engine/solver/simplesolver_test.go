package solver_test

import (
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

// This file is a second solver that shares nothing with the real one. It takes
// some numbers, and tries every way to satisfy them.

// An argument is what a deduction may rely on.
type argument struct {
	view    engine.View
	known   []bool // mines, by index
	numbers []engine.Cell
}

func (a argument) unknownAround(number engine.Cell) (cells []engine.Cell, need int) {
	need = int(a.view.At(number))
	for n := range a.view.Neighbours(number) {
		if a.known[a.view.Index(n)] {
			need--
		} else if isCovered(a.view.At(n)) {
			cells = append(cells, n)
		}
	}
	return cells, need
}

func (a argument) from(numbers ...engine.Cell) argument {
	a.numbers = numbers
	return a
}

// everyNumber cites each number that touches an unknown cell.
func (a argument) everyNumber() argument {
	a.numbers = slices.DeleteFunc(cellsWhere(a.view, engine.Tile.IsOpen), func(c engine.Cell) bool {
		cells, _ := a.unknownAround(c)
		return len(cells) == 0
	})
	return a
}

func within(reach int, centre engine.Cell, cells []engine.Cell) []engine.Cell {
	return slices.DeleteFunc(slices.Clone(cells), func(c engine.Cell) bool {
		return max(c.Column-centre.Column, centre.Column-c.Column, c.Row-centre.Row, centre.Row-c.Row) > reach
	})
}

const canBeSafe, canBeMine = 1, 2

// An island is cells that share no number with any others.
type island struct {
	cells []engine.Cell
	can   map[int][]int // for each total of mines that fits, what each cell can be
}

func (a argument) islands() []island {
	var all []island
	left := slices.Clone(a.numbers)
	for len(left) > 0 {
		var cells []engine.Cell
		numbers := []engine.Cell{left[0]}
		left = left[1:]
		for i := 0; i < len(numbers); i++ {
			around, _ := a.unknownAround(numbers[i])
			for _, c := range around {
				if !slices.Contains(cells, c) {
					linked := within(1, c, left)
					cells, numbers = append(cells, c), append(numbers, linked...)
					left = slices.DeleteFunc(left, func(n engine.Cell) bool { return slices.Contains(linked, n) })
				}
			}
		}
		all = append(all, a.from(numbers...).tryAll(cells))
	}
	return all
}

func (a argument) tryAll(cells []engine.Cell) island {
	type tally struct{ need, room int }
	touching := make([][]*tally, len(cells))
	for _, number := range a.numbers {
		around, need := a.unknownAround(number)
		shared := &tally{need, len(around)}
		for _, c := range around {
			i := slices.Index(cells, c)
			touching[i] = append(touching[i], shared)
		}
	}
	found, tried := island{cells, map[int][]int{}}, make([]int, len(cells))
	var try func(i, mines int)
	try = func(i, mines int) {
		if i == len(cells) {
			if found.can[mines] == nil {
				found.can[mines] = make([]int, len(cells))
			}
			for j, kind := range tried {
				found.can[mines][j] |= kind
			}
			return
		}
		for mine, kind := range []int{canBeSafe, canBeMine} {
			fits := true
			for _, n := range touching[i] {
				n.need, n.room = n.need-mine, n.room-1
				fits = fits && n.need >= 0 && n.need <= n.room
			}
			if tried[i] = kind; fits {
				try(i+1, mines+mine)
			}
			for _, n := range touching[i] {
				n.need, n.room = n.need+mine, n.room+1
			}
		}
	}
	try(0, 0)
	return found
}

// proves gives what the numbers alone settle.
func (a argument) proves() (safe, mines []engine.Cell) { return certainties(a.islands()) }

// provesWithTotal gives what the numbers and the total of mines settle.
func (a argument) provesWithTotal() (safe, mines []engine.Cell) {
	islands, minesLeft := a.islands(), a.view.Mines-a.view.Count(engine.Mine)
	for _, c := range cellsWhere(a.view, isCovered) {
		if a.known[a.view.Index(c)] {
			minesLeft--
		} else if len(within(1, c, a.numbers)) == 0 {
			islands = append(islands, a.from().tryAll([]engine.Cell{c}))
		}
	}
	for i, this := range islands {
		// Every total between the least and the most of the lone cells can be reached.
		elsewhere, lone := map[int]bool{0: true}, 0
		for j, other := range islands {
			if j != i && len(other.cells) == 1 && len(other.can) == 2 {
				lone++
			} else if j != i {
				elsewhere = sums(elsewhere, other)
			}
		}
		for here := range this.can {
			fits := false
			for sum := range elsewhere {
				fits = fits || here+sum <= minesLeft && minesLeft <= here+sum+lone
			}
			if !fits {
				delete(this.can, here)
			}
		}
	}
	return certainties(islands)
}

func sums(totals map[int]bool, more island) map[int]bool {
	all := map[int]bool{}
	for a := range totals {
		for b := range more.can {
			all[a+b] = true
		}
	}
	return all
}

func certainties(islands []island) (safe, mines []engine.Cell) {
	for _, this := range islands {
		for i, c := range this.cells {
			can := 0
			for _, kinds := range this.can {
				can |= kinds[i]
			}
			switch can {
			case canBeSafe:
				safe = append(safe, c)
			case canBeMine:
				mines = append(mines, c)
			}
		}
	}
	return safe, mines
}

// nextDeductions widens the argument until it proves something.
func (a argument) nextDeductions() (safe, mines []engine.Cell) {
	a = a.everyNumber()
	for _, number := range a.numbers {
		if cells, need := a.unknownAround(number); need == 0 {
			safe = append(safe, cells...)
		} else if need == len(cells) {
			mines = append(mines, cells...)
		}
	}
	for reach := 1; reach <= 4 && len(safe)+len(mines) == 0; reach *= 2 {
		for _, number := range a.numbers {
			moreSafe, moreMines := a.from(within(reach, number, a.numbers)...).proves()
			safe, mines = append(safe, moreSafe...), append(mines, moreMines...)
		}
	}
	if len(safe)+len(mines) == 0 {
		return a.provesWithTotal()
	}
	return safe, mines
}

// playByLogic plays until the game ends or needs a guess.
func playByLogic(t *testing.T, g *engine.Game) {
	known := make([]bool, g.View().Cells())
	for g.Status() == engine.Playing {
		v := g.View()
		safe, mines := argument{view: v, known: known}.nextDeductions()
		if len(safe)+len(mines) == 0 {
			return
		}
		for _, c := range mines {
			known[v.Index(c)] = true
		}
		play(t, g, engine.Open, safe...)
	}
}

func TestSimpleSolverMatchesBruteForce(t *testing.T) {
	for seed := range 300 {
		v := smallPosition(seeded(seed))
		layouts := allLayouts(v)
		safe, mines := argument{view: v, known: make([]bool, v.Cells())}.everyNumber().provesWithTotal()
		for _, c := range cellsWhere(v, isCovered) {
			if risk := riskOf(v.Index(c), layouts); slices.Contains(safe, c) != (risk == 0) || slices.Contains(mines, c) != (risk == 1) {
				t.Fatalf("seed %d: safe %v, mines %v, but %v has risk %v in\n%s", seed, safe, mines, c, risk, v.Text(""))
			}
		}
	}
}
