package solver_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

func subset(some, all []engine.Cell) bool {
	return !slices.ContainsFunc(some, func(c engine.Cell) bool { return !slices.Contains(all, c) })
}

func isFlagged(tile engine.Tile) bool { return tile == engine.Flagged }

func isShownMine(tile engine.Tile) bool { return tile == engine.Mine }

func knowing(v engine.View, mines []engine.Cell) argument {
	a := argument{view: v, known: make([]bool, v.Cells())}
	for _, c := range mines {
		a.known[v.Index(c)] = true
	}
	return a
}

// faultIn checks a deduction against the sentence that Step promises for it,
// using only what it cites. provedMines are all that it may take as known.
func faultIn(step solver.Step, v engine.View, provedMines []engine.Cell) string {
	a, flags := knowing(v, step.Known).from(step.Numbers...), cellsWhere(v, isFlagged)
	onFlag := func(c engine.Cell) bool { return slices.Contains(flags, c) }
	safe, mines := a.proves()
	if step.Reason == solver.MineCount {
		safe, mines = a.provesWithTotal()
	}
	var around [][]engine.Cell
	var needs []int
	for _, number := range step.Numbers {
		cells, need := a.unknownAround(number)
		around, needs = append(around, cells), append(needs, need)
	}
	switch {
	case len(step.Safe)+len(step.Mines) == 0 || slices.ContainsFunc(step.Mines, onFlag):
		return "it gives nothing new to do"
	case !subset(step.Known, append(cellsWhere(v, isShownMine), flags...)) || !subset(step.Known, provedMines):
		return "it relies on a mine that is not both flagged and proved"
	case !subset(step.Safe, safe) || !subset(step.Mines, mines):
		return "its conclusion does not follow"
	case !slices.Equal(step.Needs, needs):
		return "it miscounts what the numbers need"
	case step.WrongFlag != slices.ContainsFunc(step.Safe, onFlag):
		return "it misreports a wrong flag"
	case step.Reason == solver.MineCount && step.MinesLeft != v.Mines-len(step.Known):
		return "it miscounts the mines left"
	case step.Reason == solver.MineCount && step.MinesLeft-len(step.UncountedFlags) != v.Mines-v.Flags()-v.Count(engine.Mine):
		return "it disagrees with the mine counter"
	case step.Reason != solver.MineCount && min(len(step.Numbers), 3) != int(step.Reason-solver.OneNumber)+1:
		return "it cites the wrong count of numbers"
	case step.Reason == solver.TwoNumbers:
		return faultInPair(step, around[0], around[1])
	}
	return ""
}

func faultInPair(step solver.Step, first, second []engine.Cell) string {
	without := func(cells, others []engine.Cell) []engine.Cell {
		return slices.DeleteFunc(slices.Clone(cells), func(c engine.Cell) bool { return slices.Contains(others, c) })
	}
	onlyFirst, onlySecond := without(first, second), without(second, first)
	switch {
	case !slices.Equal(step.Shared, without(first, onlyFirst)):
		return "it names the wrong shared cells"
	case len(step.Mines) == 0 && (len(onlyFirst) > 0 || step.Needs[0] != step.Needs[1] || !slices.Equal(step.Safe, onlySecond)):
		return "the first number does not satisfy the second"
	case len(step.Mines) > 0 && (step.Needs[1]-step.Needs[0] != len(onlySecond) || !slices.Equal(step.Mines, onlySecond) || !slices.Equal(step.Safe, onlyFirst)):
		return "the second number does not overflow the first"
	}
	return ""
}

// easierStep looks for a deduction of a simpler kind than reason.
func easierStep(reason solver.Reason, a argument) []engine.Cell {
	a = a.everyNumber()
	var simpler [][]engine.Cell
	for _, number := range a.numbers {
		if reason == solver.TwoNumbers {
			simpler = append(simpler, []engine.Cell{number})
		} else if reason > solver.TwoNumbers {
			for _, other := range within(2, number, a.numbers) {
				simpler = append(simpler, slices.Compact([]engine.Cell{number, other}))
			}
		}
	}
	if reason == solver.MineCount {
		simpler = append(simpler, a.numbers)
	}
	for _, numbers := range simpler {
		if safe, mines := a.from(numbers...).proves(); len(safe)+len(mines) > 0 {
			return numbers
		}
	}
	return nil
}

func TestHintsAloneWinGuessFreeBoards(t *testing.T) {
	reasons := map[solver.Reason]int{}
	for spec, games := range map[engine.Spec]int{
		engine.Mini.Spec(): 100, engine.Beginner.Spec(): 50, engine.Intermediate.Spec(): 20, engine.Expert.Spec(): 25,
		specOf(8, 8, 16): 100, specOf(16, 16, 90): 5, specOf(30, 24, 180): 2,
	} {
		for seed := range games {
			r := seeded(seed)
			first := anyCell(r, spec)
			layout, err := solver.Deal(t.Context(), r, spec, first, 0)
			must(t, err)
			g := begin(t, layout, first)
			for g.Status() == engine.Playing {
				v := g.View()
				step, err := solver.Hint(v)
				must(t, err)
				flags := cellsWhere(v, isFlagged) // each was proved by an earlier step
				if fault := faultIn(step, v, flags); fault != "" {
					t.Fatalf("seed %d: %s: %+v in\n%s", seed, fault, step, v.Text(""))
				}
				if step.Reason > solver.OneNumber && step.Pattern != solver.OneTwoOne && step.Pattern != solver.OneTwoTwoOne {
					if numbers := easierStep(step.Reason, knowing(v, flags)); numbers != nil {
						t.Fatalf("seed %d: %v is easier than %+v in\n%s", seed, numbers, step, v.Text(""))
					}
				}
				reasons[step.Reason]++
				play(t, g, engine.Flag, step.Mines...)
				play(t, g, engine.Open, step.Safe...)
			}
			if g.Status() != engine.Won {
				t.Fatalf("seed %d: lost\n%s", seed, g.View().Text(""))
			}
		}
	}
	for reason := solver.OneNumber; reason <= solver.MineCount; reason++ {
		if reasons[reason] < 5 {
			t.Errorf("reason %d came up only %d times", reason, reasons[reason])
		}
	}
}

func TestHintsHoldWhateverIsFlagged(t *testing.T) {
	wrongFlags, guesses := 0, 0
	for seed := range 2000 {
		v := smallPosition(seeded(seed))
		if v.Opened() == 0 || v.Opened() == v.Cells()-v.Mines {
			continue
		}
		step, err := solver.Hint(v)
		must(t, err)
		layouts := allLayouts(v)
		var mines []engine.Cell
		anySafe, anyWrongFlag := false, false
		for _, c := range cellsWhere(v, isCovered) {
			switch riskOf(v.Index(c), layouts) {
			case 0:
				anySafe, anyWrongFlag = true, anyWrongFlag || isFlagged(v.At(c))
			case 1:
				mines = append(mines, c)
			}
		}
		var fault string
		switch {
		case step.WrongFlag != anyWrongFlag:
			fault = "a wrong flag must come first"
		case step.Reason != solver.NoSafeMove:
			fault = faultIn(step, v, mines)
		case anySafe || !near(step.Guess.Risk, riskOf(v.Index(step.Guess.Cell), layouts)):
			fault = "the guess is needless or its risk is wrong"
		default:
			guesses++
		}
		if fault != "" {
			t.Fatalf("seed %d: %s: %+v in\n%s", seed, fault, step, v.Text(""))
		}
		if anyWrongFlag {
			wrongFlags++
		}
	}
	if wrongFlags < 100 || guesses < 100 {
		t.Errorf("tried only %d wrong flags and %d guesses", wrongFlags, guesses)
	}
}

func TestHint(t *testing.T) {
	for _, test := range []struct {
		rule, picture string
		reason        solver.Reason
		want          string
	}{
		{"the first cell is free", "4x4/3 .... .... .... ....", solver.FirstMove, "[]: safe [B2], mines []"},
		{"a mine is flagged before it is relied on", "4x2/2 11.. 1...", solver.OneNumber, "[A1]: safe [], mines [B2]"},
		{"a proved flag is relied on", "4x2/2 11.. 1F..", solver.OneNumber, "[B1]: safe [C1 C2], mines []"},
		{"an unproved flag is not relied on", "4x2/2 1F.. ....", solver.NoSafeMove, "[]: safe [], mines []"},
		{"one number satisfies another", "4x2/2 11.. ....", solver.TwoNumbers, "[A1 B1]: safe [C1 C2], mines []"},
		{"a wrong flag comes before an easier step", "7x2/2 11F...0 .......", solver.TwoNumbers, "[A1 B1]: safe [C1 C2], mines []"},
		{"a shown mine is relied on", "4x2/2 11.. 1*..", solver.OneNumber, "[B1]: safe [C1 C2], mines []"},
		{"the last mine is beside the number", "3x2/1 1.. ...", solver.MineCount, "[A1]: safe [C1 C2], mines []"},
	} {
		step, err := solver.Hint(drawn(t, test.picture))
		if got := fmt.Sprintf("%v: safe %v, mines %v", step.Numbers, step.Safe, step.Mines); err != nil || step.Reason != test.reason || got != test.want {
			t.Errorf("%s: got reason %d, %s, %v", test.rule, step.Reason, got, err)
		}
	}
}

func TestNoHintOnceTheGameIsOver(t *testing.T) {
	for _, picture := range []string{"2x2/1 11 1F", "2x2/1 1X ..", "2x2/1 1* !."} {
		if _, err := solver.Hint(drawn(t, picture)); !errors.Is(err, engine.ErrGameOver) {
			t.Errorf("%s gave %v", picture, err)
		}
	}
}
