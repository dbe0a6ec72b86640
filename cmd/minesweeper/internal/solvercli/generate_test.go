package solvercli

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

type printedBoard struct {
	Width, Height, BBBV int
	Rows                []string
	Start               string
}

func (b printedBoard) layout(t *testing.T) (layout engine.Layout, start engine.Cell) {
	t.Helper()
	size := engine.Size{Columns: b.Width, Rows: b.Height}
	var mines []engine.Cell
	start = engine.Cell{Row: -1}
	for i, symbol := range strings.Join(b.Rows, "") {
		if symbol == '*' {
			mines = append(mines, size.CellAt(i))
		}
		if size.CellAt(i).String() == b.Start {
			start = size.CellAt(i)
		}
	}
	layout, err := engine.NewLayout(size, mines)
	must(t, err)
	return layout, start
}

func clearsWithoutGuessing(t *testing.T, layout engine.Layout, start engine.Cell) bool {
	t.Helper()
	game, err := engine.NewGame(layout.Spec(), engine.Standard)
	must(t, err)
	must(t, game.Lay(layout))
	for next := (solver.Guess{Cell: start}); next.Risk == 0; {
		_, err = game.Play(engine.Move{Action: engine.Open, Cell: next.Cell})
		must(t, err)
		if game.Status() != engine.Playing {
			break
		}
		next, err = solver.BestMove(game.View())
		must(t, err)
	}
	return game.Status() == engine.Won
}

func TestGeneratedBoardsAreGuessFreeFromTheirStart(t *testing.T) {
	for flags, spec := range map[string]string{
		"":                                 "9x9/10",
		"--level Expert":                   "30x16/99",
		"--columns 12 --rows 7 --mines 30": "12x7/30",
		"--columns 4 --rows 4 --mines 12":  "4x4/12", // only a corner has room for an opening
	} {
		lines := strings.Fields(output(t, "", "generate --json --count 5 --seed 1 "+flags))
		starts := map[engine.Cell]bool{}
		for _, line := range lines {
			board := decode[printedBoard](t, line)
			layout, start := board.layout(t)
			starts[start] = true
			if layout.Spec().String() != spec || layout.ThreeBV() != board.BBBV || !clearsWithoutGuessing(t, layout, start) {
				t.Errorf("%q printed %s", flags, line)
			}
		}
		if len(lines) != 5 || len(starts) < 2 {
			t.Errorf("%q printed %d boards with %d starts", flags, len(lines), len(starts))
		}
	}
}

func TestGenerateMeetsTheLevels3BVFloor(t *testing.T) {
	for line := range strings.Lines(output(t, "", "generate --json --level mini --count 200 --seed 1")) {
		if decode[printedBoard](t, line).BBBV < engine.Mini.Least3BV() {
			t.Errorf("printed %s", line)
		}
	}
}

func TestGenerateFollowsTheSeed(t *testing.T) {
	deal := func(flags string) string { return output(t, "", "generate --level intermediate "+flags) }
	if first := deal("--seed 0"); first != deal("--seed 0") || first == deal("--seed 1") {
		t.Error("the board does not follow the seed")
	}
	if first := deal(""); first == deal("") {
		t.Error("two runs with no seed dealt the same board")
	}
}

func TestGenerateTextShowsTheSameBoard(t *testing.T) {
	b := decode[printedBoard](t, output(t, "", "generate --seed 3 --json"))
	want := fmt.Sprintf("9x9/10 Start at %s. 3BV %d.\n%s\n\n", b.Start, b.BBBV, strings.Join(b.Rows, "\n"))
	if got := output(t, "", "generate --seed 3"); got != want {
		t.Errorf("got %q; want %q", got, want)
	}
}

func TestGenerateFailsWhereEveryBoardNeedsAGuess(t *testing.T) {
	if out, err := run(t.Context(), "", "generate --columns 2 --rows 2 --mines 1"); !errors.Is(err, solver.ErrNoBoard) || out != "" {
		t.Errorf("got %v after %q", err, out)
	}
}
