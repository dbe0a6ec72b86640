package tiles

import (
	"math/bits"
	"slices"

	"github.com/minesweeper/minesweeper/internal/read/glyph"
)

// Tile is what one cell looks like.
type Tile struct {
	Face Face
	// Mark is what is drawn on the face, or nil.
	Mark *Mark
	// Stray is the colour inside the rim that is least like the ground.
	Stray Colour
}

// Face is a tile apart from its mark.
type Face struct {
	Ground Colour
	// rim is how much lighter than the ground each side is, which tells a bevel from a grid line.
	rim [4]float32
	// outer has a bit for each side that is on the board's edge, where the frame tints the rim.
	outer uint8
}

// Distance is on the scale of Colour.Distance.
func (f Face) Distance(other Face) float32 {
	var rims, compared float32
	skipped := f.outer | other.outer
	if bits.OnesCount8(skipped) > 2 { // too little would be left to compare
		skipped = 0
	}
	for side := range f.rim {
		if skipped&(1<<side) == 0 {
			rims, compared = rims+abs(f.rim[side]-other.rim[side]), compared+1
		}
	}
	return f.Ground.Distance(other.Ground) + rims/compared
}

// patchSide is the number of samples along a cell, whatever its size.
const patchSide = glyph.Side

// A patch is a cell's colours, by row and column.
type patch [patchSide][patchSide]Colour

// A tap is a place between two pixels: their offsets, and the second one's share of 256.
type tap struct{ first, second, share int }

// sample scales the part of the picture from one corner to another into p.
func (p *patch) sample(r raster, from, to [2]float64) {
	const mostTaps = 3
	var taps [2][patchSide * mostTaps]tap
	each := min(mostTaps, int((to[across]-from[across])/(patchSide*1.7))+1)
	for _, a := range axes {
		for i := range patchSide * each {
			place := round(256 * (from[a] + (to[a]-from[a])*(float64(i)+0.5)/float64(patchSide*each) - 0.5))
			taps[a][i] = tap{r.offset(a, place>>8), r.offset(a, place>>8+1), place & 255}
		}
	}
	scale := 1 / float32(256*each*each)
	for y := range p {
		for x := range p[y] {
			var red, green, blue int
			for _, row := range taps[down][y*each:][:each] {
				upper, lower := r.pix[row.first:], r.pix[row.second:]
				for _, t := range taps[across][x*each:][:each] {
					mixed := mix(t.between(upper), t.between(lower), row.share)
					red, green, blue = red+int(uint16(mixed)), green+int(uint16(mixed>>32)), blue+int(uint16(mixed>>16))
				}
			}
			p[y][x] = colourOf(float32(red)*scale, float32(green)*scale, float32(blue)*scale)
		}
	}
}

func (t tap) between(row []uint8) pixelSum {
	const wholeParts = 0x00ff00ff00ff
	return mix(pixelAt(row[t.first:]), pixelAt(row[t.second:]), t.share) >> 8 & wholeParts
}

// mix gives 256 times a blend of two pixels.
func mix(first, second pixelSum, share int) pixelSum {
	return first*pixelSum(256-share) + second*pixelSum(share)
}

// inset gives the row and column of a sample that lies at some depth from a side: top, right, bottom or left.
func inset(side, depth, along int) (y, x int) {
	if side == 1 || side == 2 {
		depth = patchSide - 1 - depth
	}
	if side%2 == 0 {
		return depth, along
	}
	return along, depth
}

// ground is the commonest colour of the ring that lies inside any bevel and outside any digit.
func (p *patch) ground() (ground Colour) {
	const shades, shadeWidth = 26, 11
	ring := make([]Colour, 0, 4*patchSide)
	var counts [shades][5]float32 // on each side, and in the middle
	shadeOf := func(c Colour) int { return int(c[0])/shadeWidth + 1 }
	count := func(c Colour, part int) {
		for shade := shadeOf(c) - 1; shade <= shadeOf(c)+1; shade++ {
			counts[shade][part]++
		}
	}
	for depth := 3; depth <= 5; depth++ {
		for along := depth + 1; along < patchSide-depth; along += 3 {
			for side := range 4 {
				y, x := inset(side, depth, along)
				ring = append(ring, p[y][x])
				count(p[y][x], side)
			}
		}
	}
	for y := middle.Min.Y; y < middle.Max.Y; y += 2 {
		for x := middle.Min.X + y%4/2; x < middle.Max.X; x += 2 {
			count(p[y][x], 4)
		}
	}
	// The roots favour a colour that is on every side over a shadow that fills two.
	var support [shades]float32
	for shade, c := range counts {
		support[shade] = sqrt(c[0]) + sqrt(c[1]) + sqrt(c[2]) + sqrt(c[3]) + sqrt(c[4])
	}
	commonest := slices.Index(support[:], slices.Max(support[:]))
	ring = slices.DeleteFunc(ring, func(c Colour) bool { return abs(shadeOf(c)-commonest) > 2 })
	values := make([]float32, 0, 4*patchSide)
	for channel := range ground {
		values = values[:0]
		for _, c := range ring {
			values = append(values, c[channel])
		}
		ground[channel] = quantile(values, 0.5)
	}
	return ground
}

func (p *patch) tile() Tile {
	const rimDepth, corner = 3, 5
	face := Face{Ground: p.ground()}
	for side := range face.rim {
		for depth := range rimDepth {
			for along := corner; along < patchSide-corner; along++ {
				y, x := inset(side, depth, along)
				face.rim[side] += (p[y][x][0] - face.Ground[0]) / (rimDepth * (patchSide - 2*corner))
			}
		}
	}
	return Tile{face, p.mark(face.Ground), p.stray(face.Ground)}
}

func (p *patch) stray(ground Colour) Colour {
	const rim = 5
	stray, farthest := ground, float32(0)
	for y := rim; y < patchSide-rim; y++ {
		for _, c := range p[y][rim : patchSide-rim] {
			if distance := c.Distance(ground); distance > farthest {
				stray, farthest = c, distance
			}
		}
	}
	return stray
}
