package solver_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

func TestBestMoveIsPerfectInSmallEndgames(t *testing.T) {
	guesses, notSafest := 0, 0
	for seed := range 4000 {
		v := smallPosition(seeded(seed))
		covered := cellsWhere(v, isCovered)
		if len(covered) > 9 || len(covered) == v.Mines || v.Opened() == 0 {
			continue
		}
		got, err := solver.BestMove(v)
		must(t, err)
		layouts, leastRisk := allLayouts(v), 1.0
		for _, c := range covered {
			leastRisk = min(leastRisk, riskOf(v.Index(c), layouts))
		}
		if !isCovered(v.At(got.Cell)) || !near(got.Risk, riskOf(v.Index(got.Cell), layouts)) || leastRisk == 0 && got.Risk != 0 {
			t.Fatalf("seed %d: got %v where the least risk is %v in\n%s", seed, got, leastRisk, v.Text(""))
		}
		if leastRisk == 0 {
			continue
		}
		if guesses++; !near(got.Risk, leastRisk) {
			notSafest++
		}
		wins := func(c engine.Cell) int { return perfectWins(neighbourhoods(v.Size), layouts, openCells(v), v.Index(c)) }
		best := wins(got.Cell)
		for _, c := range covered {
			if wins(c) > best {
				t.Fatalf("seed %d: %v wins %d layouts, but %v wins %d in\n%s", seed, got.Cell, best, c, wins(c), v.Text(""))
			}
		}
	}
	if guesses < 200 || notSafest == 0 {
		t.Errorf("tried only %d guesses, %d of them not the safest", guesses, notSafest)
	}
}

func TestBestMovePrefersASafeCellWithNoFlag(t *testing.T) {
	if got, err := solver.BestMove(drawn(t, "3x2/1 0F. ...")); err != nil || got.Cell.String() != "A2" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestBestMoveStartsExpertAtD4(t *testing.T) {
	v := showing(engine.Deal(seeded(0), engine.Expert.Spec(), nowhere), func(engine.Cell) bool { return false })
	if got, err := solver.BestMove(v); err != nil || got.Cell.String() != "D4" || !near(got.Risk, 99./480) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestBestMoveTakesAHopelessCoinFlipAtOnce(t *testing.T) {
	// Nothing can tell A1 from B1, though most of the board is far safer.
	rest := strings.Repeat(".", 27)
	v := drawn(t, "30x4/15 ..*"+rest+" 36*"+rest+" ***"+rest+" ..."+rest)
	if got, err := solver.BestMove(v); err != nil || got.Cell.Row != 0 || got.Cell.Column > 1 || got.Risk != 0.5 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestBestMoveOnAClearedBoard(t *testing.T) {
	if _, err := solver.BestMove(drawn(t, "2x2/1 11 1.")); !errors.Is(err, engine.ErrGameOver) {
		t.Errorf("got %v", err)
	}
}
