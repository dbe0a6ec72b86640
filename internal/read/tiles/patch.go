package tiles

import "github.com/minesweeper/minesweeper/internal/read/glyph"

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
