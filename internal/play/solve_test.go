package play

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/read"
)

// What a crop proves, the whole board must prove too.
func TestAProofAboutACropHoldsOnTheWholeBoard(t *testing.T) {
	t.Parallel()
	r, proofs, startFromMines := rand.New(rand.NewPCG(3, 3)), 0, 0
	area := engine.Area{Origin: engine.Cell{Column: 3, Row: 4}, Columns: 9, Rows: 8}
	for range 50 {
		views := history(t, r, engine.Intermediate)
		board := views[len(views)/2]
		truth, err := solver.Analyze(board)
		must(t, err)
		solution, err := solve(read.Position{Partial: solver.Partial{View: cropped(board, area), Cut: solver.Top | solver.Right | solver.Bottom | solver.Left}})
		if must(t, err); solution.Proof == nil {
			continue
		}
		areAmong := func(cells, proved []engine.Cell) bool {
			return !slices.ContainsFunc(cells, func(c engine.Cell) bool {
				return !slices.Contains(proved, engine.Cell{Column: c.Column + area.Origin.Column, Row: c.Row + area.Origin.Row})
			})
		}
		proof := solution.Proof
		for _, stage := range proof.Inferences {
			if !areAmong(stage.Safe, truth.Safe) || !areAmong(stage.Mines, truth.Mines) {
				t.Errorf("%+v is not true of\n%s", stage, solution.Notation())
			}
		}
		if !areAmong(proof.Safe, truth.Safe) || !areAmong(slices.Concat(proof.Mines, proof.Known), truth.Mines) || solution.Flags() > 0 {
			t.Errorf("%+v is not true of\n%s", proof, solution.Notation())
		}
		if proofs++; len(proof.Known) > 0 {
			startFromMines++
		}
	}
	if proofs < 25 || startFromMines < 10 {
		t.Errorf("only %d proofs, of which %d start from a mine with no flag", proofs, startFromMines)
	}
}

func TestACutBoardIsWonOnlyIfItIsWhole(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]bool{"01F/011": true, "1../...": false} {
		position, err := read.Text(text)
		must(t, err)
		position.Cut = solver.Right
		solution, err := solve(position)
		if err != nil || solution.WonIfWhole != want || solution.Cut != solver.Right {
			t.Errorf("%s gave %+v, %v", text, solution, err)
		}
	}
}
