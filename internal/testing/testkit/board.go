// Package testkit holds helpers that the tests of several packages share.
package testkit

import (
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

// Layout reads rows in which * is a mine, with spaces between the rows.
func Layout(t testing.TB, picture string) engine.Layout {
	t.Helper()
	rows := strings.Fields(picture)
	size := engine.Size{Columns: len(rows[0]), Rows: len(rows)}
	var mines []engine.Cell
	for i, symbol := range strings.Join(rows, "") {
		if symbol == '*' {
			mines = append(mines, size.CellAt(i))
		}
	}
	layout, err := engine.NewLayout(size, mines)
	if err != nil {
		t.Fatal(err)
	}
	return layout
}

// Rows draws a view with spaces between the rows.
func Rows(v engine.View) string { return strings.Join(strings.Fields(v.Text(""))[1:], " ") }
