package engine_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

func TestColumnNames(t *testing.T) {
	for column, want := range map[int]string{0: "A", 25: "Z", 26: "AA", 29: "AD"} {
		if got := engine.ColumnName(column); got != want {
			t.Errorf("column %d is %q; want %q", column, got, want)
		}
	}
}

func TestNeighboursStopAtTheEdges(t *testing.T) {
	size := engine.Size{Columns: 4, Rows: 3}
	for c, want := range map[engine.Cell]string{
		{}:                  "[B1 A2 B2]",
		{Column: 3, Row: 1}: "[C1 D1 C2 C3 D3]",
		{Column: 1, Row: 1}: "[A1 B1 C1 A2 C2 A3 B3 C3]",
	} {
		if got := fmt.Sprint(slices.Collect(size.Neighbours(c))); got != want {
			t.Errorf("around %v: %s; want %s", c, got, want)
		}
	}
}

func TestAreaAgreesWithItsRange(t *testing.T) {
	area := engine.Area{Origin: engine.Cell{Column: 25, Row: 8}, Columns: 3, Rows: 2}
	wantMoves(t, area.String(), "open Z9 AA9 AB9 Z10 AA10 AB10")
	cells := slices.Collect(area.All())
	if got := fmt.Sprint(cells); got != "[Z9 AA9 AB9 Z10 AA10 AB10]" {
		t.Errorf("%v holds %s", area, got)
	}
	for i := range expertSize.Cells() {
		if c := expertSize.CellAt(i); area.Contains(c) != slices.Contains(cells, c) || (engine.Area{}).Contains(c) {
			t.Errorf("Contains is wrong about %v", c)
		}
	}
}
