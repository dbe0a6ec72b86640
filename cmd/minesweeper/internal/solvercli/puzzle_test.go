package solvercli

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/support/cli"
)

func TestPuzzlesAndHardBoardsArePrinted(t *testing.T) {
	print := func(run func(context.Context, []string, cli.Streams) error, line string) (string, error) {
		var out strings.Builder
		err := run(t.Context(), strings.Fields(line), cli.Streams{Out: &out})
		return out.String(), err
	}
	text, err := print(Puzzle, "--rating 2400 --seed 1 --json")
	must(t, err)
	p := decode[dealtPuzzle](t, text)
	view, err := engine.ParsePosition(p.Position)
	must(t, err)
	if _, depth, _ := solver.NextCells(view); p.Rating != 2400 || p.Deep < 3 || len(p.Rows) != 5 || depth == solver.Obvious || depth == solver.Stuck {
		t.Errorf("got %+v, at depth %d", p, depth)
	}
	if plain, _ := print(Puzzle, "--rating 2400 --seed 1"); strings.TrimSpace(plain) != p.Position {
		t.Errorf("without --json it printed %q", plain)
	}
	text, err = print(Generate, "--level expert --board hard --seed 1 --json")
	must(t, err)
	if board := decode[dealtBoard](t, text); board.Cruxes < 8 || board.Deep < 2 {
		t.Errorf("got %+v", board)
	}
	_, badRating := print(Puzzle, "--rating 799")
	_, badBoard := print(Generate, "--board think")
	_, noBoard := print(Generate, "--board hard --columns 2 --rows 2 --mines 1")
	if got := fmt.Sprint(badRating, badBoard, noBoard); !regexp.MustCompile(`from 800 to 2400.*no-guess or hard.*no hard board`).MatchString(got) {
		t.Errorf("the refusals are %q", got)
	}
}

func TestAPuzzleOpensOnThePatternAskedFor(t *testing.T) {
	print := func(line string) (string, error) {
		var out strings.Builder
		err := Puzzle(t.Context(), strings.Fields(line+" --seed 1 --json"), cli.Streams{Out: &out})
		return out.String(), err
	}
	for _, pattern := range solver.Patterns() {
		text, err := print("--pattern " + string(pattern))
		must(t, err)
		p := decode[dealtPuzzle](t, text)
		view, err := engine.ParsePosition(p.Position)
		must(t, err)
		for _, name := range p.Numbers {
			if cell, err := engine.ParseCell(name); err != nil || !view.At(cell).IsOpen() {
				t.Errorf("%s is no number, in %+v", name, p)
			}
		}
		if p.Pattern != pattern || len(p.Numbers) == 0 {
			t.Errorf("for %s came %+v", pattern, p)
		}
	}
	text, err := print("--pattern hole --rating 1500")
	must(t, err)
	if p := decode[dealtPuzzle](t, text); p.Pattern != solver.Hole || p.Rating != 1500 {
		t.Errorf("got %+v", p)
	}
	for line, want := range map[string]string{
		"--pattern 2-2":                "one of 1-1, 1-2, 1-2-1, 1-2-2-1, reduction, hole, corner, split, chain, count",
		"--pattern=":                   "must be one of",
		"--pattern chain --rating 800": "try --rating 1350",
	} {
		if _, err := print(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", line, err)
		}
	}
}
