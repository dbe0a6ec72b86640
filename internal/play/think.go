package play

import (
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/storage"
)

// lookAtLead turns the view of a Think board to where there is something to prove.
func lookAtLead(g *storage.Game) {
	if lead := leadOf(g); lead != (engine.Area{}) {
		g.Look.Zoomed = lead.Centre()
	}
}

// leadOf is leadNear where the player of a running Think board is looking. For any other game it is zero.
func leadOf(g *storage.Game) engine.Area {
	if g.Match.Kind() != match.Think || !g.Match.Dealt() || g.Match.Over() || g.Match.Record().Unseen {
		return engine.Area{}
	}
	return leadNear(g.Match.View(), g.Look.Zoomed)
}

// leadNear gives a part of the board that holds a provably safe cell, or zero if there is none.
// It is one of a fixed set of blocks, so that it singles nothing out.
func leadNear(view engine.View, focus engine.Cell) engine.Area {
	safe, _, _ := solver.NextCells(view) // a position that is too hard has none
	if len(safe) == 0 {
		return engine.Area{}
	}
	blockOf := func(c engine.Cell) engine.Area {
		columns, rows := min(5, view.Columns), min(4, view.Rows)
		origin := engine.Cell{Column: min(c.Column/columns*columns, view.Columns-columns), Row: min(c.Row/rows*rows, view.Rows-rows)}
		return engine.Area{Origin: origin, Columns: columns, Rows: rows}
	}
	if i := slices.IndexFunc(safe, func(c engine.Cell) bool { return blockOf(c).Centre() == focus }); i >= 0 {
		return blockOf(safe[i])
	}
	return blockOf(focus.Nearest(safe))
}
