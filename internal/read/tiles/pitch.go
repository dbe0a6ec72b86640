package tiles

import (
	"cmp"
	"math"
	"slices"
)

// The pitches that are tried, in pixels from a cell to the next.
const (
	leastPitch = 9.5
	mostPitch  = 320
)

// A rhythm is a pitch at which edges repeat. The strongest on an axis has a strength of 1.
type rhythm struct{ pitch, strength float64 }

// likelyPitches lists the sizes that a cell may have, the likeliest first.
func likelyPitches(edges [2]edgeMap) [][2]float64 {
	const mostTried, mostStretch, squareBonus, oneAxis = 5, 1.5, 1.3, 0.7
	type candidate struct {
		pitch    [2]float64
		strength float64
	}
	var candidates []candidate
	widths, heights := rhythms(edges[across]), rhythms(edges[down])
	for _, width := range widths {
		for _, height := range heights {
			c := candidate{[2]float64{width.pitch, height.pitch}, width.strength * height.strength}
			stretch := max(width.pitch/height.pitch, height.pitch/width.pitch)
			if stretch < 1.04 {
				c.strength *= squareBonus
			}
			if stretch < mostStretch {
				candidates = append(candidates, c)
			}
		}
	}
	// Most cells are square, so one axis will do where text or JPEG's blocks drown the other.
	for _, found := range [][]rhythm{widths, heights} {
		isTried := func(c candidate) bool {
			return max(abs(c.pitch[across]/found[0].pitch-1), abs(c.pitch[down]/found[0].pitch-1)) < 0.04
		}
		if len(found) > 0 && !slices.ContainsFunc(candidates, isTried) {
			candidates = append(candidates, candidate{[2]float64{found[0].pitch, found[0].pitch}, oneAxis})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.strength, a.strength) })
	var pitches [][2]float64
	for _, c := range candidates[:min(len(candidates), mostTried)] {
		pitches = append(pitches, c.pitch)
	}
	return pitches
}

// rhythms finds the pitches at which the edges along an axis repeat.
func rhythms(m edgeMap) []rhythm {
	const repeats, mostKept = 4, 6
	longest := min(mostPitch, float64(m.length)/3)
	likeness := selfLikeness(m, min(int(repeats*longest)+2, m.length))
	var all []rhythm
	for pitch := leastPitch; pitch < longest; pitch += 0.05 {
		r := rhythm{pitch: pitch}
		for n := 1.0; n <= repeats; n++ {
			r.strength += likeness.at(n * pitch)
		}
		all = append(all, r)
	}
	var peaks []rhythm
	for len(all) > 0 && len(peaks) < mostKept {
		peak := slices.MaxFunc(all, func(a, b rhythm) int { return cmp.Compare(a.strength, b.strength) })
		if peak.strength <= 0 {
			break
		}
		peaks = append(peaks, peak)
		all = slices.DeleteFunc(all, func(r rhythm) bool { return abs(r.pitch/peak.pitch-1) < 0.1 })
	}
	for i := len(peaks) - 1; i >= 0; i-- {
		peaks[i].strength /= peaks[0].strength
	}
	return peaks
}

// selfLikeness tells how well the edges match themselves at each shift. The picture
// is taken in bands, so that what lies above or below a board does not drown it.
func selfLikeness(m edgeMap, shifts int) profile {
	const bands = 5
	likeness := make(profile, shifts)
	for band := range bands {
		peaks := sharpened(m.lines(band*m.strips/bands, (band+1)*m.strips/bands, 1))
		for i, peak := range peaks {
			if peak == 0 {
				continue
			}
			for shift, other := range peaks[i:min(i+shifts, len(peaks))] {
				likeness[shift] += peak * other
			}
		}
	}
	// The root makes many repeats count for more than one pair of bold lines.
	for shift, sum := range likeness {
		likeness[shift] = math.Copysign(math.Sqrt(abs(sum)), sum)
	}
	return likeness
}

// sharpened keeps only how each place stands out from those near it.
func sharpened(p profile) profile {
	const reach = 5
	for i := range p {
		p[i] = math.Sqrt(p[i])
	}
	peaks := make(profile, len(p))
	for i := range p {
		near, sum := p[max(i-reach, 0):min(i+reach+1, len(p))], 0.0
		for _, value := range near {
			sum += value
		}
		peaks[i] = p[i] - sum/float64(len(near))
	}
	return peaks
}
