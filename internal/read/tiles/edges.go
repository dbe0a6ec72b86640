package tiles

import (
	"encoding/binary"
	"math"
)

// stripWidth is how many pixels of a line are averaged, which quiets noise and saves work.
const stripWidth = 4

// An edgeMap tells how sharply the colour changes at each pixel along one axis, in each strip of the other.
type edgeMap struct {
	length, strips int
	strength       []uint8
}

func (m edgeMap) strip(i int) []uint8 { return m.strength[i*m.length:][:m.length] }

// A pixelSum holds sums of red, green and blue, in 16 bits each.
type pixelSum uint64

func pixelAt(pix []uint8) pixelSum {
	p := pixelSum(binary.LittleEndian.Uint32(pix))
	return p&0x00ff00ff | p&0xff00<<24
}

// strengths flatten contrast, so that a faint grid counts beside bold text.
var strengths = func() (table [1024]uint8) {
	const noise = 1.5
	for i := range table {
		table[i] = uint8(40 * math.Log1p(max(0, float64(i)/stripWidth-noise)/3))
	}
	return table
}()

func (s pixelSum) edgeTo(other pixelSum) uint8 {
	if s == other {
		return 0
	}
	change := func(shift int) int { return abs(int(uint16(s>>shift)) - int(uint16(other>>shift))) }
	return strengths[max(change(0), change(16), change(32))%len(strengths)]
}

// findEdges reads the picture once, in the order in which it lies in memory.
func findEdges(r raster) (maps [2]edgeMap) {
	for _, a := range axes {
		strips := r.size[a.other()] / stripWidth
		maps[a] = edgeMap{r.size[a], strips, make([]uint8, strips*r.size[a])}
	}
	width := r.size[across]
	columns := make([]pixelSum, width)
	twoAbove := [2][]pixelSum{make([]pixelSum, maps[down].strips), make([]pixelSum, maps[down].strips)}
	for y := range r.size[down] {
		row := r.pix[y*r.step[down]:][:4*width]
		for strip, above := range twoAbove[y%2] {
			pix, sums := row[4*stripWidth*strip:][:4*stripWidth], columns[stripWidth*strip:][:stripWidth]
			a, b, c, d := pixelAt(pix), pixelAt(pix[4:]), pixelAt(pix[8:]), pixelAt(pix[12:])
			sums[0], sums[1], sums[2], sums[3] = sums[0]+a, sums[1]+b, sums[2]+c, sums[3]+d
			if sum := a + b + c + d; sum != above {
				twoAbove[y%2][strip] = sum
				if y >= 2 {
					maps[down].strip(strip)[y-1] = sum.edgeTo(above)
				}
			}
		}
		if y%stripWidth == stripWidth-1 {
			strip := maps[across].strip(y / stripWidth)
			for x := 1; x < stripWidth*maps[down].strips-1; x++ {
				strip[x] = columns[x-1].edgeTo(columns[x+1])
			}
			clear(columns)
		}
	}
	return maps
}

// lines sums the edges that start in some strips, and run on unbroken through a span of strips more.
func (m edgeMap) lines(from, to, span int) profile {
	p := make(profile, m.length)
	for s := max(from, 0); s < min(to, m.strips-span); s++ {
		for i, strength := range m.strip(s) {
			if strength == 0 {
				continue
			}
			for further := s + 1; further <= s+span && strength != 0; further++ {
				strength = min(strength, m.strength[further*m.length+i])
			}
			p[i] += float64(strength)
		}
	}
	return p
}
