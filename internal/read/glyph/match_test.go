package glyph

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestSketchesAreWellFormed(t *testing.T) {
	stroke := regexp.MustCompile(`^#?[0-8][0-9a-c]( [0-8][0-9a-c])+$`)
	for sign, ways := range sketches {
		for _, sketch := range ways {
			if slices.ContainsFunc(strings.Split(sketch, "; "), func(s string) bool { return !stroke.MatchString(s) }) {
				t.Errorf("sign %d: %q", sign, sketch)
			}
		}
	}
}

func TestADigitIsKnownAtAnotherSizeAndPlace(t *testing.T) {
	for digit, ways := range sketches[:Flag] {
		for _, sketch := range ways {
			shape := draw(sketch, 1, func(p point) point { return point{0.8*p.x - 1, 0.7*p.y + 6} }).Shape()
			if likeness := shape.Match(); likeness[digit] < slices.Max(likeness[:]) {
				t.Errorf("%q is a %d, but matches %.2f", sketch, digit, likeness)
			}
		}
	}
}
