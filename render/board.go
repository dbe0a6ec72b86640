package render

import (
	"image"
	"math"
	"strconv"

	"github.com/minesweeper/minesweeper/engine"
)

// geometry says where the parts of a board's picture lie, in pixels.
type geometry struct {
	shown         engine.Area
	side          int // of a cell
	width, height int
	header        int         // its height
	ruler         int         // the room for coordinates, above and to the left
	origin        image.Point // of the first cell shown
}

func geometryOf(shown engine.Area) geometry {
	g := geometry{shown: shown, side: cellSide(shown)}
	g.ruler = g.side * 3 / 4
	margin := g.side / 4
	needed := g.ruler + shown.Columns*g.side + margin
	g.width = max(needed, minWidth)
	g.header = min(max(g.width/9, 60), 76)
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
	g := geometryOf(p.shown())
	c.reset(p.Theme.palette(), g.width, g.height, inkPage)
	drawHeader(c, g, p)
	drawCells(c, g, p)
	window := overlap(p.Window, g.shown)
	drawRulers(c, g, window)
	drawCutEdges(c, g, p.whole())
	if window != (engine.Area{}) {
		c.frame(g.area(window).Inset(-g.side/12), g.side/12+1, inkWindow)
	}
}

func drawCells(c *canvas, g geometry, p *Picture) {
	marks := p.marks()
	for cell := range g.shown.All() {
		i := p.View.Index(cell)
		key := tileKey{palette: c.palette, side: uint8(g.side), tile: p.View.Tiles[i], marks: marks[i]}
		if key.tile != engine.Covered {
			key.marks &^= markWindow
		}
		if key.tile == engine.Flagged && p.Status == engine.Won {
			key.marks |= markWon
		}
		switch {
		case showsOdds(p, i):
			key.heat = heatInk(p.Odds[i])
		case key.tile == engine.Covered && !key.marks.has(markFirstSeat|markSecondSeat):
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

func rulerFont(side int) font {
	return font{height: side * 12 / 32, width: side * 9 / 32, weight: side * 20 / 32}
}

// drawRulers writes the coordinates on the top and left edges, lighting those of the window.
func drawRulers(c *canvas, g geometry, window engine.Area) {
	f, board := rulerFont(g.side), g.area(g.shown)
	edge := g.side / 12 // left clear for the window's frame and a zoom's dashes
	top := image.Rect(board.Min.X, g.header, board.Max.X, board.Min.Y-edge)
	left := image.Rect(board.Min.X-g.ruler, board.Min.Y, board.Min.X-edge, board.Max.Y)
	label := func(text string, r image.Rectangle, lit bool) {
		colour := inkRuler
		if lit {
			c.fill(r, inkWindow)
			colour = inkOpen
		}
		c.write(text, centre(r), alignCentre, f.fitted(text, r.Dx()-2), colour)
	}
	for i := range g.shown.Columns {
		column := g.shown.Origin.Column + i
		r := image.Rect(top.Min.X+i*g.side, top.Min.Y, top.Min.X+(i+1)*g.side, top.Max.Y)
		label(engine.ColumnName(column), r, window.Contains(engine.Cell{Column: column, Row: window.Origin.Row}))
	}
	for i := range g.shown.Rows {
		row := g.shown.Origin.Row + i
		r := image.Rect(left.Min.X, left.Min.Y+i*g.side, left.Max.X, left.Min.Y+(i+1)*g.side)
		label(strconv.Itoa(row+1), r, window.Contains(engine.Cell{Column: window.Origin.Column, Row: row}))
	}
}

// drawCutEdges dashes each edge beyond which a zoomed board goes on.
// Without it, a player would count the neighbours there as none.
func drawCutEdges(c *canvas, g geometry, whole engine.Area) {
	shown, all := g.area(g.shown), g.area(whole)
	thick, dash := g.side/10, g.side/4
	for y := shown.Min.Y + dash/2; y < shown.Max.Y; y += 2 * dash {
		if all.Min.X < shown.Min.X {
			c.fill(image.Rect(shown.Min.X-thick, y, shown.Min.X, y+dash), inkClue)
		}
		if all.Max.X > shown.Max.X {
			c.fill(image.Rect(shown.Max.X, y, shown.Max.X+thick, y+dash), inkClue)
		}
	}
	for x := shown.Min.X + dash/2; x < shown.Max.X; x += 2 * dash {
		if all.Min.Y < shown.Min.Y {
			c.fill(image.Rect(x, shown.Min.Y-thick, x+dash, shown.Min.Y), inkClue)
		}
		if all.Max.Y > shown.Max.Y {
			c.fill(image.Rect(x, shown.Max.Y, x+dash, shown.Max.Y+thick), inkClue)
		}
	}
}
