package match

import (
	"iter"
	"slices"
)

// pastStep is a step as it was played, even if an undo has since taken it back.
type pastStep struct {
	Step
	// number counts the steps that were played before it.
	number int
	// before is the match as the step found it. That is one copy, which moves on.
	before *Match
	// later are the steps that followed it, up to the next undo.
	later  []Step
	undone bool
}

// history yields every step that was played, in order.
func (m *Match) history() iter.Seq[pastStep] {
	return func(yield func(pastStep) bool) {
		steps, from, number := m.record.Steps, 0, 0
		for _, undo := range append(slices.Clip(m.record.Undone), Undone{Kept: len(steps)}) {
			past, run := m.asOf(from), slices.Concat(steps[from:undo.Kept], undo.Steps)
			for i, step := range run {
				if !yield(pastStep{Step: step, number: number, before: past, later: run[i+1:], undone: from+i >= undo.Kept}) {
					return
				}
				past.replayStep(run[i:])
				number++
			}
			from = undo.Kept
		}
	}
}

// stepsPlayed is how many steps history yields.
func (m *Match) stepsPlayed() int {
	played := len(m.record.Steps)
	for _, undo := range m.record.Undone {
		played += len(undo.Steps)
	}
	return played
}
