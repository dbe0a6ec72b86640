package render

import (
	"fmt"
	"image"
	"math"
	"strings"
)

// font is a size of our typeface, in pixels.
type font struct {
	height int // of a capital
	width  int // of a usual glyph
	weight int // of a stroke, in tenths
}

// fontOf gives the font of this height in its natural proportions.
func fontOf(height int) font { return font{height, (height*2 + 1) / 3, height * 17 / 10} }

func (f font) gap() int { return max(1, (f.width+2)/6) }

// fitted narrows f, and then shrinks it, until text is at most room pixels wide.
func (f font) fitted(text string, room int) font {
	for f.measure(text) > room && f.width > 4 {
		f.width--
		f.height = min(f.height, f.width*9/4)
		f.weight = min(f.weight, f.width*29/10)
	}
	return f
}

func (f font) measure(text string) int {
	width := -f.gap()
	for _, r := range text {
		width += f.glyphWidth(r) + f.gap()
	}
	return width
}

func (f font) glyphWidth(r rune) int {
	return (int(glyphs[r].width*float64(10*f.width-f.weight)/6) + f.weight + 5) / 10
}

// align says which part of a text lies at the given x.
type align int

const (
	alignLeft align = iota
	alignCentre
	alignRight
)

// write draws text with its middle at the height at.Y.
func (c *canvas) write(text string, at image.Point, a align, f font, colour ink) {
	at = at.Sub(image.Pt(f.measure(text)*int(a)/2, f.height/2))
	for _, r := range text {
		mask := masks.get(maskKey{r, f}, drawMask)
		c.stamp(at, mask, colour)
		at.X += mask.width + f.gap()
	}
}

type maskKey struct {
	glyph rune
	font  font
}

var masks = cache[maskKey]{budget: 1 << 20}

func drawMask(key maskKey) *canvas {
	f, g := key.font, glyphs[key.glyph]
	tail := f.height / 8 // for Q
	mask := newCanvas(nil, f.glyphWidth(key.glyph), f.height+tail, 0)
	weight := float64(f.weight) / 10
	scaleX, scaleY := (float64(mask.width)-weight)/max(g.width, 1), (float64(f.height)-weight)/10
	for _, path := range g.paths {
		points := make([]point, len(path))
		for i, p := range path {
			points[i] = point{weight/2 + p.x*scaleX, weight/2 + p.y*scaleY}
		}
		mask.cover(stroke(weight, points...).distance)
	}
	return mask
}

type glyph struct {
	width float64
	paths [][]point
}

// glyphs is indexed by rune.
var glyphs = func() (table [256]glyph) {
	for r, text := range glyphPaths {
		table[r] = parseGlyph(text)
	}
	return table
}()

func parseGlyph(text string) glyph {
	var g glyph
	for part := range strings.SplitSeq(text, "/") {
		var path, bend []point
		for word := range strings.FieldsSeq(part) {
			var p point
			if _, err := fmt.Sscanf(strings.Trim(word, "()"), "%g,%g", &p.x, &p.y); err != nil {
				panic(fmt.Sprintf("glyph path %q: %v", text, err))
			}
			switch {
			case word[0] == '(':
				bend = []point{path[len(path)-1], p}
				continue
			case bend != nil:
				path, bend = append(path, curve(append(bend, p)...)[1:]...), nil
			default:
				path = append(path, p)
			}
			g.width = math.Max(g.width, p.x)
		}
		g.paths = append(g.paths, path)
	}
	return g
}
