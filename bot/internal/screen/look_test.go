package screen

import (
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/storage"
)

func TestTheWindowTakesInTheCellsOfALeadThatTouchNoNumber(t *testing.T) {
	view := engine.View{Spec: engine.Beginner.Spec()}
	view.Tiles = slices.Repeat([]engine.Tile{engine.Covered}, view.Cells())
	view.Tiles[view.Index(engine.Cell{Column: 2, Row: 2})] = 1
	lead := engine.Area{Origin: engine.Cell{Column: 1, Row: 1}, Columns: windowSide, Rows: windowSide}
	if got := windowOnLead(storage.Look{}, view, lead); got != lead.Origin {
		t.Errorf("the window starts at %v, and the lead at %v", got, lead.Origin)
	}
}
