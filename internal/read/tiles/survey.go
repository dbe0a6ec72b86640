package tiles

import "slices"

// A place is a cell of the lattice: the index of the line before it, on each axis.
type place [2]int

func (p place) moved(a axis, by int) place {
	p[a] += by
	return p
}

// A survey looks at the cells of one lattice as they are asked for, and remembers what it saw.
type survey struct {
	raster
	lattice
	tiles []*Tile
	seams [][2]float32 // negative until measured
	patch patch
}

func newSurvey(r raster, l lattice) *survey {
	places := len(l.lines[across]) * len(l.lines[down])
	return &survey{raster: r, lattice: l, tiles: make([]*Tile, places), seams: slices.Repeat([][2]float32{{-1, -1}}, places)}
}

func (s *survey) index(at place) int { return at[down]*len(s.lines[across]) + at[across] }

func (s *survey) tile(at place) *Tile {
	i := s.index(at)
	if s.tiles[i] == nil {
		columns, rows := s.lines[across][at[across]:], s.lines[down][at[down]:]
		s.tiles[i] = new(s.patch.describe(s.raster, [2]float64{columns[0], rows[0]}, [2]float64{columns[1], rows[1]}))
	}
	return s.tiles[i]
}

// isWhole reports whether the picture holds all of a column or row, give or take its border.
func (s *survey) isWhole(a axis, index int) bool {
	slack := 0.08 * s.pitch[a]
	return index >= 0 && index+1 < len(s.lines[a]) &&
		s.lines[a][index+1]-s.pitch[a] > -slack && s.lines[a][index]+s.pitch[a] < float64(s.size[a])+slack
}

// faintestSeam is the least contrast that counts as a line between cells.
const faintestSeam = 2.5

// meanAt is the colour at a place on an axis, along a stretch of the other axis.
func (s *survey) meanAt(a axis, at int, from, to float64) Colour {
	const mostAveraged = 8
	first, last := round(min(from, to)), round(max(from, to))
	var sum pixelSum
	var count float32
	for j := first; j < max(last, first+1); j += (last-first)/mostAveraged + 1 {
		sum, count = sum+pixelAt(s.pix[s.offset(a, at)+s.offset(a.other(), j):]), count+1
	}
	return colourOf(float32(uint16(sum))/count, float32(uint16(sum>>32))/count, float32(uint16(sum>>16))/count)
}

// contrastOver tells how much the colour changes on passing a place on an axis, all along a stretch of the other axis.
func (s *survey) contrastOver(a axis, at, from, to float64) float32 {
	reach := max(0.16*s.pitch[a], 2)
	least, most := Colour{255, 255, 255}, Colour{-255, -255, -255}
	for i := round(at - reach); i < round(at+reach); i++ {
		for channel, value := range s.meanAt(a, i, from, to) {
			least[channel], most[channel] = min(least[channel], value), max(most[channel], value)
		}
	}
	return least.Distance(most)
}

// crossing is the contrast along a line some share of the way through a cell, in the weaker half of its length.
func (s *survey) crossing(at place, a axis, share float64) float32 {
	line, start, length := s.lines[a][at[a]]+share*s.pitch[a], s.lines[a.other()][at[a.other()]], s.pitch[a.other()]
	return min(s.contrastOver(a, line, start+0.2*length, start+0.45*length), s.contrastOver(a, line, start+0.55*length, start+0.8*length))
}

// seam is the contrast of the line before a cell on an axis.
func (s *survey) seam(at place, a axis) float32 {
	seam := &s.seams[s.index(at)][a]
	if *seam < 0 {
		*seam = s.crossing(at, a, 0)
	}
	return *seam
}

// isRuled reports whether a line parts a cell from the one before it, and is not just texture.
func (s *survey) isRuled(at place, a axis) bool {
	seam := s.seam(at, a)
	return seam >= faintestSeam && (s.tile(at).Mark != nil || seam > 1.5*s.crossing(at, a, 0.5))
}
