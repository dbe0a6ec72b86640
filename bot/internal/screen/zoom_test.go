package screen

import (
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

func TestAZoomMovesOrOpensUpToHoldWhatATextCites(t *testing.T) {
	size := engine.Expert.Spec().Size
	for start := range size.Columns - zoomColumns + 1 {
		for first := range size.Columns {
			for width := 1; first+width <= size.Columns; width++ {
				cited := engine.Area{Origin: engine.Cell{Column: first}, Columns: width, Rows: 1}
				zoom := framing(zoomAt(start, size), cited, size)
				holds := zoom.Contains(cited.Origin) && zoom.Contains(engine.Cell{Column: first + width - 1})
				if zoomsOut := zoom == (engine.Area{}); zoomsOut != (width > zoomColumns) || !zoomsOut && !holds {
					t.Fatalf("from column %d, %v is framed by %v", start, cited, zoom)
				}
			}
		}
	}
}
