package render

import (
	"image"
	"strconv"

	"github.com/minesweeper/minesweeper/engine"
)

func rulerFont(side int) font {
	return font{height: side * 12 / 32, width: side * 9 / 32, weight: side * 20 / 32}
}

// drawRulers writes the coordinates on the top and left edges, lighting those of the window.
func drawRulers(c *canvas, g geometry, window engine.Area) {
	f, board := g.rulerFont, g.area(g.shown)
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

// drawArrows points to the columns that a zoom leaves out: from the ends of the
// top ruler, and down the right edge, where no row numbers are in the way.
func drawArrows(c *canvas, g geometry, whole engine.Area) {
	shown, all := g.area(g.shown), g.area(whole)
	arrow := func(x, y int, direction float64) {
		c.stamp(image.Pt(x, y).Sub(image.Pt(g.ruler/2, g.ruler/2)), arrows.get(arrowKey{g.ruler, direction}, drawArrowMask), inkClue)
	}
	top := (g.header + shown.Min.Y) / 2
	if all.Min.X < shown.Min.X {
		arrow(shown.Min.X-g.ruler/2, top, -1)
	}
	if all.Max.X > shown.Max.X {
		for y := top; y < shown.Max.Y-g.side/2; y += 4 * g.side {
			arrow(shown.Max.X+g.ruler*9/16, y, 1)
		}
	}
}

type arrowKey struct {
	side      int
	direction float64
}

var arrows = cache[arrowKey]{budget: 64 << 10}

func drawArrowMask(key arrowKey) *canvas {
	mask := newCanvas(nil, key.side, key.side, 0)
	arrow, scale := arrowShape(key.direction), float64(key.side)/artSide
	mask.cover(func(p point) float64 { return arrow.distance(point{p.x / scale, p.y / scale}) * scale })
	return mask
}
