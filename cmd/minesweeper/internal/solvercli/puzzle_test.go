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
