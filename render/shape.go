package render

import (
	"image"
	"math"
)

type point struct{ x, y float64 }

// shape is a figure within a box, known by each point's distance from its edge: negative inside.
type shape struct {
	min, max point
	distance func(point) float64
}

func disc(x, y, radius float64) shape { return box(x-radius, y-radius, x+radius, y+radius, radius) }

// box is a rectangle with corners of the given radius.
func box(left, top, right, bottom, radius float64) shape {
	return shape{point{left, top}, point{right, bottom}, func(p point) float64 {
		dx := max(left+radius-p.x, p.x-right+radius)
		dy := max(top+radius-p.y, p.y-bottom+radius)
		if dx > 0 && dy > 0 {
			return math.Sqrt(dx*dx+dy*dy) - radius
		}
		return max(dx, dy) - radius
	}}
}

// stroke is a line with round ends through the points.
func stroke(width float64, points ...point) shape {
	s := shape{min: points[0], max: points[0]}
	for _, p := range points {
		s.min = point{min(s.min.x, p.x), min(s.min.y, p.y)}
		s.max = point{max(s.max.x, p.x), max(s.max.y, p.y)}
	}
	s.distance = func(p point) float64 {
		least := math.Inf(1)
		for i, b := range points {
			a := points[max(i-1, 0)]
			dx, dy := b.x-a.x, b.y-a.y
			along := 0.0
			if a != b {
				along = min(max(((p.x-a.x)*dx+(p.y-a.y)*dy)/(dx*dx+dy*dy), 0), 1)
			}
			x, y := p.x-a.x-along*dx, p.y-a.y-along*dy
			least = min(least, x*x+y*y)
		}
		return math.Sqrt(least)
	}
	return s.grown(width / 2)
}

func polygon(corners ...point) shape {
	corners = append(corners[:len(corners):len(corners)], corners[0])
	edge := stroke(0, corners...)
	return shape{edge.min, edge.max, func(p point) float64 {
		distance := edge.distance(p)
		for i, b := range corners[1:] {
			if a := corners[i]; (a.y > p.y) != (b.y > p.y) && p.x < a.x+(p.y-a.y)/(b.y-a.y)*(b.x-a.x) {
				distance = -distance
			}
		}
		return distance
	}}
}

// star has one tip straight up.
func star(x, y, outer, inner float64, tips int) shape {
	corners := make([]point, 2*tips)
	for i := range corners {
		radius := [2]float64{outer, inner}[i%2]
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(tips))
		corners[i] = point{x + radius*sin, y - radius*cos}
	}
	return polygon(corners...)
}

// curve follows the quadratic Bézier curves given as start, control, end, control, end and so on.
func curve(points ...point) []point {
	const steps = 6
	path := []point{points[0]}
	for ; len(points) >= 3; points = points[2:] {
		a, b, c := points[0], points[1], points[2]
		for step := 1; step <= steps; step++ {
			t := float64(step) / steps
			u := 1 - t
			path = append(path, point{u*u*a.x + 2*u*t*b.x + t*t*c.x, u*u*a.y + 2*u*t*b.y + t*t*c.y})
		}
	}
	return path
}

// grown is s with a margin all round, which also rounds its corners.
func (s shape) grown(by float64) shape {
	return shape{point{s.min.x - by, s.min.y - by}, point{s.max.x + by, s.max.y + by},
		func(p point) float64 { return s.distance(p) - by }}
}

// outline is the band just inside the edge of s.
func (s shape) outline(width float64) shape {
	return shape{s.min, s.max, func(p point) float64 { return math.Abs(s.distance(p)+width/2) - width/2 }}
}

// pen paints shapes on a canvas, moved and scaled.
type pen struct {
	canvas *canvas
	origin point
	scale  float64
}

// pen gives a pen that works in pixels.
func (c *canvas) pen() pen { return pen{canvas: c, scale: 1} }

// artSide is the side of the square in which tiles and icons are designed.
const artSide = 32

// icon gives a pen whose art fills the square of this side about (x, y).
func (p pen) icon(x, y, side float64) pen {
	origin := point{p.origin.x + (x-side/2)*p.scale, p.origin.y + (y-side/2)*p.scale}
	return pen{p.canvas, origin, p.scale * side / artSide}
}

func (p pen) paint(colour ink, shapes ...shape) {
	for _, s := range shapes {
		r := image.Rect(
			int(p.origin.x+s.min.x*p.scale)-1, int(p.origin.y+s.min.y*p.scale)-1,
			int(p.origin.x+s.max.x*p.scale)+2, int(p.origin.y+s.max.y*p.scale)+2,
		).Intersect(p.canvas.bounds())
		over := &p.canvas.palette.over[colour]
		for y := r.Min.Y; y < r.Max.Y; y++ {
			line := p.canvas.line(y)
			for x := r.Min.X; x < r.Max.X; x++ {
				at := point{(float64(x) + 0.5 - p.origin.x) / p.scale, (float64(y) + 0.5 - p.origin.y) / p.scale}
				line[x] = over[coverage(s.distance(at)*p.scale)][line[x]]
			}
		}
	}
}

// panel draws a rounded plate. Only its corners need a pen, which is slow.
func (c *canvas) panel(r image.Rectangle) {
	const radius = 10
	inner := r.Inset(radius)
	for _, x := range [2]int{inner.Min.X, inner.Max.X} {
		for _, y := range [2]int{inner.Min.Y, inner.Max.Y} {
			c.pen().paint(inkPanel, disc(float64(x), float64(y), radius))
		}
	}
	c.fill(image.Rect(inner.Min.X, r.Min.Y, inner.Max.X, r.Max.Y), inkPanel)
	c.fill(image.Rect(r.Min.X, inner.Min.Y, r.Max.X, inner.Max.Y), inkPanel)
}

// cover adds a shape to a mask, given each point's distance from it in pixels.
func (c *canvas) cover(distance func(point) float64) {
	for y := range c.height {
		line := c.line(y)
		for x := range line {
			line[x] = max(line[x], coverage(distance(point{float64(x) + 0.5, float64(y) + 0.5})))
		}
	}
}

// coverage is how much of a pixel a shape covers, given the distance in pixels from the pixel's middle.
func coverage(distance float64) uint8 { return uint8(min(max(0.5-distance, 0), 1)*solid + 0.5) }
