package solver_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// A shape is a step's numbers, read from the view alone.
type shape struct {
	view    engine.View
	numbers []engine.Cell
	cells   []bitmap
	needs   []int
	reduced bool
}

func shapeOf(v engine.View, known, numbers []engine.Cell) shape {
	s := shape{view: v, numbers: numbers}
	for _, number := range numbers {
		cells, need := knowing(v, known).unknownAround(number)
		s.cells, s.needs = append(s.cells, bitsOf(v.Size, cells)), append(s.needs, need)
		s.reduced = s.reduced || need != int(v.At(number))
	}
	return s
}

func (s shape) isOneOne() bool {
	return len(s.numbers) == 2 && s.needs[0] == s.needs[1] && s.cells[0]&^s.cells[1] == 0
}

func (s shape) isOneTwo() bool {
	return len(s.numbers) == 2 && s.needs[1] > s.needs[0] && s.needs[1]-s.needs[0] == (s.cells[1]&^s.cells[0]).count()
}

func (s shape) touches(number, across, down int) bool {
	c := engine.Cell{Column: s.numbers[number].Column + across, Row: s.numbers[number].Row + down}
	return s.view.Contains(c) && s.cells[number].has(s.view.Index(c))
}

func (s shape) isHole() bool {
	return s.isOneOne() && (s.cells[1]&^s.cells[0]).count() >= 3 &&
		(s.touches(1, -1, 0) && s.touches(1, 1, 0) || s.touches(1, 0, -1) && s.touches(1, 0, 1))
}

// span gives the columns and rows that the numbers take up.
func (s shape) span() (columns, rows int) {
	for _, a := range s.numbers {
		for _, b := range s.numbers {
			columns, rows = max(columns, a.Column-b.Column+1), max(rows, a.Row-b.Row+1)
		}
	}
	return columns, rows
}

func (s shape) isLine(needs ...int) bool {
	columns, rows := s.span()
	return slices.Equal(s.needs, needs) && columns*rows == len(needs) && s.cells[1].count() == 3
}

func (s shape) isBent() bool {
	columns, rows := s.span()
	return len(s.numbers) == 3 && columns == 2 && rows == 2
}

// isLinked reports whether shared cells join all the numbers up.
func (s shape) isLinked() bool {
	reached := s.cells[0]
	for range s.cells {
		for _, cells := range s.cells {
			if cells&reached != 0 {
				reached |= cells
			}
		}
	}
	return !slices.ContainsFunc(s.cells, func(cells bitmap) bool { return cells&reached == 0 })
}

// definitions say what makes each pattern, apart from the count, which is no shape.
var definitions = map[solver.Pattern]func(shape) bool{
	solver.OneOne:       func(s shape) bool { return s.isOneOne() && !s.reduced && !s.isHole() },
	solver.OneTwo:       func(s shape) bool { return s.isOneTwo() && !s.reduced },
	solver.OneTwoOne:    func(s shape) bool { return s.isLine(1, 2, 1) },
	solver.OneTwoTwoOne: func(s shape) bool { return s.isLine(1, 2, 2, 1) },
	solver.Reduction:    func(s shape) bool { return (s.isOneOne() || s.isOneTwo()) && s.reduced && !s.isHole() },
	solver.Hole:         shape.isHole,
	solver.Corner:       shape.isBent,
	solver.Split:        func(s shape) bool { return len(s.numbers) == 3 && s.isLinked() },
	solver.Chain:        func(s shape) bool { return len(s.numbers) >= 3 && s.isLinked() },
}

// faultInName checks a step's name, and what each of its inferences says.
func faultInName(v engine.View, step solver.Step) string {
	safe, mines := knowing(v, step.Known).everyNumber().proves()
	byNumbers := subset(step.Safe, safe) && subset(step.Mines, mines)
	switch {
	case byNumbers == (step.Pattern == solver.Count):
		return "it is named for the count, or else it should be"
	case step.Walk != nil && len(step.Numbers) <= 3:
		return "it supposes, with three numbers or fewer"
	case len(step.Inferences) == 1 && definitions[step.Pattern] != nil && !definitions[step.Pattern](shapeOf(v, step.Known, step.Numbers)):
		return "it does not fit its name"
	}
	return faultInInferences(v, step)
}

// faultInInferences tries each claim on every way to lay mines around the numbers that it has cited so far.
func faultInInferences(v engine.View, step solver.Step) string {
	around, mines := neighbourhoods(v.Size), bitsOf(v.Size, step.Known)
	covered := bitsOf(v.Size, cellsWhere(v, isCovered)) &^ mines
	for _, stage := range step.Inferences {
		ways, laid := []bitmap{mines}, bitmap(0)
		read := func(n solver.Number) bool {
			cells := around[v.Index(n.Cell)]
			ways = waysToLay(ways, cells&covered&^laid, func(way bitmap) bool { return (way & cells).count() == int(v.At(n.Cell)) })
			laid |= cells
			return n.Need == int(v.At(n.Cell))-(cells&mines).count()
		}
		for _, share := range stage.Shares {
			isBeyond := func(way bitmap) bool {
				held := (way & bitsOf(v.Size, share.Cells)).count()
				return share.AtLeast && held < share.Mines || !share.AtLeast && held > share.Mines
			}
			if !read(share.Number) || slices.ContainsFunc(ways, isBeyond) {
				return "a share is not true"
			}
		}
		if stage.Pattern == solver.Count {
			ways = waysToLay(ways, covered&^laid, func(way bitmap) bool { return way.count() == v.Mines })
		} else if !read(stage.Subject) {
			return "it miscounts what its subject needs"
		}
		safe, found := bitsOf(v.Size, stage.Safe), bitsOf(v.Size, stage.Mines)
		if len(ways) == 0 || slices.ContainsFunc(ways, func(way bitmap) bool { return way&safe != 0 || found&^way != 0 }) {
			return "an inference does not follow"
		}
		covered, mines = covered&^safe&^found, mines|found
	}
	return ""
}

// waysToLay adds each choice of mines among some cells to each way, and keeps those that fit.
func waysToLay(ways []bitmap, cells bitmap, fits func(bitmap) bool) (kept []bitmap) {
	for _, way := range ways {
		for choice, more := cells, true; more; choice, more = (choice-1)&cells, choice != 0 {
			if fits(way | choice) {
				kept = append(kept, way|choice)
			}
		}
	}
	return kept
}

// startOf plays what is obvious in a puzzle, as the bot does.
func startOf(p solver.Puzzle) engine.View {
	open := slices.Clone(p.Open)
	for {
		v := showing(p.Layout, func(c engine.Cell) bool { return slices.Contains(open, c) })
		safe, mines := solver.ObviousCells(v)
		if open = append(open, safe...); len(safe) > 0 {
			continue
		}
		for _, mine := range mines {
			v.Tiles[v.Index(mine)] = engine.Flagged
		}
		return v
	}
}

func TestADrillOpensOnItsPatternAndEveryNameFits(t *testing.T) {
	t.Parallel()
	walks := 0
	for _, pattern := range solver.Patterns() {
		for seed := range 25 {
			p, err := solver.DealDrill(t.Context(), seeded(seed), pattern)
			must(t, err)
			v := startOf(p)
			first, err := solver.ProveSafe(v)
			must(t, err)
			_, depth, err := solver.NextCells(v)
			must(t, err)
			if first.Pattern != pattern || p.Patterns[0] != pattern || len(first.Inferences) != 1 || (depth == solver.Deep) != pattern.IsDeep() {
				t.Fatalf("seed %d: a drill of %s opens on %+v at depth %d, in\n%s", seed, pattern, first, depth, v.Text(""))
			}
			steps := []solver.Step{first}
			for _, c := range cellsWhere(v, func(tile engine.Tile) bool { return tile == engine.Covered }) {
				if step, err := solver.Prove(v, c); err == nil {
					steps = append(steps, step)
				}
			}
			for _, step := range steps {
				if fault := faultIn(step, v, p.Layout.Mines()) + faultInName(v, step); fault != "" {
					t.Fatalf("seed %d: %s: %+v in\n%s", seed, fault, step, v.Text(""))
				}
				if step.Walk != nil && len(step.Safe) > 0 {
					checkWalk(t, v, step)
					walks++
				}
			}
		}
	}
	if walks == 0 {
		t.Error("met no walk")
	}
}

func TestNamesFitInAnyPosition(t *testing.T) {
	t.Parallel()
	met := map[solver.Pattern]bool{}
	for seed := range 3000 {
		v := smallPosition(seeded(seed))
		for _, c := range cellsWhere(v, isCovered) {
			step, err := solver.Prove(v, c)
			if err != nil {
				continue
			}
			if fault := faultInName(v, step); fault != "" {
				t.Fatalf("seed %d: %s: %+v for %v in\n%s", seed, fault, step, c, v.Text(""))
			}
			met[step.Pattern] = true
		}
	}
	for _, pattern := range solver.Patterns() {
		if !met[pattern] {
			t.Errorf("met no %s", pattern)
		}
	}
}

func TestAProofGetsTheMostSpecificName(t *testing.T) {
	for picture, want := range map[string]solver.Pattern{
		"4x2/2 11.. 1F..":                     "",
		"4x2/2 11.. ....":                     solver.OneOne,
		"5x5/6 .2... ..2.. ..... .122. ...1.": solver.OneTwo,
		"5x3/3 11211 ..... .....":             solver.OneTwoOne,
		"4x3/3 1221 .... ....":                solver.OneTwoTwoOne,
		"4x2/2 12*. ....":                     solver.Reduction,
		"5x4/3 .111. ..1.. ..... .....":       solver.Hole,
		"5x5/6 ..... .213. ..11. ...1. .....": solver.Corner,
		"5x5/6 .1... 1.1.. ..... 1.... ..3.1": solver.Split,
		"5x5/7 ..... 1.2.1 ...2. 3..32 .....": solver.Chain,
		"3x2/1 1.. ...":                       solver.Count,
	} {
		if step, err := solver.ProveSafe(drawn(t, picture)); err != nil || step.Pattern != want {
			t.Errorf("%s is named %q, not %q: %v", picture, step.Pattern, want, err)
		}
	}
}

func TestARatedPuzzleOpensOnAnyPatternThatItsGradeAllows(t *testing.T) {
	t.Parallel()
	for rating := solver.LowestRating; rating <= solver.HighestRating; rating += 200 {
		grade := solver.GradeFor(rating)
		for _, pattern := range append(solver.Patterns(), "2-2-2") {
			p, err := solver.DealPuzzleOn(t.Context(), seeded(rating), grade, pattern)
			if !grade.Allows(pattern) {
				if !errors.Is(err, solver.ErrNoBoard) {
					t.Errorf("%+v on %s gave %v", grade, pattern, err)
				}
				continue
			}
			must(t, err)
			got, err := solver.GradeOf(p.Layout, p.Open...)
			must(t, err)
			if first, _ := solver.ProveSafe(startOf(p)); got != grade || first.Pattern != pattern || len(p.Patterns) != grade.Cruxes {
				t.Errorf("%+v on %s plays as %+v on %s, with the patterns %v", grade, pattern, got, first.Pattern, p.Patterns)
			}
		}
	}
}

func TestTheProofNearACellIsAboutThatPart(t *testing.T) {
	v := drawn(t, "9x2/3 11.....11 .........")
	for near, want := range map[engine.Cell]engine.Cell{{Column: 0, Row: 1}: {Column: 2, Row: 1}, {Column: 8, Row: 1}: {Column: 6, Row: 1}} {
		if step, err := solver.ProveSafeNear(v, near); err != nil || !slices.Contains(step.Safe, want) {
			t.Errorf("near %v came %+v, %v", near, step, err)
		}
	}
}

// eachCrux plays a guess-free board by its proofs, with the obvious mines flagged.
func eachCrux(t *testing.T, spec engine.Spec, seed int, visit func(engine.View, solver.Step)) {
	r := seeded(seed)
	first := anyCell(r, spec)
	layout, err := solver.Deal(t.Context(), r, spec, first, 0)
	must(t, err)
	for p := (solver.Puzzle{Layout: layout, Open: []engine.Cell{first}}); ; {
		v := startOf(p)
		if v.Opened() == spec.Cells()-spec.Mines {
			return
		}
		step, err := solver.ProveSafe(v)
		must(t, err)
		visit(v, step)
		p.Open = append(cellsWhere(v, engine.Tile.IsOpen), step.Safe...)
	}
}

func TestAnAreaHoldsItsProofAndDoesNotPointAtTheAnswer(t *testing.T) {
	t.Parallel()
	cruxes, centred := 0, 0
	for seed := range 12 {
		eachCrux(t, engine.Expert.Spec(), seed, func(v engine.View, step solver.Step) {
			area := solver.ProofArea(v, step)
			inside := slices.Collect(area.All())
			holdsNumbers := subset(step.Numbers, inside) || step.Pattern == solver.Count || step.Pattern == solver.Chain
			if max(area.Columns, area.Rows) > 7 || !v.Contains(inside[0]) || !v.Contains(inside[len(inside)-1]) ||
				!holdsNumbers || !slices.ContainsFunc(step.Safe, area.Contains) || !step.Pattern.IsKnown() {
				t.Fatalf("seed %d: got %+v for %+v in\n%s", seed, area, step, v.Text(""))
			}
			if cruxes++; slices.Contains(step.Safe, area.Centre()) {
				centred++
			}
		})
	}
	if cruxes < 50 || centred > 0 {
		t.Errorf("%d of %d areas are centred on a safe cell", centred, cruxes)
	}
}
