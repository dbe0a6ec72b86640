package match

import (
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// ObviousMoves is what the bot did after the last turn, on a board where it plays the obvious moves.
type ObviousMoves struct{ Opened, Flagged []engine.Cell }

// ObviousMoves is zero if the bot had nothing to do.
func (m *Match) ObviousMoves() ObviousMoves { return m.obviousMoves }

// playObvious ends a turn. Its moves follow from the layout by obviousRule, so they are not stored.
// Their order is fixed too: it decides how many cells are open when flags win a game.
func (m *Match) playObvious() {
	due := m.botDue && m.variant.playsObvious(m) && m.game.Status() == engine.Playing
	m.botDue, m.obviousMoves = false, ObviousMoves{}
	if !due {
		return
	}
	before := m.game.View()
	do := func(action engine.Action, c engine.Cell) {
		_, _ = m.game.Play(engine.Move{Action: action, Cell: c}) // once the game is won, the rest has nothing to do
	}
	rule := newObviousRule(before.Spec)
	for m.game.Status() == engine.Playing {
		safe, mines := rule.moves(m.game.View())
		for _, c := range safe {
			do(engine.Unflag, c)
			do(engine.Open, c)
		}
		for _, c := range mines {
			do(engine.Flag, c)
		}
		if len(safe) == 0 {
			break
		}
	}
	for i, tile := range m.game.View().Tiles {
		if tile != before.Tiles[i] && tile.IsOpen() {
			m.obviousMoves.Opened = append(m.obviousMoves.Opened, before.CellAt(i))
		} else if tile != before.Tiles[i] {
			m.obviousMoves.Flagged = append(m.obviousMoves.Flagged, before.CellAt(i))
		}
	}
}

// decisions counts the turns in which a player opened something, after the board was dealt.
func (m *Match) decisions() (count int) {
	counted := false
	for _, step := range m.record.Steps {
		counted = counted && !step.StartsTurn
		if !counted && opens(step.Move) {
			count, counted = count+1, true
		}
	}
	if m.Rules().ToOrder {
		return max(0, count-1)
	}
	return count
}

func opens(move engine.Move) bool { return move.Action == engine.Open || move.Action == engine.Chord }

// Lead gives a part of a running Think board that holds a proof, near the last open. For any other match it is zero.
func (m *Match) Lead() engine.Area {
	if m.Kind() != Think || !m.Dealt() || m.Over() || m.record.Unseen {
		return engine.Area{}
	}
	for _, step := range slices.Backward(m.record.Steps) {
		if opens(step.Move) {
			return LeadNear(m.game.View(), step.Move.Cell)
		}
	}
	return LeadNear(m.game.View(), m.record.Opening)
}

// LeadNear gives a part of the board, at most 7×7, that holds one of the easiest safe cells and its proof, or zero.
// It ignores the player's flags, or else moving one would shift the area round the answer.
func LeadNear(view engine.View, focus engine.Cell) engine.Area {
	view.Tiles = slices.Clone(view.Tiles)
	for i, tile := range view.Tiles {
		if tile == engine.Flagged {
			view.Tiles[i] = engine.Covered
		}
	}
	view = withObviousFlags(view)
	easiest, _, _ := solver.NextCells(view) // a position that is too hard has none
	if len(easiest) == 0 {
		return engine.Area{}
	}
	proof, _ := solver.Prove(view, focus.Nearest(easiest))
	return solver.ProofArea(view, proof)
}
