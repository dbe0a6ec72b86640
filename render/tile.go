package render

import (
	"image"
	"math"
	"strconv"

	"github.com/minesweeper/minesweeper/engine"
)

// tileKey is everything that decides how one cell looks, short of the odds written on it.
// Its fields leave no padding, which lets a map hash it in one piece.
type tileKey struct {
	palette     *palette
	side        uint8
	tile        engine.Tile
	marks       marks
	heat        ink // zero off the heat map
	naming      naming
	column, row uint8 // zero when unnamed, so that such tiles are shared
}

// naming is how a cell's name is set on it.
type naming uint8

const (
	unnamed naming = iota
	oneLine
	twoLines // letters over digits, which keeps AD16 as large as A1
)

var tiles = cache[tileKey]{budget: 6 << 20}

func drawTile(key tileKey) *canvas {
	if key.naming != unnamed {
		blank := key
		blank.naming, blank.column, blank.row = unnamed, 0, 0
		c := tiles.get(blank, drawTile).clone()
		writeName(c, key)
		return c
	}
	side := int(key.side)
	c := newCanvas(key.palette, side, side, inkGrid)
	c.fill(image.Rect(0, 0, side-1, side-1), inkOpen)
	p := pen{canvas: c, scale: float64(side) / artSide}
	drawFace(p, key)
	switch {
	case key.marks.has(markPencil):
		p.paint(inkDanger, box(0, 0, 31.5, 31.5, 4).outline(3.5))
	case key.marks.has(markClue) && key.tile == engine.Covered:
		p.paint(inkGold, box(0, 0, 31.5, 31.5, 4).outline(2.2))
	case key.marks.has(markClue):
		p.paint(inkClue, box(0, 0, 31.5, 31.5, 5).outline(3))
	case key.marks.has(markLast):
		p.paint(inkLast, box(0, 0, 31.5, 31.5, 4).outline(2))
	case key.marks.has(markFresh) && key.tile != 0:
		p.paint(inkLast, disc(26.5, 5, 2.2))
	}
	return c
}

func drawFace(p pen, key tileKey) {
	art := p.icon(15.5, 15.5, artSide)
	switch {
	case key.marks.has(markFirstSeat):
		art.claim(0)
	case key.marks.has(markSecondSeat):
		art.claim(1)
	case key.heat != 0:
		p.flat(key.heat)
		if key.tile == engine.Flagged {
			p.icon(16, 8.5, 18).flag(inkBlack, inkBlack)
		}
	case key.tile == engine.Covered:
		drawCovered(p, key.marks)
	case key.tile == engine.Flagged && key.marks.has(markSafe):
		p.paint(inkSafe, safeShape())
		p.icon(15.5, 16, 27).flag(inkDanger, inkBlack)
	case key.tile == engine.Flagged && key.marks.has(markMine):
		p.paint(inkDanger, dangerShape())
		p.icon(15.5, 16, 27).flag(inkWhite, inkWhite)
	case key.marks.has(markWon):
		p.raised(inkWon)
		art.flag(inkGold, inkWhite)
	case key.tile == engine.Flagged:
		p.raised(inkFlagged)
		art.flag(inkFlag, inkPole)
	case key.tile == engine.WrongFlag:
		p.flat(inkGold)
		p.icon(12.5, 14.5, 29).flag(inkBlack, inkBlack)
		p.icon(22, 22, 16).cross(7, inkDanger)
	case key.tile == engine.Mine && key.marks.has(markExplained) && key.marks.has(markMine):
		p.paint(inkDanger, dangerShape())
		p.icon(15.5, 15.5, 25).mine(inkWhite, inkDanger)
	case key.tile == engine.Mine && key.marks.has(markQuiet):
		p.raised(key.palette.quiet.tile)
		p.icon(15.5, 15, 22).mine(key.palette.quiet.name, key.palette.quiet.tile)
	case key.tile == engine.Mine:
		p.flat(inkMineTile)
		art.mine(inkBlack, inkWhite)
	case key.tile == engine.Exploded:
		p.flat(inkDanger)
		art.explosion()
	case key.tile > 0:
		side, colour := int(key.side), inkOne+ink(key.tile)-1
		if key.marks.has(markExplained) && key.marks.has(markClue) {
			p.paint(inkGold, box(0, 0, 31.5, 31.5, 5))
			colour = inkBlack
		}
		p.canvas.write(strconv.Itoa(int(key.tile)), image.Pt(side/2, side/2-1), alignCentre, numberFont(side), colour)
	}
}

// A hint's marks differ in shape as well as colour: round is safe, spiked is a mine.
func safeShape() shape   { return disc(15.5, 15.5, 15.5) }
func dangerShape() shape { return star(15.5, 15.5, 16.5, 13, 12) }

func drawCovered(p pen, m marks) {
	switch {
	case m.has(markSafe):
		p.paint(inkSafe, safeShape())
	case m.has(markMine):
		p.paint(inkDanger, dangerShape())
	case m.has(markClue):
		p.flat(inkBlack)
	case m.has(markWindow):
		p.raised(inkWindowTile)
	case m.has(markListed):
		p.raised(p.canvas.palette.listed.tile)
	case m.has(markQuiet):
		p.raised(p.canvas.palette.quiet.tile)
	default:
		p.raised(inkCovered)
	}
}

// slab is a rounded tile, less a lip at the bottom. Larger tiles keep a wider gap.
func slab(side, lip int) shape {
	gap := (side + 8) / 24
	near, far := float64(gap/2), float64(side-(gap+1)/2)
	return box(near, near, far, far-float64(lip), float64(side)/9)
}

// flat fills the tile, up to the grid line.
func (p pen) flat(colour ink) {
	c := p.canvas
	if c.palette.style == bevelled {
		c.fill(image.Rect(0, 0, c.width-1, c.height-1), colour)
		return
	}
	c.fill(c.bounds(), inkPage)
	c.pen().paint(colour, slab(c.width, 0))
}

// raised makes the tile look as if it could be pressed.
func (p pen) raised(colour ink) {
	c := p.canvas
	side, lip := float64(c.width), c.width/16
	if c.palette.style == bevelled {
		c.fill(c.bounds(), inkShadow)
		c.pen().paint(inkHighlight, polygon(point{0, 0}, point{side, 0}, point{0, side}))
		c.fill(c.bounds().Inset(lip), colour)
		return
	}
	p.flat(inkShadow)
	c.pen().paint(colour, slab(c.width, lip))
}

func numberFont(side int) font {
	return font{height: side * 19 / 32, width: side * 14 / 32, weight: side * 40 / 32}
}

func twoLineFont(side int) font {
	return font{height: side * 11 / 32, width: side * 9 / 32, weight: side * 18 / 32}
}

// nameFont is as large as fits where cells are small. Where they are large it
// holds back, so that the names do not outshine the numbers.
func nameFont(side int) font {
	if side > 40 {
		return font{height: side * 12 / 32, width: side * 8 / 32, weight: side * 17 / 32}
	}
	return font{height: side * 14 / 32, width: side * 9 / 32, weight: side * 20 / 32}
}

func writeName(c *canvas, key tileKey) {
	side, colour := c.width, inkName
	room := side * 25 / 32
	switch {
	case key.marks.has(markSafe):
		colour = inkBlack
	case key.marks.has(markMine):
		colour = inkWhite
	case key.marks.has(markClue):
		colour = inkGold
	case key.marks.has(markListed):
		colour = key.palette.listed.name
	case key.marks.has(markQuiet):
		colour = key.palette.quiet.name
	}
	cell := engine.Cell{Column: int(key.column), Row: int(key.row)}
	if key.naming == oneLine {
		name := cell.String()
		f := nameFont(side)
		c.write(name, image.Pt(side/2, side/2-1), alignCentre, f.fitted(name, room), colour)
		return
	}
	f := twoLineFont(side)
	c.write(engine.ColumnName(cell.Column), image.Pt(side/2, side*8/32+side/40), alignCentre, f, colour)
	c.write(strconv.Itoa(cell.Row+1), image.Pt(side/2, side*22/32-side/64), alignCentre, f, colour)
}

// heatInk gives the heat map's colour for a chance of a mine. The bands are
// narrow at the low end, where a player chooses among guesses.
func heatInk(odds float64) ink {
	if odds <= 0 {
		return inkHeat
	}
	for band, limit := range [heatBands - 2]float64{0.1, 0.2, 0.35, 0.6, 1} {
		if odds < limit {
			return inkHeat + 1 + ink(band)
		}
	}
	return inkHeat + heatBands - 1
}

func heatText(band ink) ink {
	if band == heatBands-1 {
		return inkWhite
	}
	return inkBlack
}

// percent words a share from 0 to 1, and never rounds one to "none" or "all".
func percent(share float64) string {
	rounded := int(math.Round(100 * min(max(share, 0), 1)))
	switch {
	case rounded == 0 && share > 0:
		return "<1%"
	case rounded == 100 && share < 1:
		return ">99%"
	}
	return strconv.Itoa(rounded) + "%"
}
