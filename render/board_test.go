package render

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

func TestEveryCoveredCellHasItsOwnName(t *testing.T) {
	for _, zoom := range []engine.Area{{}, area(13, 0, 17, 24), area(13, 0, 17, 16), area(18, 12, 12, 12), area(24, 6, 6, 6)} {
		p := Picture{View: covered(specOf(30, 24, 1)), Zoom: zoom}
		img, seen := drawn(t, p), map[string]engine.Cell{}
		for c := range p.shown().All() {
			r := cellRect(p, c)
			if inksIn(img, r)[inkName] != inksIn(img, r.Inset(2))[inkName] {
				t.Errorf("zoom %v: the name of %v runs to the edge of its tile", zoom, c)
			}
			look := string(crop(img, r))
			if twin, ok := seen[look]; ok {
				t.Errorf("zoom %v: %v looks just like %v", zoom, c, twin)
			}
			seen[look] = c
		}
	}
}

func TestNumbersShowTheirDigits(t *testing.T) {
	p := Picture{View: position(t, "4x2/1", "1234", "5678")}
	img := drawn(t, p)
	for i := range 8 {
		if r := cellRect(p, p.View.CellAt(i)); !hasText(img, r, strconv.Itoa(i+1), numberFont(r.Dx()), inkOne+ink(i)) {
			t.Errorf("no %d in its cell", i+1)
		}
	}
}

func TestLongNamesTakeTwoLines(t *testing.T) {
	p := Picture{View: covered(engine.Expert.Spec())}
	img, r := drawn(t, p), cellRect(p, at(29, 15))
	if f := twoLineFont(r.Dx()); !hasText(img, r, "AD", f, inkName) || !hasText(img, r, "16", f, inkName) {
		t.Error("AD16 does not carry its name")
	}
}

func TestNamesAndRulersGiveTheBoardsCoordinatesWhenZoomed(t *testing.T) {
	p := Picture{View: covered(engine.Expert.Spec()), Zoom: area(20, 4, 10, 8)}
	img, g := drawn(t, p), geometryOf(&p)
	if !hasText(img, cellRect(p, at(21, 6)), "V7", nameFont(g.side), inkName) {
		t.Error("V7 does not carry its name")
	}
	corner := cellRect(p, p.Zoom.Origin)
	if !hasText(img, corner.Sub(image.Pt(0, g.side)), "U", rulerFont(g.side), inkRuler) {
		t.Error("the first column is not labelled U")
	}
	if !hasText(img, corner.Sub(image.Pt(g.ruler, 0)), "5", rulerFont(g.side), inkRuler) {
		t.Error("the first row is not labelled 5")
	}
}

func TestZoomShowsItsPartAndDashesTheCutEdges(t *testing.T) {
	view := noise(rand.New(rand.NewPCG(2, 2)), engine.Expert.Spec())
	for zoom, want := range map[engine.Area]string{
		{}:                  "",
		area(0, 0, 17, 16):  "R",
		area(13, 0, 17, 16): "L",
		area(5, 5, 1, 1):    "LRTB",
		area(25, 12, 9, 9):  "LT",
		area(-3, -3, 9, 9):  "RB",
	} {
		p := Picture{View: view, Zoom: zoom}
		checkTiles(t, p)
		img, r := drawn(t, p), geometryOf(&p).area(p.shown())
		got := ""
		for i, beside := range []image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			if inksIn(img, r.Add(beside))[inkClue] > inksIn(img, r)[inkClue] {
				got += "LRTB"[i : i+1]
			}
		}
		if got != want {
			t.Errorf("zoom %v: dashed edges %q, want %q", zoom, got, want)
		}
	}
}

func TestAMarkChangesItsOwnCellAlone(t *testing.T) {
	view := position(t, "4x2/3", "1F..", "12..")
	number, flag, plain := at(0, 1), at(1, 0), at(2, 1)
	for _, test := range []struct {
		name string
		cell engine.Cell
		want ink
		mark func(*Picture, []engine.Cell)
	}{
		{"last move", number, inkLast, func(p *Picture, c []engine.Cell) { p.Last = c }},
		{"clue", number, inkClue, func(p *Picture, c []engine.Cell) { p.Clues = c }},
		{"best guess", plain, inkGold, func(p *Picture, c []engine.Cell) { p.Clues = c }},
		{"safe", plain, inkSafe, func(p *Picture, c []engine.Cell) { p.Safe = c }},
		{"wrong flag", flag, inkSafe, func(p *Picture, c []engine.Cell) { p.Safe = c }},
		{"mine", plain, inkDanger, func(p *Picture, c []engine.Cell) { p.Mines = c }},
		{"right flag", flag, inkDanger, func(p *Picture, c []engine.Cell) { p.Mines = c }},
		{"first seat", plain, inkFirstSeat, func(p *Picture, c []engine.Cell) { p.Claims[0] = c }},
		{"second seat", plain, inkSecondSeat, func(p *Picture, c []engine.Cell) { p.Claims[1] = c }},
		{"won", flag, inkWon, func(p *Picture, _ []engine.Cell) { p.Status = engine.Won }},
	} {
		for _, theme := range allThemes {
			bare := Picture{View: view, Theme: theme}
			marked := bare
			// The cells off the board would wrap round onto it, were they not left out.
			test.mark(&marked, []engine.Cell{test.cell, at(4, 0), at(-1, 1), at(0, 99)})
			if got := changedCells(t, bare, marked); !slices.Equal(got, []engine.Cell{test.cell}) {
				t.Errorf("%s, %s: changed %v, want %v", theme, test.name, got, test.cell)
			}
			if r := cellRect(marked, test.cell); inksIn(drawn(t, marked), r)[test.want] < r.Dx()*r.Dy()/10 {
				t.Errorf("%s, %s: its colour covers under a tenth of the cell", theme, test.name)
			}
		}
	}
}

func TestWindowIsTintedAndFramed(t *testing.T) {
	p := Picture{View: covered(engine.Beginner.Spec()), Window: area(6, 2, 5, 4)}
	img := drawn(t, p)
	for c := range p.whole().All() {
		r := cellRect(p, c)
		if tinted := inksIn(img, r)[inkWindowTile] > r.Dx()*r.Dy()/3; tinted != p.Window.Contains(c) {
			t.Errorf("%v tinted: %t", c, tinted)
		}
	}
	r := geometryOf(&p).area(area(6, 2, 3, 4))
	if got := inksIn(img, r.Inset(-1))[inkWindow] - inksIn(img, r)[inkWindow]; got != 2*(r.Dx()+r.Dy())+4 {
		t.Errorf("the frame has gaps: %d pixels round %v", got, r)
	}
}

func TestHeatMap(t *testing.T) {
	p := Picture{
		View: position(t, "6x2/4", "......", "..FF1."),
		Odds: []float64{0, 0.001, 0.1, 0.25, 0.5, 0.999, 1, 0.33, 0.5, 1, 0.5, math.NaN()},
	}
	img := drawn(t, p)
	for i, want := range []struct {
		band ink
		text string
	}{{0, "0%"}, {1, "<1%"}, {2, "10%"}, {3, "25%"}, {4, "50%"}, {5, ">99%"}, {6, "100%"}, {3, "33%"}, {4, "50%"}} {
		r := cellRect(p, p.View.CellAt(i))
		if inksIn(img, r)[inkHeat+want.band] < r.Dx()*r.Dy()/3 {
			t.Errorf("odds %v are not in band %d", p.Odds[i], want.band)
		}
		if !hasText(img, r, want.text, oddsFont(r.Dx(), want.text), heatText(want.band)) {
			t.Errorf("odds %v do not read %q", p.Odds[i], want.text)
		}
	}
	if changed := changedCells(t, Picture{View: p.View}, p); len(changed) != 9 {
		t.Errorf("changed %v: a certain flag, a number and unknown odds should look as ever", changed)
	}
}
