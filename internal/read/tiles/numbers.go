package tiles

import (
	"math"
	"slices"
)

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func abs[T int | float32 | float64](x T) T { return max(x, -x) }

func round(x float64) int { return int(math.Floor(x + 0.5)) }

func mean(values []float32) (sum float32) {
	for _, value := range values {
		sum += value / float32(len(values))
	}
	return sum
}

// quantile sorts values, and gives the one that lies a share of the way through them.
func quantile(values []float32, share float64) float32 {
	slices.Sort(values)
	return values[int(share*float64(len(values)-1)+0.5)]
}

// A profile is a measure taken at each pixel along an axis.
type profile []float64

// at interpolates between pixels, and is 0 beyond the ends.
func (p profile) at(place float64) float64 {
	i := int(place)
	if place < 0 || i+1 >= len(p) {
		return 0
	}
	return p[i] + (p[i+1]-p[i])*(place-float64(i))
}
