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
	height   int // in samples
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
	const leastStep, stepLength, inkShare, boldShare = 20, 3, 0.42, 0.55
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
	within := contrast.withinRim(inkShare)
	inked, bounds := contrast.strokes(within, inkShare)
	if bounds.Dx() >= within.Dx()-1 || bounds.Dy() >= within.Dy() { // it has run into a shadow or a line
		inked, bounds = contrast.strokes(within.Intersect(inner), boldShare)
	}
	if bounds.Dy() < patchSide/6 || bounds.Dy() >= inner.Dy() && bounds.Dx() < patchSide/3 {
		return &Mark{Contrast: peak} // a speck or a line has no shape
	}
	top, foot := p.ink(&contrast, &inked, bounds.Min.Y, bounds.Min.Y+bounds.Dy()*2/5), p.ink(&contrast, &inked, bounds.Max.Y-bounds.Dy()/4, bounds.Max.Y)
	return &Mark{
		Ink: p.ink(&contrast, &inked, bounds.Min.Y, bounds.Max.Y), Shape: contrast.shape(&inked, bounds), Contrast: peak, height: bounds.Dy(),
		IsWriting: inked.hasGap(bounds) || inked.hasTwoLines(bounds), IsTwoTone: areTwoTones(ground, top, foot), HasLoop: inked.hasLoop(),
	}
}

// withinRim is the part of the cell that is left when its bevel, gap or grid line is peeled off.
func (c *contrastMap) withinRim(level float32) image.Rectangle {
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
			if breaks <= mostBreaks {
				depths[side] = depth + 1
			}
		}
	}
	return image.Rect(depths[3], depths[0], patchSide-depths[1], patchSide-depths[2])
}

// A mask has a word for each row of samples, and a bit for each column.
type mask [patchSide]uint32

func (m *mask) has(x, y int) bool { return m[y]>>x&1 != 0 }

// near gives the samples of a row that are set, or are next to one that is.
func (m *mask) near(y int) uint32 {
	row := m[max(y-1, 0)] | m[y] | m[min(y+1, patchSide-1)]
	return row<<1 | row | row>>1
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

// hasGap reports whether a clear column parts the ink, with most of its height on either side.
func (m *mask) hasGap(bounds image.Rectangle) bool {
	for x := bounds.Min.X + 1; x < bounds.Max.X-1; x++ {
		left, on, right := 0, 0, 0
		for _, row := range m {
			left, on, right = left+int(min(row&(1<<x-1), 1)), on+int(row>>x&1), right+int(min(row>>(x+1), 1))
		}
		if on == 0 && 4*min(left, right) >= 3*bounds.Dy() {
			return true
		}
	}
	return false
}

func (m *mask) hasLoop() bool {
	const wholeRow = 1<<patchSide - 1
	outside := mask{0: wholeRow, patchSide - 1: wholeRow}
	for before := (mask{}); outside != before; {
		before = outside
		for y := 1; y < patchSide-1; y++ {
			outside[y] = (outside[y-1] | outside[y+1] | outside[y]<<1 | outside[y]>>1 | outside[y]) & wholeRow &^ m[y]
		}
	}
	for y := range m {
		if outside[y]|m[y] != wholeRow {
			return true
		}
	}
	return false
}

// hasTwoLines reports whether a clear row parts the ink near its middle.
func (m *mask) hasTwoLines(bounds image.Rectangle) bool {
	return slices.Contains(m[bounds.Min.Y+bounds.Dy()/3:bounds.Max.Y-bounds.Dy()/3], 0)
}

// otherHue is the least hueGap between two inks.
const otherHue = 28

// hueGap is how far a colour is from any coat of an ink on the ground, thick or thin.
func hueGap(ground, ink, c Colour) float32 {
	var inkSquared, squared, product float32
	for i := range c {
		toInk, toColour := ink[i]-ground[i], c[i]-ground[i]
		inkSquared, squared, product = inkSquared+toInk*toInk, squared+toColour*toColour, product+toInk*toColour
	}
	return sqrt(max(squared-product*product/max(inkSquared, 1), 0))
}

func areTwoTones(ground, a, b Colour) bool {
	return min(hueGap(ground, a, b), hueGap(ground, b, a)) > otherHue
}

// contrasts measures against the boldest ink. A second ink counts in full, or a bright pole would outshine its flag.
func (p *patch) contrasts(ground, boldest Colour) (c contrastMap) {
	const leastOfSecondInk = 10
	var widest float32
	inSecondInk := 0
	for y := middle.Min.Y; y < middle.Max.Y; y++ {
		for x := middle.Min.X; x < middle.Max.X; x++ {
			if gap := hueGap(ground, boldest, p[y][x]); gap > otherHue {
				widest, inSecondInk = max(widest, gap), inSecondInk+1
			}
		}
	}
	peak := boldest.Distance(ground)
	for y := range p {
		for x := range p[y] {
			if c[y][x] = p[y][x].Distance(ground) / peak; inSecondInk >= leastOfSecondInk {
				c[y][x] = max(c[y][x], hueGap(ground, boldest, p[y][x])/widest)
			}
		}
	}
	return c
}

// ink is the colour of the strokes in some rows, where they are boldest.
func (p *patch) ink(c *contrastMap, inked *mask, from, to int) (ink Colour) {
	var total float32
	for y := from; y < to; y++ {
		for x := range p[y] {
			if inked.has(x, y) {
				weight := c[y][x] * c[y][x]
				ink, total = Colour{ink[0] + weight*p[y][x][0], ink[1] + weight*p[y][x][1], ink[2] + weight*p[y][x][2]}, total+weight
			}
		}
	}
	return Colour{ink[0] / total, ink[1] / total, ink[2] / total}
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
	return m.Ink.Distance(other.Ink) < sameInk && abs(m.height-other.height) <= sameHeight && m.Shape.Likeness(&other.Shape) > sameShape
}

func (m *Mark) isLowNumber() bool {
	const plainly = 0.92
	likeness := m.Shape.Match()
	return !m.IsWriting && slices.Max(likeness[1:4]) > plainly
}
