package engine_test

import (
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

func undealtGame(t *testing.T, spec engine.Spec, rules engine.Rules) *engine.Game {
	t.Helper()
	g, err := engine.NewGame(spec, rules)
	must(t, err)
	return g
}

func drawnGame(t *testing.T, rules engine.Rules, picture string) *engine.Game {
	t.Helper()
	layout := testkit.Layout(t, picture)
	g := undealtGame(t, layout.Spec(), rules)
	must(t, g.Lay(layout))
	return g
}

// playTyped plays messages, with semicolons between them, and returns the
// moves that the last one came to.
func playTyped(t *testing.T, g *engine.Game, messages string) (last []engine.Move) {
	t.Helper()
	for text := range strings.SplitSeq(messages, ";") {
		moves, err := engine.ParseMoves(text, engine.Open, g.View().Size)
		must(t, err)
		last = nil
		for _, m := range moves {
			made, err := g.Play(m)
			must(t, err)
			last = append(last, made...)
		}
	}
	return last
}

func wantRows(t *testing.T, v engine.View, picture string) {
	t.Helper()
	if got, want := testkit.Rows(v), strings.Join(strings.Fields(picture), " "); got != want {
		t.Errorf("the board is\n%s\nwant\n%s", strings.ReplaceAll(got, " ", "\n"), strings.ReplaceAll(want, " ", "\n"))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func specOf(columns, rows, mines int) engine.Spec {
	return engine.Spec{Size: engine.Size{Columns: columns, Rows: rows}, Mines: mines}
}
