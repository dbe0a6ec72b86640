// Package glyph tells a digit, a flag or a mine by its outline alone, in any font, size or colour.
package glyph

import "math"

// Side is the number of samples along a Drawing.
const Side = 24

// Drawing is how much ink there is, from 0 to 1, by row and column.
type Drawing [Side][Side]float32

const (
	zonesAcross, zonesDown = 4, 5
	directions             = 8
	// frameSide is the number of samples along a drawing once it is scaled to fill its frame.
	frameSide = 20
)

// Shape is how much of an outline faces each way, in each zone of its frame. It has a length of 1.
type Shape [zonesDown * zonesAcross * directions]float32

// Likeness is 1 for the same shape, and less for any other.
func (s *Shape) Likeness(other *Shape) float32 {
	var a, b, c, d float32
	for i := 0; i < len(s); i += 4 {
		a, b, c, d = a+s[i]*other[i], b+s[i+1]*other[i+1], c+s[i+2]*other[i+2], d+s[i+3]*other[i+3]
	}
	return a + b + c + d
}

// Mean gives the shape that several have in common.
func Mean(shapes []*Shape) (mean Shape) {
	for _, s := range shapes {
		for i, value := range s {
			mean[i] += value
		}
	}
	mean.normalize()
	return mean
}

func (s *Shape) normalize() {
	length := max(sqrt(s.Likeness(s)), 1e-9)
	for i := range s {
		s[i] /= length
	}
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Shape describes the drawing, wherever it lies and however large it is.
func (d *Drawing) Shape() (s Shape) {
	framed := d.framed()
	for y := 1; y < frameSide-1; y++ {
		above, row, below := &framed[y-1], &framed[y], &framed[y+1]
		for x := 1; x < frameSide-1; x++ {
			rightward := above[x+1] + 2*row[x+1] + below[x+1] - above[x-1] - 2*row[x-1] - below[x-1]
			downward := below[x-1] + 2*below[x] + below[x+1] - above[x-1] - 2*above[x] - above[x+1]
			if rightward != 0 || downward != 0 {
				s.addEdge(x, y, rightward, downward)
			}
		}
	}
	for i := range s {
		s[i] = sqrt(s[i])
	}
	s.normalize()
	return s
}

// addEdge shares an edge between the two nearest directions and the four nearest zones.
func (s *Shape) addEdge(x, y int, rightward, downward float32) {
	straight, diagonal := 0, 4 // the first four directions are straight
	wide, tall := max(rightward, -rightward), max(downward, -downward)
	if rightward < 0 {
		straight, diagonal = 1, 5
	}
	if tall > wide {
		straight = 2
	}
	if downward < 0 {
		diagonal += 2
		straight += straight / 2
	}
	straightPart, diagonalPart := max(wide-tall, tall-wide), math.Sqrt2*min(wide, tall)
	column, right := zoneOf(x, zonesAcross)
	row, lower := zoneOf(y, zonesDown)
	for i, share := range [4]float32{(1 - right) * (1 - lower), right * (1 - lower), (1 - right) * lower, right * lower} {
		zone := s[((row+i/2)*zonesAcross+column+i%2)*directions:]
		zone[straight] += share * straightPart
		zone[diagonal] += share * diagonalPart
	}
}

// zoneOf gives the zone at or before a sample, and the share that belongs to the next.
func zoneOf(sample, zones int) (zone int, next float32) {
	place := min(max((float32(sample)-1.5)/(frameSide-4)*float32(zones)-0.5, 0), float32(zones)-1.001)
	return int(place), place - float32(int(place))
}

// framed centres the ink and scales it by its spread, which a stray speck or a serif hardly changes.
func (d *Drawing) framed() (framed [frameSide][frameSide]float32) {
	const spreadsInFrame = 4.5
	var mass, sumX, sumY, sumXX, sumYY float32
	for y := range d {
		for x, ink := range d[y] {
			fx, fy := float32(x), float32(y)
			mass, sumX, sumY, sumXX, sumYY = mass+ink, sumX+ink*fx, sumY+ink*fy, sumXX+ink*fx*fx, sumYY+ink*fy*fy
		}
	}
	if mass == 0 {
		return framed
	}
	centreX, centreY := sumX/mass, sumY/mass
	width, height := sqrt(max(sumXX/mass-centreX*centreX, 0.1)), sqrt(max(sumYY/mass-centreY*centreY, 0.1))
	width = max(width, 0.45*height) // a bare stroke stays thin
	for y := range framed {
		for x := range framed[y] {
			framed[y][x] = d.at(centreX+width*spreadsInFrame*((float32(x)+0.5)/frameSide-0.5), centreY+height*spreadsInFrame*((float32(y)+0.5)/frameSide-0.5))
		}
	}
	return framed
}

// at interpolates between samples.
func (d *Drawing) at(x, y float32) float32 {
	if x < 0 || y < 0 || x >= Side-1 || y >= Side-1 {
		return 0
	}
	column, row := int(x), int(y)
	right, lower := x-float32(column), y-float32(row)
	return (d[row][column]*(1-right)+d[row][column+1]*right)*(1-lower) + (d[row+1][column]*(1-right)+d[row+1][column+1]*right)*lower
}
