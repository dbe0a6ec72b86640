package read

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strconv"
	"sync"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/minesweeper/minesweeper/engine"
)

// typefaces are none of them known to the reader. The last three are pixel fonts.
var typefaces = sync.OnceValue(func() (faces []font.Face) {
	for _, file := range [][]byte{goregular.TTF, gomedium.TTF, gobold.TTF, goitalic.TTF, gomono.TTF, gomonobold.TTF} {
		parsed, err := opentype.Parse(file)
		if err != nil {
			panic(err)
		}
		face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 48, DPI: 72})
		if err != nil {
			panic(err)
		}
		faces = append(faces, face)
	}
	return append(faces, basicfont.Face7x13, inconsolata.Regular8x16, inconsolata.Bold8x16)
})

// A style is how a program parts its cells.
type style int

const (
	bevelled  style = iota // raised covered cells, and a grid between open ones
	outlined               // flat cells in a grid
	spaced                 // rounded tiles with gaps
	glossy                 // the same, shaded from top to bottom
	chequered              // two shades, and no lines
	floating               // covered tiles on a plain ground
	styles
)

// A look is an imaginary program's art.
type look struct {
	style                      style
	side                       int
	border, digitHeight        float64 // as shares of the side
	page, open, covered, lines color.RGBA
	inks                       [9]color.RGBA
	tintsNumbers               bool
	typeface                   font.Face
	cloth, pole                color.RGBA
	flag                       [3][]float64 // the outlines of its cloth, pole and base
}

func between(random *rand.Rand, low, high float64) float64 { return low + random.Float64()*(high-low) }

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// shade gives a colour of about that lightness, in a random hue.
func shade(random *rand.Rand, lightness, vividness float64) color.RGBA {
	angle := between(random, 0, 2*math.Pi)
	r, g, b := color.YCbCrToRGB(uint8(lightness), uint8(128+vividness*math.Cos(angle)), uint8(128+vividness*math.Sin(angle)))
	return color.RGBA{r, g, b, 255}
}

func lighter(c color.RGBA, by float64) color.RGBA {
	channel := func(value uint8) uint8 { return uint8(min(max(float64(value)+by, 0), 255)) }
	return color.RGBA{channel(c.R), channel(c.G), channel(c.B), 255}
}

func randomLook(random *rand.Rand) look {
	l := look{
		style: style(random.IntN(int(styles))), side: 18 + random.IntN(22), typeface: pick(random, typefaces()...),
		border: between(random, 0.05, 0.11), digitHeight: between(random, 0.42, 0.66), tintsNumbers: random.IntN(8) == 0,
	}
	ground, toInk := between(random, 185, 235), -1.0
	if isDark := random.IntN(3) == 0; isDark {
		ground, toInk = between(random, 25, 65), 1
	}
	l.open, l.covered = shade(random, ground, between(random, 0, 12)), shade(random, ground+toInk*between(random, 25, 70), between(random, 0, 40))
	l.page, l.lines = shade(random, between(random, 20, 245), between(random, 0, 15)), lighter(l.open, pick(random, -22, -22, 20, toInk*100))
	if l.style == bevelled && random.IntN(2) == 0 {
		l.covered, l.page = l.open, l.open
	}
	hasOneInk := random.IntN(4) == 0
	for digit := range l.inks {
		if l.inks[digit] = shade(random, ground+toInk*between(random, 90, 170), 55); hasOneInk {
			l.inks[digit] = l.inks[0]
		}
	}
	l.cloth, l.pole = pick(random, color.RGBA{235, 20, 20, 255}, color.RGBA{200, 30, 60, 255}), lighter(l.open, toInk*220)
	if random.IntN(3) == 0 {
		l.cloth = l.pole
	}
	l.flag = randomFlag(random)
	return l
}

func randomFlag(random *rand.Rand) [3][]float64 {
	pole, reach := between(random, 0.3, 0.42), between(random, 0.3, 0.4)
	if facesLeft := random.IntN(3) == 0; facesLeft {
		pole, reach = 1-pole, -reach
	}
	top, hem, foot, tip, thick := 0.2, between(random, 0.48, 0.58), 0.8, pole+reach, between(random, 0.025, 0.045)
	middle, base := (top+hem)/2, pick(random, 0, 0.12, 0.2)
	return [3][]float64{
		pick(random,
			[]float64{pole, top, tip, middle, pole, hem},
			[]float64{pole, top, tip, top, tip, hem, pole, hem},
			[]float64{pole, top, tip, top, tip - reach/3, middle, tip, hem, pole, hem}),
		{pole - thick, top, pole + thick, top, pole + thick, foot, pole - thick, foot},
		{pole - base, foot, pole - base/2, foot - 0.09, pole + base/2, foot - 0.09, pole + base, foot},
	}
}

func fill(on *image.RGBA, area image.Rectangle, c color.RGBA) {
	draw.Draw(on, area, image.NewUniform(c), image.Point{}, draw.Src)
}

// polygon takes pairs of coordinates, as shares of the tile.
func polygon(tile *image.RGBA, c color.RGBA, points ...float64) {
	side := tile.Rect.Dx()
	r := vector.NewRasterizer(side, side)
	r.MoveTo(float32(points[0])*float32(side), float32(points[1])*float32(side))
	for i := 2; i < len(points); i += 2 {
		r.LineTo(float32(points[i])*float32(side), float32(points[i+1])*float32(side))
	}
	r.ClosePath()
	r.Draw(tile, tile.Rect, image.NewUniform(c), image.Point{})
}

func (l look) face(isOpen, isOdd bool, ground color.RGBA) *image.RGBA {
	tile, b := image.NewRGBA(image.Rect(0, 0, l.side, l.side)), l.border
	fill(tile, tile.Rect, ground)
	switch {
	case l.style == bevelled && !isOpen:
		polygon(tile, lighter(ground, 55), 0, 0, 1, 0, 1-b, b, b, b, b, 1-b, 0, 1)
		polygon(tile, lighter(ground, -60), 1, 1, 1, 0, 1-b, b, 1-b, 1-b, b, 1-b, 0, 1)
	case l.style == bevelled, l.style == outlined:
		fill(tile, image.Rect(0, 0, l.side, 1), l.lines)
		fill(tile, image.Rect(0, 0, 1, l.side), l.lines)
	case l.style == chequered && isOdd:
		fill(tile, tile.Rect, lighter(ground, -10))
	case l.style == spaced, l.style == glossy, l.style == floating && !isOpen:
		gap := l.lines
		if l.style == floating {
			gap = l.open
		}
		for y := 0; y < l.side && l.style == glossy; y++ {
			fill(tile, image.Rect(0, y, l.side, y+1), lighter(ground, 12-24*float64(y)/float64(l.side)))
		}
		near, corner := 0.7*b, 1.8*b
		polygon(tile, gap, 0, 0, 1, 0, 1, 1, 0, 1, 0, 0, corner, near, near, corner, near, 1-corner, corner, 1-near,
			1-corner, 1-near, 1-near, 1-corner, 1-near, corner, 1-corner, near, corner, near)
	}
	return tile
}

func (l look) tile(t engine.Tile, isOdd bool) *image.RGBA {
	ground := l.open
	switch {
	case t == engine.Covered, t == engine.Flagged, t == engine.WrongFlag:
		return l.marked(l.face(false, isOdd, l.covered), t)
	case t == engine.Exploded:
		ground = color.RGBA{240, 40, 30, 255}
	case t.IsOpen() && t > 0 && l.tintsNumbers:
		ground.G, ground.B = ground.G-2*uint8(t), ground.B-min(ground.B, 18)
	}
	return l.marked(l.face(true, isOdd, ground), t)
}

func (l look) marked(tile *image.RGBA, t engine.Tile) *image.RGBA {
	switch t {
	case 0, engine.Covered:
	case engine.Flagged, engine.WrongFlag:
		polygon(tile, l.cloth, l.flag[0]...)
		polygon(tile, l.pole, l.flag[1]...)
		polygon(tile, l.pole, l.flag[2]...)
	case engine.Mine, engine.Exploded:
		var points []float64
		for i := range 32 {
			angle, radius := float64(i)*math.Pi/16, 0.23+l.border*float64(1-min(i%4, 1))
			points = append(points, 0.5+radius*math.Cos(angle), 0.5+radius*math.Sin(angle))
		}
		polygon(tile, l.pole, points...)
	default:
		l.write(tile, strconv.Itoa(int(t)), image.Pt(l.side/2, l.side/2), l.inks[t])
	}
	if t == engine.WrongFlag {
		polygon(tile, l.cloth, 0.15, 0.25, 0.25, 0.15, 0.85, 0.75, 0.75, 0.85)
		polygon(tile, l.cloth, 0.85, 0.25, 0.75, 0.15, 0.15, 0.75, 0.25, 0.85)
	}
	return tile
}

func (l look) write(on *image.RGBA, text string, centre image.Point, ink color.RGBA) {
	bounds, _ := font.BoundString(l.typeface, text)
	large := image.NewRGBA(image.Rect(bounds.Min.X.Floor(), bounds.Min.Y.Floor(), bounds.Max.X.Ceil(), bounds.Max.Y.Ceil()))
	(&font.Drawer{Dst: large, Src: image.NewUniform(ink), Face: l.typeface, Dot: fixed.Point26_6{}}).DrawString(text)
	var inked image.Rectangle // a pixel font's bounds include its margins
	for y := large.Rect.Min.Y; y < large.Rect.Max.Y; y++ {
		for x := large.Rect.Min.X; x < large.Rect.Max.X; x++ {
			if large.RGBAAt(x, y).A != 0 {
				inked = inked.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	height := int(l.digitHeight*float64(l.side) + 0.5)
	size := image.Pt((height*inked.Dx()+inked.Dy()/2)/inked.Dy(), height)
	draw.BiLinear.Scale(on, image.Rectangle{Max: size}.Add(centre.Sub(size.Div(2))), large, inked, draw.Over, nil)
}
