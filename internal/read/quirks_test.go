package read

import (
	"image"
	"image/color"
	"math/rand/v2"

	"golang.org/x/image/draw"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// A quirk is something that only some programs or some screenshots have.
type quirk string

var quirks = []quirk{"nothing", "pointer", "hover", "queries", "huge digits", "flags by colour", "two flag colours", "oblong cells", "scrolled", "zeros"}

// area gives the pixels of a cell, in a scene that is not yet cropped or scaled.
func (s scene) area(c engine.Cell) image.Rectangle {
	side := s.board.Dx() / s.Columns
	return image.Rect(0, 0, side, side).Add(s.board.Min).Add(image.Pt(c.Column, c.Row).Mul(side))
}

// redraw draws the cells that show a tile in another look, with some chance.
func (s scene) redraw(random *rand.Rand, tile engine.Tile, chance float64, drawn func(isOdd bool) *image.RGBA) {
	for i := range s.Tiles {
		if c := s.CellAt(i); s.Tiles[i] == tile && random.Float64() < chance {
			draw.Draw(s.picture, s.area(c), drawn((c.Column+c.Row)%2 == 1), image.Point{}, draw.Src)
		}
	}
}

// quirkyWindow draws a game with the quirks that belong to its cells.
func (l look) quirkyWindow(random *rand.Rand, v engine.View, q quirk) scene {
	if q == "huge digits" {
		l.digitHeight, l.typeface = between(random, 0.68, 0.78), pick(random, typefaces()[2], typefaces()[5], typefaces()[8])
	}
	s, other := l.window(v), l
	anyCell := func() image.Rectangle { return s.area(v.CellAt(random.IntN(v.Cells()))) }
	switch q {
	case "pointer":
		s.pointAt(anyCell().Min.Add(image.Pt(random.IntN(l.side), random.IntN(l.side))), pick(random, color.Gray{}, color.Gray{255}))
	case "hover":
		draw.Draw(s.picture, anyCell(), image.NewUniform(color.NRGBA{255, 255, 140, 50}), image.Point{}, draw.Over)
	case "queries":
		s.redraw(random, engine.Covered, 0.04, func(isOdd bool) *image.RGBA {
			tile := l.tile(engine.Covered, isOdd)
			l.write(tile, "?", image.Pt(l.side/2, l.side/2), l.pole)
			return tile
		})
	case "zeros":
		s.redraw(random, 0, 1, func(isOdd bool) *image.RGBA {
			tile := l.tile(0, isOdd)
			l.write(tile, "0", image.Pt(l.side/2, l.side/2), l.inks[0])
			return tile
		})
	case "flags by colour":
		s.redraw(random, engine.Flagged, 1, func(bool) *image.RGBA { return l.face(false, false, color.RGBA{255, 20, 20, 255}) })
	case "two flag colours":
		other.cloth = color.RGBA{20, 60, 255, 255}
		s.redraw(random, engine.Flagged, 0.4, func(isOdd bool) *image.RGBA { return other.tile(engine.Flagged, isOdd) })
	}
	return s
}

func (s scene) pointAt(tip image.Point, body color.Gray) {
	arrow := image.NewRGBA(image.Rect(0, 0, 20, 20))
	outline := 255 - body.Y
	polygon(arrow, color.RGBA{outline, outline, outline, 255}, 0, 0, 0.62, 0.62, 0.38, 0.64, 0.52, 0.92, 0.34, 1, 0.2, 0.7, 0, 0.88)
	polygon(arrow, color.RGBA{body.Y, body.Y, body.Y, 255}, 0.05, 0.12, 0.5, 0.57, 0.3, 0.59, 0.45, 0.9, 0.37, 0.93, 0.22, 0.61, 0.05, 0.77)
	draw.Copy(s.picture, tip, arrow, arrow.Rect, draw.Over, nil)
}

// scrolled hides the last rows under a bar, as a browser or a phone does to a board that does not fit.
func (s scene) scrolled(random *rand.Rand) scene {
	side, bar := s.board.Dx()/s.Columns, s.picture.Rect
	bar.Min.Y = s.board.Max.Y - int(between(random, 1.25, 1.7)*float64(side))
	fill(s.picture, bar, shade(random, between(random, 20, 245), 10))
	s.Rows, s.Cut = s.Rows-2, solver.Bottom
	s.Tiles = s.Tiles[:s.Cells()]
	return s
}
