package solver_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

func TestProve(t *testing.T) {
	for _, test := range []struct{ rule, picture, cell, want string }{
		{"a mine from one number", "4x2/2 11.. 1...", "B2", "1 [A1]: safe [], mines [B2]"},
		{"the cell's own flag is no proof", "4x2/2 11.. 1F..", "B2", "1 [A1]: safe [], mines [B2]"},
		{"a proved flag is relied on", "4x2/2 11.. 1F..", "C2", "1 [B1]: safe [C1 C2], mines []"},
		{"a lost life's mine is relied on", "4x2/2 11.. 1*..", "C2", "1 [B1]: safe [C1 C2], mines []"},
		{"a wrong flag elsewhere is passed over", "4x2/2 11F. 1...", "B2", "1 [A1]: safe [], mines [B2]"},
		{"the total settles the cell alone", "3x2/1 1.. ...", "C2", "4 [A1]: safe [C2], mines []"},
	} {
		cell, err := engine.ParseCell(test.cell)
		must(t, err)
		step, err := solver.Prove(drawn(t, test.picture), cell)
		if got := fmt.Sprintf("%d %v: safe %v, mines %v", step.Reason, step.Numbers, step.Safe, step.Mines); err != nil || got != test.want {
			t.Errorf("%s: got %s, %v", test.rule, got, err)
		}
	}
	for picture, want := range map[string]error{
		"3x2/1 1.. ...": solver.ErrNoProof, "3x2/1 111 ...": solver.ErrNoProof, "3x2/1 1*. ...": solver.ErrNoProof,
		"3x2/1 1.. X..": engine.ErrGameOver,
	} {
		if _, err := solver.Prove(drawn(t, picture), engine.Cell{Column: 1}); !errors.Is(err, want) {
			t.Errorf("B1 of %s gave %v; want %v", picture, err, want)
		}
	}
	if _, err := solver.Prove(drawn(t, "2x2/1 1. .."), nowhere); !errors.Is(err, engine.ErrOffBoard) {
		t.Errorf("a cell off the board gave %v", err)
	}
}

func TestProofsAgreeWithEveryLayout(t *testing.T) {
	reasons, withShownMine := map[solver.Reason]int{}, 0
	for seed := range 1500 {
		r := seeded(seed)
		v := smallPosition(r)
		layouts := allLayouts(v)
		if lost := r.IntN(v.Cells()); layouts[0].has(lost) { // as after a lost life
			v.Tiles[lost] = engine.Mine
			layouts = slices.DeleteFunc(layouts, func(layout bitmap) bool { return !layout.has(lost) })
		}
		odds, err := solver.Analyze(v)
		must(t, err)
		mines := append(cellsWhere(v, isShownMine), odds.Mines...)
		for _, c := range cellsWhere(v, isCovered) {
			risk := riskOf(v.Index(c), layouts)
			step, err := solver.Prove(v, c)
			if !near(risk, odds.Probability[v.Index(c)]) || (risk > 0 && risk < 1) != errors.Is(err, solver.ErrNoProof) {
				t.Fatalf("seed %d: %v has risk %v, but got %v, %v in\n%s", seed, c, risk, odds.Probability[v.Index(c)], err, v.Text(""))
			}
			if err != nil {
				continue
			}
			if slices.Contains(step.Safe, c) != (risk == 0) || slices.Contains(step.Mines, c) != (risk == 1) {
				t.Fatalf("seed %d: %+v does not settle %v in\n%s", seed, step, c, v.Text(""))
			}
			if risk == 1 && isFlagged(v.At(c)) {
				continue // faultIn expects something new to do
			}
			if fault := faultIn(step, v, mines); fault != "" {
				t.Fatalf("seed %d: %s: %+v for %v in\n%s", seed, fault, step, c, v.Text(""))
			}
			reasons[step.Reason]++
			withShownMine += v.Count(engine.Mine)
		}
	}
	if len(reasons) != 4 || withShownMine < 100 {
		t.Errorf("met only the reasons %v, and %d shown mines", reasons, withShownMine)
	}
}

func TestGuessSaysHowItComparesWithTheSafest(t *testing.T) {
	riskier, flagged := 0, 0
	for seed := range 3000 {
		v := smallPosition(seeded(seed))
		step, err := solver.Hint(v)
		if err != nil || step.Reason != solver.NoSafeMove {
			continue
		}
		layouts, lowest := allLayouts(v), 1.0
		for _, c := range cellsWhere(v, isCovered) {
			lowest = min(lowest, riskOf(v.Index(c), layouts))
		}
		if !near(step.Safest.Risk, lowest) || !near(riskOf(v.Index(step.Safest.Cell), layouts), lowest) ||
			near(step.Guess.Risk, lowest) != (step.Merit == solver.LowestRisk) {
			t.Fatalf("seed %d: the lowest risk is %v, but got %+v in\n%s", seed, lowest, step, v.Text(""))
		}
		if step.Merit != solver.LowestRisk {
			riskier++
		}
		if !isFlagged(v.At(step.Guess.Cell)) || len(layouts) > 12 {
			continue
		}
		flagged++
		wins := func(c engine.Cell) int { return perfectWins(neighbourhoods(v.Size), layouts, openCells(v), v.Index(c)) }
		for _, c := range cellsWhere(v, isCovered) {
			if !isFlagged(v.At(c)) && wins(c) >= wins(step.Guess.Cell) {
				t.Fatalf("seed %d: %v is as good as the flagged %v in\n%s", seed, c, step.Guess.Cell, v.Text(""))
			}
		}
	}
	if riskier < 5 || flagged < 5 {
		t.Errorf("met only %d riskier guesses and %d flagged ones", riskier, flagged)
	}
}

func TestFlagOnOneOfTwoEqualCellsMovesTheGuess(t *testing.T) {
	for _, picture := range []string{
		"2x2/1 11 ..",                                         // an endgame
		"2x16/8 11 " + strings.Repeat(".. ", 15),              // two cells that nothing can tell apart
		"9x9/20 1........ " + strings.Repeat("......... ", 8), // a symmetrical opening
	} {
		v := drawn(t, picture)
		first, err := solver.BestMove(v)
		must(t, err)
		v.Tiles[v.Index(first.Cell)] = engine.Flagged
		if second, err := solver.BestMove(v); err != nil || second.Cell == first.Cell || !near(second.Risk, first.Risk) {
			t.Errorf("%v became %v, %v in\n%s", first, second, err, v.Text(""))
		}
	}
}
