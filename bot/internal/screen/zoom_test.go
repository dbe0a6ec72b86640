package screen

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/storage"
)

func TestAZoomMovesOrOpensUpToHoldWhatATextCites(t *testing.T) {
	size := engine.Expert.Spec().Size
	for start := range size.Columns - zoomColumns + 1 {
		for first := range size.Columns {
			for width := 1; first+width <= size.Columns; width++ {
				cited := engine.Area{Origin: engine.Cell{Column: first}, Columns: width, Rows: 1}
				zoom := framing(zoomAt(start, size), slices.Collect(cited.All()), size)
				holds := zoom.Contains(cited.Origin) && zoom.Contains(engine.Cell{Column: first + width - 1})
				if zoomsOut := zoom == (engine.Area{}); zoomsOut != (width > zoomColumns) || !zoomsOut && !holds {
					t.Fatalf("from column %d, %v is framed by %v", start, cited, zoom)
				}
			}
		}
	}
}

func TestEveryCellThatABoardNamesIsInItsPicture(t *testing.T) {
	random, spec, now := rand.New(rand.NewPCG(1, 1)), engine.Expert.Spec(), time.Unix(0, 0)
	anywhere := func() engine.Cell { return spec.CellAt(random.IntN(spec.Cells())) }
	zoomed := 0
	for i := range 600 {
		a, b := anywhere(), anywhere()
		turn := play.Turn{Snapshot: sampleGame(match.Solo, spec, now)}
		turn.Look = storage.Look{Zoom: true, Zoomed: anywhere(), Window: anywhere(), Controls: []storage.Controls{storage.Menus, storage.Buttons}[i%2]}
		switch i % 5 {
		case 0:
			turn.State, turn.Ending = match.Lost, &play.Ending{Loss: &match.Loss{Exploded: a}, Fatal: &match.Moment{Cell: a, Safe: &b, Verdict: match.Slip}}
		case 1:
			turn.Undone, turn.KnownSafe = &a, []engine.Cell{b}
		case 2:
			turn.View.Tiles[spec.Index(a)], turn.KnownSafe = engine.Flagged, []engine.Cell{a}
		case 3:
			turn.Skipped = []play.Skip{{Move: engine.Move{Cell: a}}, {Move: engine.Move{Cell: b}}}
		case 4:
			turn.Rules, turn.LastMoves = match.Coop.Rules(), []engine.Move{{Action: engine.Open, Cell: a}}
		}
		s := Game{Turn: turn, Words: locale.For([]string{"en-US", "zh-CN"}[i/10%2]), Now: now}.scene()
		if s.zoom == (engine.Area{}) {
			continue
		}
		text := s.boardText()
		words := strings.FieldsFunc(text, isNoPartOfAName)
		for c := range whole(spec.Size).All() {
			if slices.Contains(words, c.String()) {
				if zoomed++; !s.zoom.Contains(c) {
					t.Fatalf("%v is outside %v:\n%s", c, s.zoom, text)
				}
			}
		}
	}
	if zoomed < 400 {
		t.Errorf("only %d cells were named on a zoomed board", zoomed)
	}
}

func isNoPartOfAName(r rune) bool { return (r < 'A' || r > 'Z') && (r < '0' || r > '9') }
