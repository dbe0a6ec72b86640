package render

import (
	"fmt"
	"image"
	"strconv"

	"github.com/minesweeper/minesweeper/engine"
)

// headerKey is everything that decides how a header looks, short of its numbers and map.
type headerKey struct {
	palette       *palette
	width, height int
	status        engine.Status
	duel, zoomed  bool
	hearts, lives int // zero where the face shows
}

const mostHearts = 5

var headers = cache[headerKey]{budget: 2 << 20}

// headerPlaces says where a header's parts lie. A plate holds an icon, then a number.
type headerPlaces struct {
	left, middle, right image.Rectangle
	locator             image.Rectangle // the map of a zoomed board
}

func (key headerKey) places() headerPlaces {
	const pad = 8
	high := key.height - pad - pad/2
	plate := func(x, width int) image.Rectangle { return image.Rect(x, pad, x+width, pad+high) }
	middle, locator := high, 0
	if key.duel {
		middle = min(high*9/4, key.width/4)
	}
	if key.hearts > 0 {
		middle = min(high*key.hearts*7/8+pad, key.width/4)
	}
	if key.zoomed {
		locator = min(high*7/4, key.width/7) + pad
	}
	side := min(high*13/4, (key.width-middle-locator)/2-2*pad)
	x := (key.width - middle - locator) / 2
	return headerPlaces{
		left: plate(pad, side), middle: plate(x, middle), right: plate(key.width-pad-side, side),
		locator: plate(x+middle+pad, max(locator-pad, 0)),
	}
}

// iconRoom is the width that a plate gives its icon.
func iconRoom(plate image.Rectangle) int { return min(plate.Dy(), plate.Dx()*2/5) }

func plateFont(room image.Rectangle, text string) font {
	return fontOf(room.Dy()*9/16).fitted(text, room.Dx()-12)
}

func drawBlankHeader(key headerKey) *canvas {
	c := newCanvas(key.palette, key.width, key.height, inkPage)
	plate := func(r image.Rectangle) pen {
		c.panel(r)
		room := float64(iconRoom(r))
		return c.pen().icon(float64(r.Min.X)+room*0.55, float64(centre(r).Y), room*0.8)
	}
	at := key.places()
	if key.duel {
		plate(at.left).claim(0)
		plate(at.middle).mine(inkText, inkPanel)
		plate(at.right).claim(1)
		return c
	}
	plate(at.left).mine(inkText, inkPanel)
	plate(at.right).stopwatch(inkText)
	if key.hearts > 0 {
		drawHearts(c, at.middle, key.lives, key.hearts)
		return c
	}
	middle := centre(at.middle)
	c.pen().icon(float64(middle.X), float64(middle.Y), float64(at.middle.Dy())).face(key.status)
	return c
}

// drawHearts fills a heart for each life, and leaves the others hollow.
func drawHearts(c *canvas, plate image.Rectangle, lives, hearts int) {
	c.panel(plate)
	step, middle := float64(plate.Dx()-8)/float64(hearts), centre(plate)
	for i := range hearts {
		p := c.pen().icon(float64(middle.X)+step*(float64(i)-float64(hearts-1)/2), float64(middle.Y), step*0.95)
		if i < lives {
			p.paint(inkFirstSeat, heartShape())
		} else {
			p.paint(inkMuted, heartShape().outline(2.4))
		}
	}
}

func drawHeader(c *canvas, g geometry, p *Picture) {
	key := headerKey{palette: c.palette, width: g.width, height: g.header, status: p.Status, duel: p.Duel, zoomed: g.shown != p.whole()}
	if p.Status == engine.Playing && !p.Duel {
		key.hearts, key.lives = p.MaxLives, p.Lives
	}
	c.paste(image.Point{}, headers.get(key, drawBlankHeader))
	number := func(text string, plate image.Rectangle) {
		plate.Min.X += iconRoom(plate)
		c.write(text, centre(plate), alignCentre, plateFont(plate, text), inkText)
	}
	at := key.places()
	if p.Duel {
		number(strconv.Itoa(len(p.Claims[0])), at.left)
		number(strconv.Itoa(p.minesLeft()), at.middle)
		number(strconv.Itoa(len(p.Claims[1])), at.right)
	} else {
		number(strconv.Itoa(p.minesLeft()), at.left)
		number(clock(p.Seconds), at.right)
	}
	if key.zoomed {
		drawLocator(c, at.locator, p.View, g.shown)
	}
}

// drawLocator draws the whole board in small, with a frame round the part that is shown.
func drawLocator(c *canvas, room image.Rectangle, view engine.View, shown engine.Area) {
	const border = 3
	unit := max(1, min((room.Dx()-2*border)/view.Columns, (room.Dy()-2*border)/view.Rows))
	origin := centre(room).Sub(image.Pt(view.Columns, view.Rows).Mul(unit).Div(2))
	place := func(a engine.Area) image.Rectangle {
		return image.Rect(0, 0, a.Columns*unit, a.Rows*unit).Add(image.Pt(a.Origin.Column, a.Origin.Row).Mul(unit)).Add(origin)
	}
	whole := place(engine.Area{Columns: view.Columns, Rows: view.Rows})
	c.fill(whole.Inset(-border), inkShadow)
	c.fill(whole, inkOpen)
	for i, tile := range view.Tiles {
		if tile == engine.Covered {
			c.fill(place(engine.Area{Origin: view.CellAt(i), Columns: 1, Rows: 1}), inkCovered)
		}
	}
	c.frame(place(shown).Inset(-border), border, inkClue)
}

// clock gives m:ss or h:mm:ss. It stops short of 100 hours, to stay legible.
func clock(seconds int) string {
	seconds = min(max(seconds, 0), 100*3600-1)
	if seconds < 3600 {
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}
