package solver_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

func checkDealt(t *testing.T, layout engine.Layout, spec engine.Spec, first engine.Cell, least3BV int) {
	t.Helper()
	if layout.Spec() != spec || layout.ThreeBV() < least3BV {
		t.Fatalf("got %v with 3BV %d; want %v with at least %d", layout.Spec(), layout.ThreeBV(), spec, least3BV)
	}
	if hasRoom := spec.Cells()-spec.Mines > len(slices.Collect(spec.Neighbours(first))); hasRoom && layout.At(first) != 0 {
		t.Fatalf("%v has no opening at %v", spec, first)
	}
	g := begin(t, layout, first)
	if playByLogic(t, g); g.Status() != engine.Won {
		t.Fatalf("from %v, logic ends at\n%s", first, g.View().Text(""))
	}
}

func dealAndCheck(t *testing.T, seed int, spec engine.Spec, least3BV int) {
	t.Helper()
	r := seeded(seed)
	first := anyCell(r, spec)
	layout, err := solver.Deal(t.Context(), r, spec, first, least3BV)
	must(t, err)
	checkDealt(t, layout, spec, first, least3BV)
}

func TestDealtLevelsNeedNoGuess(t *testing.T) {
	for _, level := range engine.Levels() {
		for seed := range 15000 / level.Spec().Cells() {
			dealAndCheck(t, seed, level.Spec(), level.Least3BV())
		}
	}
}

func TestDealtDenseBoardsNeedNoGuess(t *testing.T) {
	for _, spec := range []engine.Spec{
		specOf(30, 16, 130), specOf(30, 24, 180), specOf(30, 16, 170), specOf(16, 16, 99),
		specOf(9, 9, 35), specOf(9, 9, 60), specOf(9, 9, 72), specOf(9, 9, 80), specOf(30, 3, 30), specOf(2, 24, 12),
	} {
		for seed := range 5 {
			dealAndCheck(t, seed, spec, 0)
		}
	}
}

func TestDealtRungsOfHarderNeedNoGuess(t *testing.T) {
	for _, level := range engine.Levels() {
		for spec := level.Spec(); spec.Rows < engine.MaxRows; {
			spec.Rows++
			spec.Mines += spec.Columns
			dealAndCheck(t, spec.Rows, spec, 0)
		}
	}
}

func TestDealMeetsAHigh3BVFloor(t *testing.T) {
	for seed := range 10 {
		dealAndCheck(t, seed, engine.Beginner.Spec(), 25)
		dealAndCheck(t, seed, specOf(9, 9, 25), 40)
	}
}

func TestDealtLevelIsUniform(t *testing.T) {
	spec, first, least3BV := engine.Mini.Spec(), engine.Cell{Column: 2, Row: 2}, engine.Mini.Least3BV()
	seen := map[bitmap]int{}
	for _, mines := range allLayouts(drawn(t, "5x5/4 ..... ..... ..0.. ..... .....")) {
		var cells []engine.Cell
		for i := range spec.Cells() {
			if mines.has(i) {
				cells = append(cells, spec.CellAt(i))
			}
		}
		layout, err := engine.NewLayout(spec.Size, cells)
		must(t, err)
		g := begin(t, layout, first)
		if playByLogic(t, g); g.Status() == engine.Won && layout.ThreeBV() >= least3BV {
			seen[mines] = 0
		}
	}
	const each = 10
	r, boards := seeded(1), len(seen)
	for range each * boards {
		layout, err := solver.Deal(t.Context(), r, spec, first, least3BV)
		must(t, err)
		var mines bitmap
		for _, c := range layout.Mines() {
			mines |= 1 << spec.Index(c)
		}
		seen[mines]++
	}
	chiSquare := 0.0
	for _, count := range seen {
		chiSquare += float64((count-each)*(count-each)) / each
	}
	if limit := float64(boards) + 4*math.Sqrt(float64(2*boards)); len(seen) != boards || boards < 500 || chiSquare > limit {
		t.Errorf("%d boards for %d guess-free ones; chi-square %.0f, limit %.0f", len(seen), boards, chiSquare, limit)
	}
}

func TestSameSeedDealsTheSameBoard(t *testing.T) {
	deal := func(seed int) []engine.Cell {
		layout, err := solver.Deal(t.Context(), seeded(seed), specOf(16, 16, 80), engine.Cell{}, 0)
		must(t, err)
		return layout.Mines()
	}
	if !slices.Equal(deal(1), deal(1)) || slices.Equal(deal(1), deal(2)) {
		t.Error("the board does not follow the seed")
	}
}

func TestDealRefuses(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, test := range map[string]struct {
		ctx      context.Context
		spec     engine.Spec
		first    engine.Cell
		least3BV int
		want     error
	}{
		"a size out of range":     {t.Context(), specOf(31, 9, 10), engine.Cell{}, 0, engine.ErrSize},
		"too many mines":          {t.Context(), specOf(9, 9, 81), engine.Cell{}, 0, engine.ErrMineCount},
		"a cell off the board":    {t.Context(), specOf(9, 9, 10), nowhere, 0, engine.ErrOffBoard},
		"a certain guess":         {t.Context(), specOf(2, 2, 1), engine.Cell{}, 0, solver.ErrNoBoard},
		"an odd mine two wide":    {t.Context(), specOf(2, 9, 3), engine.Cell{}, 0, solver.ErrNoBoard},
		"no room for an opening":  {t.Context(), specOf(9, 9, 78), engine.Cell{}, 0, solver.ErrNoBoard},
		"a floor beyond any deal": {t.Context(), specOf(30, 24, 1), engine.Cell{}, 50, solver.ErrNoBoard},
		"a cancelled context":     {cancelled, specOf(9, 9, 10), engine.Cell{}, 0, context.Canceled},
	} {
		if layout, err := solver.Deal(test.ctx, seeded(0), test.spec, test.first, test.least3BV); !errors.Is(err, test.want) || !layout.IsZero() {
			t.Errorf("%s: got %v; want %v", name, err, test.want)
		}
	}
}
