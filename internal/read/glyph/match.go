package glyph

import (
	"strconv"
	"strings"
	"sync"
)

// Match tells how like each sign the shape is, from 0 to 1.
func (s *Shape) Match() (likeness [Signs]float32) {
	for sign, shapes := range models() {
		for i := range shapes {
			likeness[sign] = max(likeness[sign], s.Likeness(&shapes[i]))
		}
	}
	return likeness
}

// models are the sketches, drawn with pens from fine to bold. Digits
// are drawn in italics too, and the other signs facing either way.
var models = sync.OnceValue(func() (shapes [Signs][]Shape) {
	for sign, ways := range sketches {
		second := func(p point) point { return point{p.x + 0.22*(Side/2-p.y), p.y} }
		if Sign(sign) >= Flag {
			second = func(p point) point { return point{Side - p.x, p.y} }
		}
		for _, sketch := range ways {
			for _, pen := range []float32{0.8, 1.4, 2} {
				shapes[sign] = append(shapes[sign], draw(sketch, pen, func(p point) point { return p }).Shape())
			}
			shapes[sign] = append(shapes[sign], draw(sketch, 1.1, second).Shape())
		}
	}
	return shapes
})

type point struct{ x, y float32 }

// draw takes the pen's radius in samples.
func draw(sketch string, pen float32, move func(point) point) *Drawing {
	var d Drawing
	for stroke := range strings.SplitSeq(sketch, "; ") {
		points, isFilled := pointsOf(strings.TrimPrefix(stroke, "#"), move), strings.HasPrefix(stroke, "#")
		for y := range d {
			for x := range d[y] {
				p := point{float32(x), float32(y)}
				for i := range points[1:] {
					d[y][x] = max(d[y][x], min(1, pen+0.5-p.distanceTo(points[i], points[i+1])))
				}
				if isFilled && p.isInside(points) {
					d[y][x] = 1
				}
			}
		}
	}
	return &d
}

func pointsOf(stroke string, move func(point) point) (points []point) {
	const scale = 1.2
	for digits := range strings.FieldsSeq(stroke) {
		n, _ := strconv.ParseUint(digits, 16, 8) // a test checks the sketches
		points = append(points, move(point{7 + scale*float32(n>>4), 4.5 + scale*float32(n&15)}))
	}
	return points
}

// distanceTo measures to the nearest point of the line from a to b.
func (p point) distanceTo(a, b point) float32 {
	dx, dy := b.x-a.x, b.y-a.y
	along := min(max(((p.x-a.x)*dx+(p.y-a.y)*dy)/max(dx*dx+dy*dy, 1e-9), 0), 1)
	dx, dy = a.x+along*dx-p.x, a.y+along*dy-p.y
	return sqrt(dx*dx + dy*dy)
}

func (p point) isInside(corners []point) bool {
	inside := false
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		if (a.y > p.y) != (b.y > p.y) && p.x < a.x+(b.x-a.x)*(p.y-a.y)/(b.y-a.y) {
			inside = !inside
		}
	}
	return inside
}
