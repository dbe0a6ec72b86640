package render

import (
	"cmp"
	"image"
	"math"

	"github.com/minesweeper/minesweeper/engine"
)

// geometry says where the parts of a board's picture lie, in pixels.
type geometry struct {
	shown         engine.Area
	side          int // of a cell
	width, height int
	header        int // its height
	ruler         int // the room for coordinates, above and to the left
	rulerFont     font
	origin        image.Point // of the first cell shown
}

func geometryOf(p *Picture) geometry {
	shown := p.shown()
	g := geometry{shown: shown, side: cellSide(shown)}
	g.ruler, g.rulerFont = g.side*3/4, rulerFont(g.side)
	margin := g.side / 4
	right := margin
	if p.Compact && shown.Columns < p.View.Columns {
		right = g.ruler // for the arrows, whichever end is shown, so that the board never shifts
	}
	needed := g.ruler + shown.Columns*g.side + right
	g.width = max(needed, minWidth)
	g.header = min(max(g.width/9, 60), 76)
	if p.Compact {
		g.header = min(max(g.width/12, 46), 76)
		if g.side <= 40 { // on larger cells they are large enough
			g.rulerFont = font{height: g.side * 15 / 32, width: g.side * 11 / 32, weight: g.side * 25 / 32}
		}
	}
	if p.Bare {
		g.width, g.header = needed, g.side/8
	}
	g.origin = image.Pt((g.width-needed)/2+g.ruler, g.header+g.side*11/16)
	g.height = g.origin.Y + shown.Rows*g.side + margin
	return g
}

// minWidth leaves the header room on the narrowest boards.
const minWidth = 384

// cellSide makes cells as large, and so as sharp, as they can be while a whole
// row of them stays within the 32 kB that PNG's compression can look back.
func cellSide(shown engine.Area) int {
	switch longest := max(shown.Columns, shown.Rows); {
	case longest <= 6:
		return 64
	case longest <= 12:
		return 48
	case longest <= 18:
		return 40
	}
	return 32
}

// cell gives the top left pixel of c.
func (g geometry) cell(c engine.Cell) image.Point {
	return image.Pt(c.Column-g.shown.Origin.Column, c.Row-g.shown.Origin.Row).Mul(g.side).Add(g.origin)
}

// area gives the pixels of a.
func (g geometry) area(a engine.Area) image.Rectangle {
	return image.Rect(0, 0, a.Columns*g.side, a.Rows*g.side).Add(g.cell(a.Origin))
}

// naming gives one line wherever a name fits, since that reads best. A board too wide
// for one-letter names takes two lines throughout, which also makes its file smaller.
func (g geometry) naming(c engine.Cell) naming {
	const alphabet = 26
	if g.shown.Columns > alphabet || c.Column >= alphabet && c.Row >= 9 {
		return twoLines
	}
	return oneLine
}

// drawBoard draws p, which must be valid, over whatever c held.
func drawBoard(c *canvas, p *Picture) {
	g := geometryOf(p)
	c.reset(p.Theme.palette(), g.width, g.height, inkPage)
	if !p.Bare {
		drawHeader(c, g, p)
	}
	drawCells(c, g, p)
	window := overlap(p.Window, g.shown)
	drawRulers(c, g, window)
	drawCutEdges(c, g, cmp.Or(p.Within, p.whole()))
	if p.Compact {
		drawArrows(c, g, p.whole())
	}
	if lead := overlap(p.Lead, g.shown); lead != (engine.Area{}) {
		c.frame(g.area(lead).Inset(-1), g.side/16+1, inkClue)
	}
	if window != (engine.Area{}) {
		c.frame(g.area(window).Inset(-g.side/12), g.side/12+1, inkWindow)
	}
}

// longestFullyNamed is the longest side of a board whose quiet cells keep their names.
// Beyond it, the names make a wall of text.
const longestFullyNamed = 12

func drawCells(c *canvas, g geometry, p *Picture) {
	marks := p.marks()
	namesQuietCells := max(p.View.Columns, p.View.Rows) <= longestFullyNamed
	for cell := range g.shown.All() {
		i := p.View.Index(cell)
		key := tileKey{palette: c.palette, side: uint8(g.side), tile: p.View.Tiles[i], marks: marks[i]}
		if key.tile != engine.Covered {
			key.marks &^= markWindow
		}
		if key.marks.has(markWrongFlag) {
			key.tile = engine.WrongFlag
		}
		switch {
		case showsOdds(p, i) && key.tile != engine.WrongFlag:
			key.heat = heatInk(p.Odds[i])
		case key.tile == engine.Covered && !key.marks.has(markFirstSeat|markSecondSeat) && (namesQuietCells || !key.marks.has(markQuiet)):
			key.naming, key.column, key.row = g.naming(cell), uint8(cell.Column), uint8(cell.Row)
		}
		c.paste(g.cell(cell), tiles.get(key, drawTile))
		if key.heat != 0 {
			writeOdds(c, g, cell, key, p.Odds[i])
		}
	}
}

// showsOdds reports whether cell i is on the heat map. A flag is, unless it is certainly right.
func showsOdds(p *Picture, i int) bool {
	if len(p.Odds) == 0 || math.IsNaN(p.Odds[i]) {
		return false
	}
	return p.View.Tiles[i] == engine.Covered || p.View.Tiles[i] == engine.Flagged && p.Odds[i] < 1
}

// writeOdds writes straight onto the board, since names times percentages would swamp the tile cache.
func writeOdds(c *canvas, g geometry, cell engine.Cell, key tileKey, odds float64) {
	at, colour := g.cell(cell), heatText(key.heat-inkHeat)
	if key.tile == engine.Covered {
		name := cell.String()
		f := font{height: g.side * 9 / 32, width: g.side * 7 / 32, weight: g.side * 13 / 32}
		c.write(name, at.Add(image.Pt(g.side/2-1, g.side*7/32)), alignCentre, f.fitted(name, g.side*28/32), colour)
	}
	text := percent(odds)
	c.write(text, at.Add(image.Pt(g.side/2-1, g.side*22/32)), alignCentre, oddsFont(g.side, text), colour)
}

func oddsFont(side int, text string) font {
	return font{height: side * 13 / 32, width: side * 9 / 32, weight: side * 22 / 32}.fitted(text, side*28/32)
}
