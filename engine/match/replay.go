package match

import (
	"iter"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

// Frame is a moment of a replay.
type Frame struct {
	View    engine.View
	State   State
	Elapsed time.Duration
	Moved   []engine.Cell // since the frame before
	Claims  [2][]engine.Cell
}

// Replay yields the match from its start to how it stands, in at most the
// given number of frames (two or more). No frame shows more than View does.
func (m *Match) Replay(most int) iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		steps, past := m.record.Steps, m.asOf(0)
		stride := max(1, (len(steps)+most-2)/max(1, most-1))
		var moved []engine.Cell
		for batch := range slices.Chunk(steps, stride) {
			if !yield(past.frame(moved)) {
				return
			}
			moved = nil
			for _, step := range batch {
				_, _ = past.game.Play(step.Move) // the match has played these very steps
				past.log(step)
				past.spendLife()
				moved = append(moved, step.Move.Cell)
			}
		}
		yield(m.frame(moved))
	}
}

func (m *Match) frame(moved []engine.Cell) Frame {
	return Frame{View: m.View(), State: m.State(), Elapsed: m.Elapsed(), Moved: moved, Claims: m.Standing().Claims}
}
