package match

import (
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

// IsPencilStroke reports whether the mode takes a move as a change of pencil marks, which nothing judges.
func (r Rules) IsPencilStroke(move engine.Move) bool {
	return r.HasPencil() && (move.Action == engine.Flag || move.Action == engine.Unflag || move.Action == engine.ToggleFlag)
}

// pencil draws or erases a mark, and holds back an open of a marked cell. It reports whether that is all there is to the move.
func (m *Match) pencil(move engine.Move, at time.Time) bool {
	marked := slices.Contains(m.record.Pencilled, move.Cell)
	if !m.Rules().IsPencilStroke(move) {
		return marked && move.Action != engine.Sweep
	}
	m.touch(at)
	m.erase(move.Cell)
	if move.Action == engine.Flag || move.Action == engine.ToggleFlag && !marked {
		m.record.Pencilled = append(m.record.Pencilled, move.Cell)
	}
	return true
}

func (m *Match) erase(cells ...engine.Cell) { m.record.Pencilled = without(m.record.Pencilled, cells) }

// pencilled leaves out the marks on cells that the bot has since opened or flagged.
func (m *Match) pencilled() []engine.Cell {
	if m.Over() {
		return nil
	}
	view := m.game.View()
	return where(m.record.Pencilled, func(c engine.Cell) bool { return view.At(c) == engine.Covered })
}
