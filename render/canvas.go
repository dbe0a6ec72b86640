package render

import (
	"image"
	"slices"
)

// canvas is a grid of palette indices or, with no palette, a mask of coverages.
//
// Each line starts with a spare zero byte. That is the place of PNG's filter marker,
// so the pixels are filtered and compressed where they lie.
type canvas struct {
	palette       *palette
	width, height int
	pixels        []uint8
}

func newCanvas(p *palette, width, height int, background ink) *canvas {
	c := new(canvas)
	c.reset(p, width, height, background)
	return c
}

// reset makes c a blank canvas, reusing its memory.
func (c *canvas) reset(p *palette, width, height int, background ink) {
	c.palette, c.width, c.height = p, width, height
	c.pixels = slices.Grow(c.pixels[:0], c.stride()*height)[:c.stride()*height]
	clear(c.pixels)
	if background != 0 {
		c.fill(c.bounds(), background)
	}
}

func (c *canvas) stride() int { return c.width + 1 }

func (c *canvas) bounds() image.Rectangle { return image.Rect(0, 0, c.width, c.height) }

func (c *canvas) line(y int) []uint8 { return c.pixels[y*c.stride()+1:][:c.width] }

func (c *canvas) clone() *canvas {
	return &canvas{c.palette, c.width, c.height, slices.Clone(c.pixels)}
}

func (c *canvas) fill(r image.Rectangle, colour ink) {
	if r = r.Intersect(c.bounds()); r.Empty() {
		return
	}
	first := c.line(r.Min.Y)[r.Min.X:r.Max.X]
	for x := range first {
		first[x] = colour
	}
	for y := r.Min.Y + 1; y < r.Max.Y; y++ {
		copy(c.line(y)[r.Min.X:], first)
	}
}

// frame draws a border just inside r.
func (c *canvas) frame(r image.Rectangle, thickness int, colour ink) {
	inner := r.Inset(thickness)
	c.fill(image.Rect(r.Min.X, r.Min.Y, r.Max.X, inner.Min.Y), colour)
	c.fill(image.Rect(r.Min.X, inner.Max.Y, r.Max.X, r.Max.Y), colour)
	c.fill(image.Rect(r.Min.X, r.Min.Y, inner.Min.X, r.Max.Y), colour)
	c.fill(image.Rect(inner.Max.X, r.Min.Y, r.Max.X, r.Max.Y), colour)
}

// paste copies in a sprite, which must lie wholly on c.
func (c *canvas) paste(at image.Point, sprite *canvas) {
	to, stride, width := at.Y*c.stride()+1+at.X, c.stride(), sprite.width
	for from := 1; from < len(sprite.pixels); from += width + 1 {
		copy(c.pixels[to:to+width], sprite.pixels[from:from+width])
		to += stride
	}
}

// stamp paints colour through a mask.
func (c *canvas) stamp(at image.Point, mask *canvas, colour ink) {
	r := mask.bounds().Add(at).Intersect(c.bounds())
	over := &c.palette.over[colour]
	for y := r.Min.Y; y < r.Max.Y; y++ {
		line := c.line(y)[r.Min.X:r.Max.X]
		for x, coverage := range mask.line(y - at.Y)[r.Min.X-at.X:][:len(line)] {
			line[x] = over[coverage&solid][line[x]]
		}
	}
}

func centre(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }
