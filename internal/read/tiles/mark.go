package tiles

import (
	"image"
	"math/bits"
	"slices"

	"github.com/minesweeper/minesweeper/internal/read/glyph"
)

// Mark is a digit, a flag or anything else that is drawn on a tile.
type Mark struct {
	Ink   Colour
	Shape glyph.Shape
	// Contrast is the greatest distance of its colours from the ground.
	Contrast float32
	// Bounds is where it lies, in a cell that is glyph.Side wide and high.
	Bounds image.Rectangle
	// IsWriting is set for characters side by side, such as a cell's name.
	IsWriting bool
	// IsTwoTone is set when its top and its foot differ in hue, as no digit's do.
	IsTwoTone bool
	// HasLoop is set when its ink encloses some ground, as that of a 6 does.
	HasLoop bool
}

// middle is the part of a cell that every mark reaches, and no bevel does.
var middle = image.Rect(7, 7, patchSide-7, patchSide-7)

// inner is the part of a cell that holds the largest digit.
var inner = image.Rect(3, 2, patchSide-3, patchSide-2)

// A contrastMap tells how far each sample is from the ground's colour.
type contrastMap [patchSide][patchSide]float32

func (p *patch) mark(ground Colour) *Mark {
	// A tile may be shaded, but only a mark changes this much within a few samples.
	const leastStep, stepLength, inkShare, boldShare = 15, 3, 0.42, 0.55
	var peak, step float32
	var boldest Colour
	for y := middle.Min.Y; y < middle.Max.Y; y++ {
		for x := middle.Min.X; x < middle.Max.X; x++ {
			if distance := p[y][x].Distance(ground); distance > peak {
				peak, boldest = distance, p[y][x]
			}
		}
	}
	for y := middle.Min.Y; y < middle.Max.Y && peak >= leastStep && step < leastStep; y++ {
		for x := middle.Min.X; x < middle.Max.X; x++ {
			step = max(step, p[y-1][x].Distance(p[y-1+stepLength][x]), p[y][x-1].Distance(p[y][x-1+stepLength]))
		}
	}
	if step < leastStep {
		return nil
	}
	contrast := p.contrasts(ground, boldest)
	contrast.boldenHairlines()
	within := p.withinRim(&contrast, boldest, inkShare)
	inked, bounds := contrast.strokes(within, inkShare)
	if bounds.Dx() >= within.Dx()-1 || bounds.Dy() >= within.Dy() { // it has run into a shadow or a line
		inked, bounds = contrast.strokes(within.Intersect(inner), boldShare)
	}
	if bounds.Dy() < patchSide/6 || bounds.Dy() >= inner.Dy() && bounds.Dx() < patchSide/3 {
		return &Mark{Ink: p.ink(&contrast, &inked, 0, patchSide), Contrast: peak, Bounds: bounds} // a speck or a line has no shape
	}
	top, foot := p.ink(&contrast, &inked, bounds.Min.Y, bounds.Min.Y+bounds.Dy()*2/5), p.ink(&contrast, &inked, bounds.Max.Y-bounds.Dy()/4, bounds.Max.Y)
	return &Mark{
		Ink: p.ink(&contrast, &inked, bounds.Min.Y, bounds.Max.Y), Shape: contrast.shape(&inked, bounds), Contrast: peak, Bounds: bounds,
		IsWriting: 4*bounds.Dx() > 5*bounds.Dy() || inked.hasGap(bounds) || inked.hasTwoLines(bounds), IsTwoTone: areTwoTones(ground, top, foot), HasLoop: inked.hasLoop(),
	}
}

// boldenHairlines keeps the thin strokes of a font with serifs, which sampling leaves pale.
func (c *contrastMap) boldenHairlines() {
	const rim, reach, palest, gain, boldest = 4, 2, 0.14, 3, 0.7
	was := *c
	for y := rim; y < patchSide-rim; y++ {
		for x := rim; x < patchSide-rim; x++ {
			if here := was[y][x]; here > palest && here < boldest && (here >= max(was[y-1][x], was[y+1][x]) || here >= max(was[y][x-1], was[y][x+1])) {
				beside := min(max(was[y-reach][x], was[y+reach][x]), max(was[y][x-reach], was[y][x+reach]))
				c[y][x] = max(here, min(gain*(here-beside), boldest))
			}
		}
	}
}

// withinRim is the part of the cell that is left when its bevel, gap or grid line is peeled off.
func (p *patch) withinRim(c *contrastMap, ink Colour, level float32) image.Rectangle {
	const deepest, corner, mostBreaks = 4, 3, 1
	depths := [4]int{1, 1, 1, 1}
	for side := range depths {
		for depth := 1; depth <= deepest; depth++ {
			breaks := 0
			for along := corner; along < patchSide-corner; along++ {
				if y, x := inset(side, depth, along); c[y][x] < 0.7*level {
					breaks++
				}
			}
			if breaks <= mostBreaks && !p.isBar(side, depth, ink) {
				depths[side] = depth + 1
			}
		}
	}
	return image.Rect(depths[3], depths[0], patchSide-depths[1], patchSide-depths[2])
}

// isBar reports whether a line along a side is in a mark's ink and stops short of the corners, as the top of a huge 2 does.
func (p *patch) isBar(side, depth int, ink Colour) bool {
	toInk := func(along int) float32 {
		y, x := inset(side, depth, along)
		return p[y][x].Distance(ink)
	}
	return depth > 1 && 2*toInk(patchSide/2) < min(toInk(0), toInk(patchSide-1))
}

// strokes finds the ink that is joined to the middle of the cell.
func (c *contrastMap) strokes(within image.Rectangle, level float32) (joined mask, bounds image.Rectangle) {
	var all mask
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			if c[y][x] >= level {
				all[y] |= 1 << x
			}
		}
	}
	for y := middle.Min.Y - 1; y <= middle.Max.Y; y++ {
		joined[y] = all[y] & (1<<middle.Max.X - 1<<middle.Min.X)
	}
	for before := (mask{}); joined != before; {
		before = joined
		for y := range joined {
			joined[y] = all[y] & joined.near(y)
		}
	}
	for y, row := range joined {
		if row != 0 {
			bounds = bounds.Union(image.Rect(bits.TrailingZeros32(row), y, bits.Len32(row), y+1))
		}
	}
	return joined, bounds
}

func (c *contrastMap) shape(inked *mask, bounds image.Rectangle) glyph.Shape {
	const faint, solid = 0.2, 0.8
	var drawing glyph.Drawing
	for y := max(bounds.Min.Y-1, 0); y <= min(bounds.Max.Y, patchSide-1); y++ {
		near := inked.near(y)
		for x := range patchSide {
			if inked.has(x, y) || near>>x&1 != 0 && c[y][x] < 0.5 {
				drawing[y][x] = min(max((c[y][x]-faint)/(solid-faint), 0), 1)
			}
		}
	}
	return drawing.Shape()
}

// IsLike reports whether two marks are the same drawing in the same ink.
func (m *Mark) IsLike(other *Mark) bool {
	const sameInk, sameShape, sameHeight = 30, 0.93, 3
	return m.Ink.Distance(other.Ink) < sameInk && abs(m.Bounds.Dy()-other.Bounds.Dy()) <= sameHeight && m.Shape.Likeness(&other.Shape) > sameShape
}

// IsWhere reports whether two marks stand at about the same place in their cells.
func (m *Mark) IsWhere(other *Mark) bool {
	const apart = 5 // in halves of a sample
	shift := m.Bounds.Min.Add(m.Bounds.Max).Sub(other.Bounds.Min.Add(other.Bounds.Max))
	return max(abs(shift.X), abs(shift.Y)) < apart
}

func (m *Mark) isLowNumber() bool {
	const plainly = 0.92
	likeness := m.Shape.Match()
	return !m.IsWriting && slices.Max(likeness[1:4]) > plainly
}

// clarity is how like it is to the nearest known sign.
func (m *Mark) clarity() float32 {
	likeness := m.Shape.Match()
	return slices.Max(likeness[:])
}
