package play

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
)

func (f *fixture) collection(p match.Player) match.Collection {
	career, err := f.Career(p)
	must(f.t, err)
	return career.Patterns
}

func (f *fixture) easiestProof(turn Turn) solver.Step {
	proof, err := solver.ProveSafe(turn.View)
	must(f.t, err)
	return proof
}

func (f *fixture) drill(p match.Player, pattern solver.Pattern) Turn {
	return f.ok(f.Drill(f.t.Context(), f.by(p), pattern))
}

func TestADrillTeachesItsPatternOnceAndIsNotRated(t *testing.T) {
	f := newFixture(t)
	for _, pattern := range solver.Patterns() {
		turn := f.drill(alice, pattern)
		same(t, "the first drill teaches", turn.Solving.Teaches, true)
		for !turn.Over() {
			turn = f.ok(f.act(alice, turn.ID, engine.Open, f.easiestProof(turn).Safe[0]))
		}
		same(t, "what it held first", turn.Ending.Patterns[0], pattern)
		same(t, "the second drill teaches", f.drill(alice, pattern).Solving.Teaches, false)
	}
	same(t, "the rating", f.puzzleRating(alice), match.StartingPuzzleRating)
	refused(t, "an unknown pattern", errorOf(f.Drill(t.Context(), f.by(alice), "zigzag")), ErrInvalid)
}

func TestFiveInARowMasterAPatternAndAnAbandonedMissEndsTheRun(t *testing.T) {
	f := newFixture(t)
	crack := func(times int) (last Turn) {
		for range times {
			turn := f.drill(alice, solver.Corner)
			last = f.ok(f.act(alice, turn.ID, engine.Open, f.easiestProof(turn).Safe[0]))
		}
		return last
	}
	miss := func() {
		turn := f.drill(alice, solver.Corner)
		_, others := f.provable(turn.ID)
		for _, c := range others[:2] {
			f.ok(f.act(alice, turn.ID, engine.Open, c))
		}
		f.ok(f.act(alice, turn.ID, engine.Open, f.easiestProof(turn).Safe[0]))
	}
	crack(4)
	miss()
	same(t, "after a miss", f.collection(alice).Of(solver.Corner), match.PatternTally{Pattern: solver.Corner, Solved: 4, Missed: 1, Drilled: true})
	crack(4)
	same(t, "mastered by four", f.collection(alice).Of(solver.Corner).Mastered, false)
	same(t, "the fifth is honoured", f.solve(alice, crack(1)).Ending.Honours.Mastered, solver.Corner)
	miss()
	f.stopFor(0)
	same(t, "mastered after a later miss", f.collection(alice).Of(solver.Corner).Mastered, true)
	must(t, f.Forget(f.by(alice)))
	same(t, "patterns after Forget", len(f.collection(alice)), 0)
}

func TestOneProofThatFreesSeveralCellsCountsOnce(t *testing.T) {
	f, followed := newFixture(t), 0
	for range 20 {
		turn := f.drill(alice, solver.Hole)
		before := f.collection(alice).Of(solver.Hole).Solved
		for _, c := range f.easiestProof(turn).Safe {
			if !turn.Over() && turn.View.At(c) == engine.Covered {
				turn = f.ok(f.act(alice, turn.ID, engine.Open, c))
			}
		}
		followed += turn.Steps - 1
		same(t, "holes counted", f.collection(alice).Of(solver.Hole).Solved, before+1)
	}
	same(t, "some took a second tap", followed > 0, true)
}

func TestRatedPuzzlesVaryAndLeanTowardsWhatIsMissed(t *testing.T) {
	f := newFixture(t)
	missed := f.drill(alice, solver.OneTwo)
	f.ok(f.Hint(f.by(alice), missed.ID, false))
	same(t, "the weakest", f.collection(alice).Weakest(), solver.OneTwo)
	openings := map[solver.Pattern]int{}
	for range 60 {
		turn := f.ok(f.Puzzle(t.Context(), f.by(alice)))
		openings[f.easiestProof(turn).Pattern]++
		f.ok(f.Resign(f.by(alice), turn.ID, true))
	}
	same(t, "patterns met", len(openings), 6)
	for pattern, count := range openings {
		same(t, "1-2 comes more often than "+string(pattern), pattern == solver.OneTwo || count < openings[solver.OneTwo], true)
	}
}

func TestPencilMarksAreNotJudgedAndGuardTheirCells(t *testing.T) {
	f := newFixture(t)
	puzzle := f.ok(f.Puzzle(t.Context(), f.by(alice)))
	_, others := f.provable(puzzle.ID)
	answer := f.easiestProof(puzzle).Safe[0]
	marked := f.ok(f.act(alice, puzzle.ID, engine.Flag, others[0], answer))
	same(t, "marks, and nothing skipped", [2]int{len(marked.Solving.Pencilled), len(marked.Skipped)}, [2]int{2, 0})
	f.stopFor(0)
	for _, c := range []engine.Cell{others[0], answer} {
		turn := f.ok(f.act(alice, puzzle.ID, engine.Open, c))
		same(t, "misses, moves and skips", [3]int{turn.Solving.Misses, turn.Steps, len(turn.Skipped)}, [3]int{0, 0, 1})
		same(t, "the board", turn.View.Text(""), puzzle.View.Text(""))
	}
	same(t, "the proof erases a mark on its answer", slices.Contains(f.ok(f.Hint(f.by(alice), puzzle.ID, false)).Solving.Pencilled, answer), false)
	same(t, "marks after a toggle", len(f.ok(f.act(alice, puzzle.ID, engine.ToggleFlag, others[0])).Solving.Pencilled), 0)
}

func TestThinkAlwaysLeadsToAProofWhateverIsFlagged(t *testing.T) {
	f := newFixture(t)
	for _, level := range engine.Levels() {
		for range 3 {
			turn := f.ok(f.Start(f.by(alice), Order{Settings: match.Settings{Level: level, Board: match.Think}}))
			turn = f.ok(f.act(alice, turn.ID, engine.Open, engine.Cell{Column: 2, Row: 2}))
			for !turn.Over() {
				lead := turn.Lead
				safe, _, err := solver.NextCells(turn.View)
				must(t, err)
				inside := slices.IndexFunc(safe, lead.Contains)
				same(t, "a small lead with one of the easiest safe cells", inside >= 0 && max(lead.Columns, lead.Rows) <= 7, true)
				same(t, "the lead after a flag", f.ok(f.act(alice, turn.ID, engine.Flag, safe[inside])).Lead, lead)
				f.ok(f.act(alice, turn.ID, engine.Unflag, safe[inside]))
				turn = f.ok(f.act(alice, turn.ID, engine.Open, safe[inside]))
			}
		}
	}
}

// A typed list, or fast taps on the page, arrive as one batch.
func TestABatchInAPuzzleCountsAsItsMovesWouldApart(t *testing.T) {
	f, withMiss := newFixture(t), 0
	for round := range 20 {
		turn := f.drill(alice, solver.Patterns()[round%len(solver.Patterns())])
		stored, err := f.store.Game(turn.ID)
		must(t, err)
		record := stored.Match.Record()
		record.Players = []match.Player{bob}
		twin, err := match.Restore(record)
		must(t, err)
		copied := f.ok(f.beginMatch(f.by(bob), twin, Order{}))
		var cells []engine.Cell
		for !turn.Over() && turn.Miss == nil {
			cell := f.easiestProof(turn).Safe[0]
			if round >= len(solver.Patterns()) && len(cells) > 0 {
				_, others := f.provable(turn.ID)
				cell, withMiss = others[0], withMiss+1
			}
			cells, turn = append(cells, cell), f.ok(f.act(alice, turn.ID, engine.Open, cell))
		}
		together := f.ok(f.act(bob, copied.ID, engine.Open, cells...))
		same(t, "the board", together.View.Text(""), turn.View.Text(""))
		same(t, "the patterns", fmt.Sprint(f.collection(bob)), fmt.Sprint(f.collection(alice)))
	}
	same(t, "some ended in a miss", withMiss > 0, true)
}

func TestAWarmUpIsOneEasyCrux(t *testing.T) {
	for seed := range uint64(20) {
		p, err := dealEasyCrux(t.Context(), rand.New(rand.NewPCG(seed, 0)))
		must(t, err)
		grade, err := solver.GradeOf(p.Layout, p.Open...)
		must(t, err)
		if grade != (solver.Grade{Cruxes: 1}) || p.Layout.Spec().Size != (engine.Size{Columns: 5, Rows: 5}) || !slices.Contains(solver.Patterns()[:4], p.Patterns[0]) {
			t.Errorf("seed %d: got %+v with %v", seed, grade, p.Patterns)
		}
	}
}
