package solver_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// randomPartial opens and flags cells of a layout that goes on past the cut sides. It gives the layout too.
func randomPartial(random *rand.Rand, size engine.Size, cut solver.Sides, openShare float64) (solver.Partial, map[engine.Cell]bool) {
	p := solver.Partial{View: engine.View{Spec: engine.Spec{Size: size}}, Cut: cut}
	isMine := map[engine.Cell]bool{}
	for c := range withUnseen(p).All() {
		isMine[c] = random.IntN(4) == 0
	}
	for i := range size.Cells() {
		tile := []engine.Tile{engine.Covered, engine.Covered, engine.Flagged}[random.IntN(3)]
		if c := size.CellAt(i); !isMine[c] && random.Float64() < openShare {
			tile = minesAround(c, isMine)
		}
		p.Tiles = append(p.Tiles, tile)
	}
	return p, isMine
}

func withUnseen(p solver.Partial) engine.Area {
	one := func(side solver.Sides) int { return min(int(p.Cut&side), 1) }
	return engine.Area{
		Origin:  engine.Cell{Column: -one(solver.Left), Row: -one(solver.Top)},
		Columns: p.Columns + one(solver.Left) + one(solver.Right), Rows: p.Rows + one(solver.Top) + one(solver.Bottom),
	}
}

func squareAround(c engine.Cell) engine.Area {
	return engine.Area{Origin: engine.Cell{Column: c.Column - 1, Row: c.Row - 1}, Columns: 3, Rows: 3}
}

func minesAround(c engine.Cell, isMine map[engine.Cell]bool) (count engine.Tile) {
	for n := range squareAround(c).All() {
		if isMine[n] {
			count++
		}
	}
	return count
}

// provedByTrial tries every layout of the cells that the numbers touch, with mines on known.
func provedByTrial(p solver.Partial, numbers, known []engine.Cell) (safe, mines []engine.Cell) {
	var cells []engine.Cell
	isMine, asMine, layouts := map[engine.Cell]bool{}, map[engine.Cell]int{}, 0
	for c := range withUnseen(p).All() {
		isMine[c] = slices.Contains(known, c)
		if !isMine[c] && (!p.Contains(c) || !p.At(c).IsOpen()) && slices.ContainsFunc(numbers, squareAround(c).Contains) {
			cells = append(cells, c)
		}
	}
	var try func(rest []engine.Cell)
	try = func(rest []engine.Cell) {
		for _, n := range numbers {
			if count := minesAround(n, isMine); count > p.At(n) || count < p.At(n) && !slices.ContainsFunc(rest, squareAround(n).Contains) {
				return
			}
		}
		if len(rest) > 0 {
			for _, isMine[rest[0]] = range []bool{true, false} {
				try(rest[1:])
			}
			return
		}
		layouts++
		for _, c := range cells {
			if isMine[c] {
				asMine[c]++
			}
		}
	}
	try(cells)
	for _, c := range cells {
		if p.Contains(c) && asMine[c] == 0 {
			safe = append(safe, c)
		} else if p.Contains(c) && asMine[c] == layouts {
			mines = append(mines, c)
		}
	}
	return safe, mines
}

func wantSeenAndTrue(t *testing.T, p solver.Partial, step solver.Step, safe, mines []engine.Cell) {
	t.Helper()
	for _, stage := range step.Inferences {
		for _, share := range stage.Shares {
			touches := !slices.ContainsFunc(share.Cells, func(c engine.Cell) bool { return !p.Contains(c) || !squareAround(share.Cell).Contains(c) })
			if !touches || !slices.Contains(step.Numbers, share.Cell) {
				t.Fatalf("%+v is no part of %+v", share, step)
			}
		}
	}
	named := slices.Concat(step.Numbers, step.Known, step.Shared)
	if step.Walk != nil {
		for _, link := range step.Walk.Links {
			named = slices.Concat(named, link.Numbers, link.Safe, link.Mines)
		}
	}
	isWrong := step.Reason == solver.MineCount || len(step.Safe)+len(step.Mines) == 0 ||
		slices.ContainsFunc(named, func(c engine.Cell) bool { return !p.Contains(c) }) ||
		slices.ContainsFunc(step.Safe, func(c engine.Cell) bool { return !slices.Contains(safe, c) }) ||
		slices.ContainsFunc(step.Mines, func(c engine.Cell) bool { return !slices.Contains(mines, c) })
	if isWrong {
		t.Fatalf("%s\ncut at %v, gave %+v", p.Text(""), p.Cut.Names(), step)
	}
}

func TestAPartialPositionProvesWhatEveryLayoutShares(t *testing.T) {
	random, reasons := rand.New(rand.NewPCG(1, 2)), map[solver.Reason]int{}
	for round := range 320 {
		p, _ := randomPartial(random, engine.Size{Columns: 4, Rows: 3}, solver.Sides(round%16), 0.55)
		var numbers []engine.Cell
		for i, tile := range p.Tiles {
			if tile.IsOpen() {
				numbers = append(numbers, p.CellAt(i))
			}
		}
		safe, mines := provedByTrial(p, numbers, nil)
		if a, err := p.Analyze(); err != nil || !slices.Equal(a.Safe, safe) || !slices.Equal(a.Mines, mines) || a.Probability != nil {
			t.Fatalf("%s\ncut at %v, gave %v, %v; want %v and %v", p.Text(""), p.Cut.Names(), a, err, safe, mines)
		}
		questions := []func() (solver.Step, error){p.Hint, p.ProveSafe}
		for _, c := range safe {
			questions = append(questions, func() (solver.Step, error) { return p.Prove(c) })
		}
		for _, ask := range questions {
			step, err := ask()
			if len(safe) == 0 && errors.Is(err, solver.ErrNoProof) {
				continue
			}
			reasons[step.Reason]++
			citedSafe, citedMines := provedByTrial(p, step.Numbers, step.Known)
			wantSeenAndTrue(t, p, step, citedSafe, citedMines)
			wantSeenAndTrue(t, p, step, safe, mines)
		}
	}
	if reasons[solver.OneNumber] == 0 || reasons[solver.TwoNumbers] == 0 || reasons[solver.SeveralNumbers] == 0 {
		t.Errorf("the proofs were only %v", reasons)
	}
}

func TestTheLargestBoardMayBeCutOnEverySide(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	for round := range 32 {
		p, isMine := randomPartial(random, engine.Size{Columns: engine.MaxColumns, Rows: engine.MaxRows}, solver.Sides(round%16), 0.93)
		a, err := p.Analyze()
		if err != nil || slices.ContainsFunc(a.Safe, func(c engine.Cell) bool { return isMine[c] }) ||
			slices.ContainsFunc(a.Mines, func(c engine.Cell) bool { return !isMine[c] }) {
			t.Fatalf("round %d gave %v, %v", round, a, err)
		}
		step, err := p.Hint()
		wantSeenAndTrue(t, p, step, a.Safe, a.Mines)
		if err != nil || step.WrongFlag != (len(p.WrongFlags(a)) > 0) {
			t.Fatalf("round %d gave the hint %+v, %v", round, step, err)
		}
	}
}

func TestTheTotalCountsOnlyOnAWholeBoard(t *testing.T) {
	v, err := engine.ParsePosition("3x2/1\n1..\n...")
	if err != nil {
		t.Fatal(err)
	}
	if step, err := (solver.Partial{View: v}).ProveSafe(); err != nil || step.Reason != solver.MineCount {
		t.Errorf("the whole board gave %+v, %v", step, err)
	}
	if _, err := (solver.Partial{View: v, Cut: solver.Right}).ProveSafe(); !errors.Is(err, solver.ErrNoProof) {
		t.Errorf("the cut board gave %v", err)
	}
}

func TestAConflictOnACutBoardNamesItsOwnCells(t *testing.T) {
	v, err := engine.ParsePosition("3x3/1\n...\n.04\n...")
	if err != nil {
		t.Fatal(err)
	}
	_, err = solver.Partial{View: v, Cut: solver.Top | solver.Left}.Analyze()
	want := []engine.Cell{{Column: 1, Row: 1}, {Column: 2, Row: 1}}
	if conflict, ok := errors.AsType[*solver.ImpossibleError](err); !ok || !slices.Equal(conflict.Numbers, want) {
		t.Errorf("got %v", err)
	}
}
