package solver_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// reader finds what some numbers prove by trying every way to fill the cells around them.
type reader struct {
	view        engine.View
	around      []bitmap
	safe, mines bitmap
}

func newReader(v engine.View) *reader {
	return &reader{view: v, around: neighbourhoods(v.Size), safe: openCells(v)}
}

// read reports whether the numbers can be satisfied at all.
func (r *reader) read(numbers ...int) bool {
	var unknown, everMined, everSafe bitmap
	for _, n := range numbers {
		unknown |= r.around[n] &^ r.safe &^ r.mines
	}
	fits := false
	for laid := unknown; ; laid = (laid - 1) & unknown {
		if !slices.ContainsFunc(numbers, func(n int) bool { return (r.around[n] & (laid | r.mines)).count() != int(r.view.Tiles[n]) }) {
			fits, everMined, everSafe = true, everMined|laid, everSafe|unknown&^laid
		}
		if laid == 0 {
			break
		}
	}
	r.safe, r.mines = r.safe|unknown&^everMined, r.mines|unknown&^everSafe
	return fits
}

// nextByBruteForce is solver.NextCells, straight from the definitions.
func nextByBruteForce(v engine.View) (safe bitmap, depth solver.Depth) {
	open, all := openCells(v), bitmap(1)<<v.Cells()-1
	for _, depth := range []solver.Depth{solver.Obvious, solver.Shallow} {
		r := newReader(v)
		for before := ^bitmap(0); before != r.safe|r.mines; {
			before = r.safe | r.mines
			for a := range v.Tiles {
				for b := a; b < len(v.Tiles); b++ {
					if open.has(a) && open.has(b) && (a == b || depth == solver.Shallow && r.around[a]&r.around[b]&^open != 0) {
						r.read(a, b)
					}
				}
			}
		}
		if depth == solver.Obvious && r.mines.count() == v.Mines {
			r.safe = all &^ r.mines
		}
		if r.safe != open {
			return r.safe &^ open, depth
		}
	}
	safe = all &^ open
	for _, layout := range allLayouts(v) {
		safe &^= layout
	}
	if safe == 0 {
		return 0, solver.Stuck
	}
	return safe, solver.Deep
}

func bitsOf(size engine.Size, cells []engine.Cell) (b bitmap) {
	for _, c := range cells {
		b |= 1 << size.Index(c)
	}
	return b
}

// gradeByBruteForce also compares NextCells at each position, and gives each crux to atCrux.
func gradeByBruteForce(t *testing.T, layout engine.Layout, given []engine.Cell, atCrux func(engine.View)) (grade solver.Grade, cleared bool) {
	spec := layout.Spec()
	for open := bitsOf(spec.Size, given); open.count() < spec.Cells()-spec.Mines; {
		v := showing(layout, func(c engine.Cell) bool { return open.has(spec.Index(c)) })
		safe, depth := nextByBruteForce(v)
		if got, gotDepth, err := solver.NextCells(v); err != nil || gotDepth != depth || bitsOf(spec.Size, got) != safe {
			t.Fatalf("got %v at depth %d, %v; want %b at depth %d, in\n%s", got, gotDepth, err, safe, depth, v.Text(""))
		}
		switch depth {
		case solver.Stuck:
			return grade, false
		case solver.Deep:
			grade.Deep++
		}
		if depth != solver.Obvious {
			grade.Cruxes++
			atCrux(v)
		}
		open |= safe
	}
	return grade, true
}

func TestGradesMatchBruteForce(t *testing.T) {
	t.Parallel()
	deep := 0
	for seed := range 400 {
		r := seeded(seed)
		spec := specOf(4+r.IntN(2), 4+r.IntN(2), 3+r.IntN(4))
		first := anyCell(r, spec)
		layout := engine.Deal(r, spec, first)
		want, cleared := gradeByBruteForce(t, layout, []engine.Cell{first}, func(engine.View) {})
		if got, err := solver.GradeOf(layout, first); cleared != (err == nil) || cleared && got != want {
			t.Fatalf("seed %d: got %+v, %v; want %+v, cleared %v", seed, got, err, want, cleared)
		}
		deep += want.Deep
	}
	if deep < 20 {
		t.Errorf("only %d deep cruxes were met", deep)
	}
}

// checkWalk follows a walk, and tests each of its sentences.
func checkWalk(t *testing.T, v engine.View, step solver.Step) {
	t.Helper()
	r, walk := newReader(v), step.Walk
	r.mines = bitsOf(v.Size, append([]engine.Cell{walk.Cell}, step.Known...))
	places := func(cells []engine.Cell) (list []int) {
		for _, c := range cells {
			list = append(list, v.Index(c))
		}
		return list
	}
	for _, link := range walk.Links {
		proved, safe, mines := *r, bitsOf(v.Size, link.Safe), bitsOf(v.Size, link.Mines)
		if !proved.read(places(link.Numbers)...) || safe&^proved.safe != 0 || mines&^proved.mines != 0 {
			t.Fatalf("%+v does not follow from a mine at %v, in\n%s", link, walk.Cell, v.Text(""))
		}
		r.safe, r.mines = r.safe|safe, r.mines|mines
	}
	clash, unknown, needed := walk.Clash, (bitmap(1)<<v.Cells()-1)&^r.safe&^r.mines, 0
	for _, n := range places(clash.Numbers) {
		needed += int(v.Tiles[n]) - (r.around[n] & r.mines).count()
		unknown &^= r.around[n]
	}
	left := v.Mines - r.mines.count()
	holds := map[solver.ClashKind]bool{
		solver.NeedsMore:    clash.Left == left && clash.Placed == needed && needed > left,
		solver.RoomForFewer: clash.Left == left && clash.Placed == needed+unknown.count() && clash.Placed < left,
	}[clash.Kind]
	if clash.Kind < solver.NeedsMore {
		holds = !r.read(places(clash.Numbers)...)
	}
	if !holds {
		t.Fatalf("%+v is no clash after a mine at %v, in\n%s", clash, walk.Cell, v.Text(""))
	}
}

func TestPuzzlesHaveTheirGradeAndProofsThatCanBeFollowed(t *testing.T) {
	t.Parallel()
	cruxes, byCount := 0, 0
	for rating := solver.LowestRating; rating <= solver.HighestRating; rating += 40 {
		p, err := solver.DealPuzzle(t.Context(), seeded(rating), solver.GradeFor(rating))
		must(t, err)
		var patterns []solver.Pattern
		got, cleared := gradeByBruteForce(t, p.Layout, p.Open, func(v engine.View) {
			_, obvious := solver.ObviousCells(v)
			for _, mine := range obvious {
				v.Tiles[v.Index(mine)] = engine.Flagged
			}
			step, err := solver.ProveSafe(v)
			must(t, err)
			if step.Inferences == nil {
				t.Fatalf("no proof is told forwards in\n%s", v.Text(""))
			}
			patterns = append(patterns, step.Pattern)
			if cruxes++; step.Reason == solver.MineCount {
				byCount++
			}
		})
		if !slices.Equal(patterns, p.Patterns) {
			t.Errorf("for %d came the patterns %v, which play as %v", rating, p.Patterns, patterns)
		}
		mines := p.Layout.Spec().Mines
		if !cleared || got != p.Grade || max(p.Rating()-rating, rating-p.Rating()) > 75 || mines < 6 || mines > 10 {
			t.Errorf("for %d came %+v with %d mines, which plays as %+v", rating, p.Grade, mines, got)
		}
	}
	if 4*byCount > cruxes {
		t.Errorf("%d of %d cruxes turn on the count of mines", byCount, cruxes)
	}
	if low, high := solver.GradeFor(800), solver.GradeFor(2400); low.Deep != 0 || high.Deep < 3 {
		t.Errorf("the range runs from %+v to %+v", low, high)
	}
}

func TestSupposeGivesALayoutThatFits(t *testing.T) {
	t.Parallel()
	for seed := range 150 {
		v := smallPosition(seeded(seed))
		layouts := allLayouts(v)
		for _, c := range cellsWhere(v, isCovered) {
			mines, err := solver.Suppose(v, c)
			laid := bitsOf(v.Size, mines)
			if possible := riskOf(v.Index(c), layouts) > 0; possible != (err == nil) || possible && (!slices.Contains(layouts, laid) || !laid.has(v.Index(c))) {
				t.Fatalf("seed %d: a mine at %v gave %v, %v, in\n%s", seed, c, mines, err, v.Text(""))
			}
		}
	}
}

func TestEveryLevelHasAHardBoardFromAnyCell(t *testing.T) {
	t.Parallel()
	want := map[engine.Level]solver.Grade{
		engine.Mini: {Cruxes: 2, Deep: 1}, engine.Beginner: {Cruxes: 3, Deep: 1}, engine.Intermediate: {Cruxes: 4, Deep: 1}, engine.Expert: {Cruxes: 8, Deep: 2},
	}
	for level, least := range want {
		spec := level.Spec()
		for seed := range 25 {
			first := spec.CellAt(seed * (spec.Cells() - 1) / 24)
			layout, err := solver.DealGraded(t.Context(), seeded(seed), spec, first, level.Least3BV(), solver.HardGrade(spec))
			must(t, err)
			got, err := solver.GradeOf(layout, first)
			if err != nil || !got.AtLeast(least) || layout.At(first) != 0 || layout.ThreeBV() < level.Least3BV() {
				t.Errorf("%s from %v: %+v, %v", level, first, got, err)
			}
		}
	}
	spec := specOf(4, 4, 1)
	if _, err := solver.DealGraded(t.Context(), seeded(1), spec, engine.Cell{}, 0, solver.HardGrade(spec)); !errors.Is(err, solver.ErrNoBoard) {
		t.Errorf("a board with one mine gave %v", err)
	}
}
