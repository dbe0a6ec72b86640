package match

import (
	"iter"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

// Frame is a moment of a replay.
type Frame struct {
	View     engine.View
	State    State
	Elapsed  time.Duration
	Moved    []engine.Cell // since the frame before
	Standing Standing
}

// Replay yields the match from its start to how it stands, undone moves too, in at most
// the given number of frames (two or more). No frame shows more than View does.
func (m *Match) Replay(most int) iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		stride := max(1, (m.stepsPlayed()+most-2)/max(1, most-1))
		var moved []engine.Cell
		for step := range m.history() {
			if step.number%stride == 0 {
				if !yield(step.before.frame(moved)) {
					return
				}
				moved = nil
			}
			moved = append(moved, step.Move.Cell)
		}
		yield(m.frame(moved))
	}
}

func (m *Match) frame(moved []engine.Cell) Frame {
	return Frame{View: m.View(), State: m.State(), Elapsed: m.Elapsed(), Moved: moved, Standing: m.Standing()}
}
