package solver_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/testing/reference"
)

// near is false for a NaN.
func near(got, want float64) bool { return math.Abs(got-want) <= 1e-9 }

func TestAnalyzeMatchesBruteForce(t *testing.T) {
	possible, impossible := 0, 0
	for seed := range 3000 {
		r := seeded(seed)
		v := smallPosition(r)
		switch seed % 4 {
		case 0:
			v.Tiles[r.IntN(v.Cells())] = engine.Tile(r.IntN(4))
		case 1:
			v.Mines = 1 + r.IntN(min(v.Cells()-1, 7))
		}
		layouts := allLayouts(v)
		got, err := solver.Analyze(v)
		if len(layouts) == 0 {
			impossible++
			checkConflict(t, v, err)
			continue
		}
		possible++
		must(t, err)
		var safe, mines []engine.Cell
		for i, tile := range v.Tiles {
			want := riskOf(i, layouts)
			if !near(got.Probability[i], want) {
				t.Fatalf("seed %d: %v is %v, want %v in\n%s", seed, v.CellAt(i), got.Probability[i], want, v.Text(""))
			}
			if want == 1 {
				mines = append(mines, v.CellAt(i))
			} else if want == 0 && isCovered(tile) {
				safe = append(safe, v.CellAt(i))
			}
		}
		if !slices.Equal(got.Safe, safe) || !slices.Equal(got.Mines, mines) {
			t.Fatalf("seed %d: safe %v and mines %v, want %v and %v in\n%s", seed, got.Safe, got.Mines, safe, mines, v.Text(""))
		}
	}
	if possible < 1000 || impossible < 300 {
		t.Errorf("tried only %d possible and %d impossible positions", possible, impossible)
	}
}

// checkConflict wants the numbers that err blames to have no layout by themselves.
func checkConflict(t *testing.T, v engine.View, err error) {
	t.Helper()
	conflict, ok := errors.AsType[*solver.ImpossibleError](err)
	if !ok {
		t.Fatalf("got %v for the impossible\n%s", err, v.Text(""))
	}
	blamed := engine.View{Spec: v.Spec, Tiles: slices.Clone(v.Tiles)}
	for i, tile := range v.Tiles {
		if tile.IsOpen() && !slices.Contains(conflict.Numbers, v.CellAt(i)) {
			blamed.Tiles[i] = engine.WrongFlag // safe, and says nothing
		}
	}
	for blamed.Mines = range v.Cells() {
		if (blamed.Mines == v.Mines || !conflict.MineCount) && len(allLayouts(blamed)) > 0 {
			t.Fatalf("%v, but those fit %d mines in\n%s", err, blamed.Mines, v.Text(""))
		}
	}
}

func TestAnalyzeMatchesReferencePositions(t *testing.T) {
	lines := bytes.Split(bytes.TrimSpace(reference.File(t, "positions.jsonl")), []byte("\n"))
	for n, line := range lines {
		var want struct {
			Width, Height, Mines int
			Rows                 []string
			Probability          []*float64 `json:"mine_probability"`
		}
		must(t, json.Unmarshal(line, &want))
		v := drawn(t, fmt.Sprintf("%dx%d/%d %s", want.Width, want.Height, want.Mines, strings.Join(want.Rows, " ")))
		got, err := solver.Analyze(v)
		must(t, err)
		for _, c := range cellsWhere(v, isCovered) {
			if i := v.Index(c); !near(got.Probability[i], *want.Probability[i]) {
				t.Errorf("line %d: %v is %v, want %v", n+1, c, got.Probability[i], *want.Probability[i])
			}
		}
	}
}

func TestLargestBoardsDoNotOverflow(t *testing.T) {
	// A lone 4 holds its ring at one half, and leaves the other mines to spread evenly.
	for _, test := range []struct{ mines, fours int }{{1, 0}, {360, 0}, {719, 0}, {360, 1}, {360, 40}, {324, 79}, {317, 79}} {
		v := engine.View{Spec: specOf(30, 24, test.mines), Tiles: slices.Repeat([]engine.Tile{engine.Covered}, 720)}
		want := slices.Repeat([]float64{float64(v.Mines-4*test.fours) / float64(720-9*test.fours)}, 720)
		for i := range test.fours {
			four := engine.Cell{Column: i%10*3 + 1, Row: i/10*3 + 1}
			v.Tiles[v.Index(four)], want[v.Index(four)] = 4, 0
			for n := range v.Neighbours(four) {
				want[v.Index(n)] = 0.5
			}
		}
		got, err := solver.Analyze(v)
		must(t, err)
		if !slices.EqualFunc(got.Probability, want, near) {
			t.Errorf("%+v: got %v", test, got.Probability)
		}
	}
}

func TestOddsAddUpOnLargePositions(t *testing.T) {
	for seed := range 20 {
		r := seeded(seed)
		v := showing(engine.Deal(r, specOf(30, 24, 100+20*seed), nowhere), func(engine.Cell) bool { return r.IntN(10) == 0 })
		got, err := solver.Analyze(v)
		must(t, err)
		total := 0.0
		for i, tile := range v.Tiles {
			total += got.Probability[i]
			around := 0.0
			for n := range v.Neighbours(v.CellAt(i)) {
				around += got.Probability[v.Index(n)]
			}
			if tile.IsOpen() && !near(around, float64(tile)) {
				t.Errorf("seed %d: %v shows %d, but expects %v mines", seed, v.CellAt(i), tile, around)
			}
		}
		if !near(total, float64(v.Mines)) {
			t.Errorf("seed %d: expects %v mines of %d", seed, total, v.Mines)
		}
	}
}

func TestTooHardPositionStopsAndSaysSo(t *testing.T) {
	v := lattice(specOf(30, 24, 200))
	if got, err := solver.Analyze(v); !errors.Is(err, solver.ErrTooHard) || got.Probability != nil {
		t.Errorf("Analyze: %v, with odds %v", err, got.Probability)
	}
	if got, err := solver.BestMove(v); !errors.Is(err, solver.ErrTooHard) {
		t.Errorf("BestMove: %v, %v", got, err)
	}
	if got, err := solver.Hint(v); !errors.Is(err, solver.ErrTooHard) {
		t.Errorf("Hint: %+v, %v", got, err)
	}

	v.Tiles[v.Index(engine.Cell{Column: 1, Row: 1})] = 0
	if got, err := solver.BestMove(v); err != nil || got != (solver.Guess{}) {
		t.Errorf("BestMove beside a zero: %v, %v; want A1, safe", got, err)
	}
	if got, err := solver.Hint(v); err != nil || got.Reason != solver.OneNumber {
		t.Errorf("Hint beside a zero: %+v, %v", got, err)
	}
}

func TestFlagsAreNotTrustedButShownMinesAre(t *testing.T) {
	for picture, want := range map[string][]float64{
		"2x2/1 1F ..": {0, 1. / 3, 1. / 3, 1. / 3},
		"2x2/1 1F FF": {0, 1. / 3, 1. / 3, 1. / 3},
		"2x2/1 1* ..": {0, 1, 0, 0},
		"2x2/1 1X .F": {0, 1, 0, 0},
		"2x2/1 1! ..": {0, 0, 0.5, 0.5},
	} {
		if got, err := solver.Analyze(drawn(t, picture)); err != nil || !slices.EqualFunc(got.Probability, want, near) {
			t.Errorf("%s: got %v, %v; want %v", picture, got.Probability, err, want)
		}
	}
}

func TestImpossiblePositionSaysWhere(t *testing.T) {
	for picture, want := range map[string]string{
		"3x3/4 ... ... ..4":   "the number at C3 does not fit the cells around it",
		"3x2/2 0*. ...":       "the number at A1 does not fit the cells around it",
		"6x2/3 1...02 ......": "the numbers at E1, F1 contradict each other",
		"5x2/1 1...1 .....":   "the numbers at A1, E1 do not fit the total of mines",
		"3x2/1 2.. ...":       "the number at A1 does not fit the total of mines",
		"2x2/1 ** ..":         "the total of mines does not fit the covered cells and the mines shown",
	} {
		if _, err := solver.Analyze(drawn(t, picture)); err == nil || err.Error() != "impossible position: "+want {
			t.Errorf("%s: got %v; want %s", picture, err, want)
		}
	}
}

func TestMalformedViewIsRefused(t *testing.T) {
	for want, v := range map[string]engine.View{
		"board size out of range":   {},
		"has 1 tiles, not 4":        {Spec: specOf(2, 2, 1), Tiles: []engine.Tile{1}},
		"B1 holds the unknown tile": {Spec: specOf(2, 2, 1), Tiles: []engine.Tile{1, 99, 1, 1}},
	} {
		_, analyzeErr := solver.Analyze(v)
		_, moveErr := solver.BestMove(v)
		_, hintErr := solver.Hint(v)
		for _, err := range []error{analyzeErr, moveErr, hintErr} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v; want %q", err, want)
			}
		}
	}
}

func TestManyNumbersOnFewCellsAreNotTooHard(t *testing.T) {
	// From an ordinary game: over 16 numbers are part filled at once.
	v := drawn(t, `17x10/35
		.....1001.11.....
		.....2012.11.....
		....F212F2122....
		....32..22.3.....
		..1..1111........
		..11111111.......
		..2101..11.......
		..F312.3.2.......
		..F..3...........
		.................`)
	got, err := solver.Analyze(v)
	must(t, err)
	safe, mines := knowing(v, nil).everyNumber().provesWithTotal()
	if len(got.Safe) != len(safe) || !subset(got.Safe, safe) || len(got.Mines) != len(mines) || !subset(got.Mines, mines) {
		t.Errorf("got safe %v and mines %v; want %v and %v", got.Safe, got.Mines, safe, mines)
	}
}
