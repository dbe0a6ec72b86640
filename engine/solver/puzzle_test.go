package solver

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAnExampleIsOneCruxOfItsPatternOnAHalfOpenBoard(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, pattern := range Patterns() {
		for range 20 {
			example, err := DealExample(t.Context(), random, pattern)
			if err != nil || !slices.Equal(example.Patterns, []Pattern{pattern}) || len(example.Open) < 10 {
				t.Fatalf("%s gave %+v, %v", pattern, example, err)
			}
		}
	}
}
