package match

import (
	"iter"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// collecting is what the puzzles share whose cruxes count in a Collection. Each
// counts as soon as it is solved or missed, so leaving a puzzle unfinished dodges nothing.
type collecting struct{ judged }

func (collecting) playsObvious(*Match) bool { return true }

func (collecting) afterTurn(m *Match) {
	first := m.lastTurnStart()
	for step, pattern := range m.cruxes() {
		if step == first && m.missesBefore(step) == 0 {
			m.countCrux(CruxSolved, pattern)
		}
	}
}

// afterMiss blames the easiest pattern in the position, which is the one that the player did not see.
func (collecting) afterMiss(m *Match) {
	if m.missesBefore(len(m.record.Steps)) > 1 {
		return
	}
	if proof, err := solver.ProveSafe(m.game.View()); err == nil && proof.Pattern != "" {
		m.countCrux(CruxMissed, proof.Pattern)
	}
}

func (m *Match) countCrux(outcome Outcome, pattern solver.Pattern) {
	result := m.result(0, outcome)
	result.Pattern = pattern
	m.results = append(m.results, result)
}

// missesBefore counts the misses in the position from which a step was made.
func (m *Match) missesBefore(step int) (count int) {
	for _, miss := range m.record.Misses {
		if miss.Steps == step {
			count++
		}
	}
	return count
}

// cruxes yields each step that took a new proof, with its name. One proof can free several cells, and counts once.
func (m *Match) cruxes() iter.Seq2[int, solver.Pattern] {
	return func(yield func(int, solver.Pattern) bool) {
		var freed []engine.Cell
		for step := range m.history() {
			if !step.StartsTurn || slices.Contains(freed, step.Move.Cell) {
				continue
			}
			proof, err := solver.Prove(step.before.game.View(), step.Move.Cell)
			for _, stage := range proof.Inferences {
				freed = append(freed, stage.Safe...)
			}
			if err == nil && proof.Pattern != "" && !yield(step.number, proof.Pattern) {
				return
			}
		}
	}
}

// Patterns names the cruxes that a puzzle's player has solved, in order. It is nil for any other match.
func (m *Match) Patterns() (patterns []solver.Pattern) {
	if m.Rules().Family != PuzzleFamily {
		return nil
	}
	for _, pattern := range m.cruxes() {
		patterns = append(patterns, pattern)
	}
	return patterns
}
