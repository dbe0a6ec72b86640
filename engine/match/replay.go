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
	Standing *Standing
}

// Replay yields the match from its start to how it stands, in at most the
// given number of frames (two or more). No frame shows more than View does.
func (m *Match) Replay(most int) iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		stride := max(1, (len(m.record.Steps)+most-2)/max(1, most-1))
		var moved []engine.Cell
		for i, past := range m.history() {
			if i%stride == 0 {
				if !yield(past.frame(moved)) {
					return
				}
				moved = nil
			}
			moved = append(moved, m.record.Steps[i].Move.Cell)
		}
		yield(m.frame(moved))
	}
}

func (m *Match) frame(moved []engine.Cell) Frame {
	return Frame{View: m.View(), State: m.State(), Elapsed: m.Elapsed(), Moved: moved, Standing: m.Standing()}
}

// history yields the index of each step, with the match as it stood just before it. That is one copy, which moves on.
func (m *Match) history() iter.Seq2[int, *Match] {
	return func(yield func(int, *Match) bool) {
		past := m.asOf(0)
		for i := range m.record.Steps {
			if !yield(i, past) {
				return
			}
			past.replayStep(m.record.Steps[i:])
		}
	}
}
