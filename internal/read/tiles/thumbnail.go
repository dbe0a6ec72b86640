package tiles

import (
	"image"
	"iter"
)

const (
	thumbnailSide = 9
	thumbnailRim  = (patchSide - 2*thumbnailSide) / 2
)

// A thumbnail is the inside of a cell, coarsely. Unlike a mark's shape, it does not depend on telling ink from ground.
type thumbnail [thumbnailSide][thumbnailSide]Colour

func (p *patch) thumbnail() *thumbnail {
	var t thumbnail
	for row := range t {
		for column := range t[row] {
			y, x := thumbnailRim+2*row, thumbnailRim+2*column
			for channel := range t[row][column] {
				t[row][column][channel] = (p[y][x][channel] + p[y][x+1][channel] + p[y+1][x][channel] + p[y+1][x+1][channel]) / 4
			}
		}
	}
	return &t
}

// pairs yields the colours of two marked tiles, where the second one's mark lies.
func pairs(tile, model Tile) iter.Seq2[Colour, Colour] {
	area := model.Mark.Bounds.Inset(-1).Sub(image.Pt(thumbnailRim, thumbnailRim))
	return func(yield func(Colour, Colour) bool) {
		for row := max(area.Min.Y/2, 0); row < min((area.Max.Y+1)/2, thumbnailSide); row++ {
			for column := max(area.Min.X/2, 0); column < min((area.Max.X+1)/2, thumbnailSide); column++ {
				if !yield(tile.thumbnail[row][column], model.thumbnail[row][column]) {
					return
				}
			}
		}
	}
}

// Difference is 0 if a marked tile shows just what the model does, and about 1 if their marks have nothing in common.
func (t Tile) Difference(model Tile) float32 {
	var sum Colour
	var apart, spread, count float32
	for a, b := range pairs(t, model) {
		for i := range sum {
			apart, spread, sum[i] = apart+(a[i]-b[i])*(a[i]-b[i]), spread+a[i]*a[i]+b[i]*b[i], sum[i]+a[i]+b[i]
		}
		count += 2
	}
	if count == 0 {
		return 1
	}
	spread -= (sum[0]*sum[0] + sum[1]*sum[1] + sum[2]*sum[2]) / count
	return sqrt((apart + 1) / max(spread, 1))
}

// Lacks reports whether a marked tile is bare in places where the model has ink, so that it cannot be hiding the model's mark.
func (t Tile) Lacks(model Tile) bool {
	inked, bare := 0, 0
	for own, other := range pairs(t, model) {
		if contrast := other.Distance(model.Face.Ground); contrast > 0.4*model.Mark.Contrast {
			if inked++; 4*own.Distance(t.Face.Ground) < contrast {
				bare++
			}
		}
	}
	return 5*bare > inked
}

// IsColourless reports whether a marked tile has only black, white and grey on its ground.
func (t Tile) IsColourless() bool {
	const faintestHue = 14
	ground := t.Face.Ground.Hue()
	for _, row := range t.thumbnail {
		for _, c := range row {
			if hueGap(Colour{}, ground, c.Hue()) > faintestHue || c[1]*ground[1]+c[2]*ground[2] < -faintestHue*ground.Distance(Colour{}) {
				return false
			}
		}
	}
	return true
}
