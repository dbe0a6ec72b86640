//go:build !race

package render

import (
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// The race detector would take twenty times as long over this, with one goroutine to watch.
func TestLongestGameOnTheLargestBoardFitsAnUpload(t *testing.T) {
	game, _ := playedGame(t, specOf(engine.MaxColumns, engine.MaxRows, 250), 1)
	frames := make([]Picture, match.MaxSteps+1)
	for i := range frames {
		frames[i] = game[i*(len(game)-1)/match.MaxSteps]
		frames[i].Seconds = i
	}
	animation, _ := animated(t, frames, uploadLimit)
	if len(animation.Image) != mostFrames {
		t.Errorf("%d frames, want %d", len(animation.Image), mostFrames)
	}
	checkFrame(t, animation, 0, frames[0])
	checkFrame(t, animation, len(animation.Image)-1, frames[match.MaxSteps])
}
