package tiles

import "math"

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
	total := float32(math.SmallestNonzeroFloat32)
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
