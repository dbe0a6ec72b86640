package engine_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/testing/reference"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

func TestDealIsSafeAtEveryDensityAndFirstCell(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, size := range []engine.Size{{Columns: 2, Rows: 2}, {Columns: 3, Rows: 3}, {Columns: 2, Rows: 7}, {Columns: 5, Rows: 4}} {
		for mines := 1; mines < size.Cells(); mines++ {
			for i := range size.Cells() {
				spec, first := engine.Spec{Size: size, Mines: mines}, size.CellAt(i)
				layout := engine.Deal(random, spec, first)
				room := size.Cells()-1-len(slices.Collect(size.Neighbours(first))) >= mines
				if layout.Spec() != spec || len(layout.Mines()) != mines || layout.IsMine(first) || room && layout.At(first) != 0 {
					t.Fatalf("%v from %v has mines %v", spec, first, layout.Mines())
				}
			}
		}
	}
}

func TestDealIsUniform(t *testing.T) {
	for _, c := range []struct {
		name    string
		spec    engine.Spec
		first   engine.Cell
		layouts int
	}{
		{"clear of a corner", specOf(4, 3, 3), engine.Cell{}, 56},                  // 3 of 8 cells
		{"no room beside it", specOf(3, 3, 2), engine.Cell{Column: 1, Row: 1}, 28}, // 2 of 8
		{"no safe cell", specOf(3, 2, 3), engine.Cell{Column: -1}, 20},             // 3 of 6
	} {
		const each = 400
		random, counts := rand.New(rand.NewPCG(2, 0)), map[string]int{}
		for range each * c.layouts {
			counts[fmt.Sprint(engine.Deal(random, c.spec, c.first).Mines())]++
		}
		chiSquare, freedom := 0.0, float64(c.layouts-1)
		for _, count := range counts {
			chiSquare += math.Pow(float64(count-each), 2) / each
		}
		if limit := freedom + 4*math.Sqrt(2*freedom); len(counts) != c.layouts || chiSquare > limit {
			t.Errorf("%s: %d layouts of %d, chi-square %.0f against a limit of %.0f", c.name, len(counts), c.layouts, chiSquare, limit)
		}
	}
}

func TestDealFollowsItsSeed(t *testing.T) {
	deal := func(seed uint64) []engine.Cell {
		return engine.Deal(rand.New(rand.NewPCG(seed, 0)), engine.Expert.Spec(), engine.Cell{}).Mines()
	}
	if first := deal(1); !slices.Equal(first, deal(1)) || slices.Equal(first, deal(2)) {
		t.Error("one seed must give one layout, and another seed another")
	}
}

func TestNewLayoutRefusesBadMines(t *testing.T) {
	size := engine.Size{Columns: 2, Rows: 2}
	for _, c := range []struct {
		mines []engine.Cell
		want  string
	}{
		{nil, "mine count out of range"},
		{[]engine.Cell{{}, {Column: 1}, {Row: 1}, {Column: 1, Row: 1}}, "mine count out of range"},
		{[]engine.Cell{{Column: 2}}, "C1: cell is off the board"},
		{[]engine.Cell{{Row: 1}, {Row: 1}}, "two mines at A2"},
	} {
		if layout, err := engine.NewLayout(size, c.mines); err == nil || !strings.Contains(err.Error(), c.want) || !layout.IsZero() {
			t.Errorf("%v gave %v; want %q", c.mines, err, c.want)
		}
	}
	if _, err := engine.NewLayout(engine.Size{Columns: -2, Rows: 2}, []engine.Cell{{}}); !errors.Is(err, engine.ErrSize) {
		t.Errorf("a negative size gave %v", err)
	}
}

func TestThreeBV(t *testing.T) {
	for picture, want := range map[string]int{
		"*.. ... ...": 1,
		"... .*. ...": 8,
		"..*.. ..*..": 2,
		field:         4, // its zeros touch only at a corner, and are one opening
	} {
		if got := testkit.Layout(t, picture).ThreeBV(); got != want {
			t.Errorf("%s has 3BV %d; want %d", picture, got, want)
		}
	}
}

func TestThreeBVOfReferenceBoards(t *testing.T) {
	decoder, boards := json.NewDecoder(bytes.NewReader(reference.File(t, "boards.jsonl"))), 0
	for ; decoder.More(); boards++ {
		var board struct {
			Rows []string `json:"rows"`
			Want int      `json:"bbbv"`
		}
		must(t, decoder.Decode(&board))
		if got := testkit.Layout(t, strings.Join(board.Rows, " ")).ThreeBV(); got != board.Want {
			t.Errorf("board %d has 3BV %d; want %d", boards+1, got, board.Want)
		}
	}
	if boards == 0 {
		t.Error("the file held no board")
	}
}
