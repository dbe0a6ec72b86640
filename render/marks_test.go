package render

import (
	"image"
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

func TestQuietCellsLoseTheirNamesOnlyOnLargeBoards(t *testing.T) {
	for spec, wantNamed := range map[engine.Spec]bool{engine.Beginner.Spec(): true, engine.Intermediate.Spec(): false, engine.Expert.Spec(): false} {
		none := Picture{View: covered(spec), Quiet: true}
		one := Picture{View: none.View, Listed: []engine.Cell{at(3, 3)}}
		if got := changedCells(t, none, one); !slices.Equal(got, one.Listed) {
			t.Errorf("%v: listing D4 changed %v", spec, got)
		}
		img := drawn(t, one)
		if named := inksIn(img, cellRect(one, at(0, 0)))[inkMuted] > 0; named != wantNamed {
			t.Errorf("%v: a quiet cell is named: %t", spec, named)
		}
		if inksIn(img, cellRect(one, at(3, 3)))[inkWhite] == 0 {
			t.Errorf("%v: the listed cell has no bright name", spec)
		}
	}
}

func TestArrowsPointToTheColumnsLeftOut(t *testing.T) {
	for column, want := range map[int][2]bool{0: {false, true}, 6: {true, true}, 13: {true, false}} {
		p := Picture{View: covered(engine.Expert.Spec()), Zoom: area(column, 0, 17, 16), Compact: true}
		img, g := drawn(t, p), geometryOf(&p)
		has := func(left, right int) bool {
			return inksIn(img, image.Rect(left, g.header, right, g.origin.Y))[inkClue] > 0
		}
		if got := [2]bool{has(0, g.origin.X), has(g.area(p.Zoom).Max.X, g.width)}; got != want {
			t.Errorf("from column %d: arrows %v, want %v", column, got, want)
		}
	}
}

func TestWrongFlagsAndTheNumbersThatExplainALoss(t *testing.T) {
	p := Picture{View: position(t, "3x2/1", "1FF", "11."), WrongFlags: []engine.Cell{at(2, 0)}}
	if got := readTile(drawn(t, p), cellRect(p, at(2, 0))); got != engine.WrongFlag {
		t.Errorf("the wrong flag reads as tile %d", got)
	}
	p = Picture{View: position(t, "3x2/1", "1X.", "11."), Status: engine.Lost, Clues: []engine.Cell{at(0, 0)}}
	if r := cellRect(p, at(0, 0)); inksIn(drawn(t, p), r)[inkGold] < r.Dx()*r.Dy()/3 {
		t.Error("the cited number is not gold")
	}
}

func TestLostLivesAreFoundMines(t *testing.T) {
	for want, p := range map[int]Picture{
		3: {View: position(t, "3x2/5", "*F.", ".5."), Lives: 2, MaxLives: 3},
		2: {View: position(t, "3x2/5", "*FX", "*5*"), Status: engine.Lost, MaxLives: 3},
		4: {View: position(t, "3x2/5", "*F.", ".5.")},
	} {
		if got := p.minesLeft(); got != want {
			t.Errorf("%d mines left, want %d", got, want)
		}
	}
	p := Picture{View: covered(engine.Mini.Spec()), MaxLives: 3}
	red := 0
	for p.Lives = 1; p.Lives <= 3; p.Lives++ {
		img, fewer := drawn(t, p), red
		if red = inksIn(img, img.Rect)[inkFirstSeat]; red <= fewer {
			t.Errorf("life %d adds no heart", p.Lives)
		}
	}
	if _, err := PNG(p); err == nil {
		t.Error("4 lives of 3 were drawn")
	}
}
