package tiles

import "slices"

const shades, shadeWidth = 26, 11

func shadeOf(c Colour) int { return int(c[0])/shadeWidth + 1 }

// grounds gives the commonest colour of the ring that lies inside any bevel and outside most
// digits. A second colour follows if it is nearly as common, as the ink of a huge digit can be.
func (p *patch) grounds() []Colour {
	const middlePart, nearly, apart = 4, 0.45, 4
	ring := make([]Colour, 0, 4*patchSide)
	var counts [shades][middlePart + 1]float32 // on each side, and in the middle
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
			count(p[y][x], middlePart)
		}
	}
	// The roots favour a colour that is in every part over a shadow that fills two.
	var support [shades]float32
	for shade, parts := range counts {
		for _, n := range parts {
			support[shade] += sqrt(n)
		}
	}
	var grounds []Colour
	for most := slices.Max(support[:]); len(grounds) < 2 && slices.Max(support[:]) >= nearly*most; {
		shade := slices.Index(support[:], slices.Max(support[:]))
		if ground, found := medianOfShade(ring, shade); found {
			grounds = append(grounds, ground)
		}
		clear(support[max(shade-apart, 0):min(shade+apart+1, shades)])
	}
	if len(grounds) == 0 { // noise, in which no colour stands out
		return ring[:1]
	}
	return grounds
}

func medianOfShade(colours []Colour, shade int) (median Colour, found bool) {
	values := make([]float32, 0, 4*patchSide)
	for channel := range median {
		values = values[:0]
		for _, c := range colours {
			if abs(shadeOf(c)-shade) <= 2 {
				values = append(values, c[channel])
			}
		}
		if len(values) == 0 {
			return Colour{}, false
		}
		median[channel] = quantile(values, 0.5)
	}
	return median, true
}
