package engine_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

func TestLevels(t *testing.T) {
	var got []string
	for _, level := range append(engine.Levels(), engine.Custom) {
		got = append(got, fmt.Sprintf("%s %v %d", level, level.Spec(), level.Least3BV()))
	}
	want := []string{"mini 5x5/4 3", "beginner 9x9/10 2", "intermediate 16x16/40 30", "expert 30x16/99 100", "custom 0x0/0 0"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q; want %q", got, want)
	}
}

func TestSpecLimits(t *testing.T) {
	for spec, want := range map[engine.Spec]error{
		specOf(2, 2, 1):     nil,
		specOf(30, 24, 719): nil,
		specOf(1, 9, 1):     engine.ErrSize,
		specOf(9, 1, 1):     engine.ErrSize,
		specOf(31, 9, 1):    engine.ErrSize,
		specOf(9, 25, 1):    engine.ErrSize,
		specOf(-9, -9, 1):   engine.ErrSize,
		specOf(9, 9, 0):     engine.ErrMineCount,
		specOf(9, 9, 81):    engine.ErrMineCount,
	} {
		if err := spec.Validate(); !errors.Is(err, want) {
			t.Errorf("%v gave %v; want %v", spec, err, want)
		}
	}
}

func TestResizedKeepsTheDensity(t *testing.T) {
	for _, c := range []struct{ from, want engine.Spec }{
		{engine.Beginner.Spec(), specOf(18, 9, 20)},
		{engine.Expert.Spec(), specOf(10, 10, 21)},
		{engine.Beginner.Spec(), specOf(2, 2, 1)},
		{specOf(9, 9, 80), specOf(2, 2, 3)},
		{engine.Custom.Spec(), specOf(9, 9, 1)},
	} {
		if got := c.from.Resized(c.want.Size); got != c.want {
			t.Errorf("%v became %v; want %v", c.from, got, c.want)
		}
	}
}
