package match_test

import (
	"slices"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

func TestReplayShowsEachStepAndTheMinesOnlyAtTheEnd(t *testing.T) {
	s := mini(t, match.Solo).turns(alice, "a1; flag d1")
	must(t, s.Resign(alice, s.next()))
	type shown struct {
		board   string
		state   match.State
		elapsed time.Duration
	}
	var frames []shown
	for frame := range s.Replay(100) {
		frames = append(frames, shown{testkit.Rows(frame.View), frame.State, frame.Elapsed})
	}
	same(t, "frames", frames, []shown{
		{"..... ..... ..... ..... .....", match.Running, 0},
		{miniOpened, match.Running, 0},
		{"001F. 00111 11000 *2111 .*..*", match.Resigned, time.Second},
	})
}

func TestReplayFitsItsFramesAndDropsNoMove(t *testing.T) {
	s := daily(t, noon).clear(alice)
	var want []engine.Cell
	for _, step := range s.Record().Steps {
		want = append(want, step.Move.Cell)
	}
	for most := 2; most < 50; most++ {
		frames := slices.Collect(s.Replay(most))
		if len(frames) > most {
			t.Errorf("%d frames, but at most %d were asked for", len(frames), most)
		}
		var moved []engine.Cell
		for _, frame := range frames {
			moved = append(moved, frame.Moved...)
		}
		same(t, "moves", moved, want)
		same(t, "last frame", frames[len(frames)-1].View, s.View())
	}
}

func TestADuelsReplayHasTheClaimsSoFar(t *testing.T) {
	var scores [][2]int
	for frame := range duel(t, false).turns(alice, "a5; a1").turns(bob, "b5").Replay(10) {
		scores = append(scores, [2]int{len(frame.Standing.Claims[0]), len(frame.Standing.Claims[1])})
	}
	same(t, "scores", scores, [][2]int{{0, 0}, {1, 0}, {1, 0}, {1, 1}})
}
