package web

import (
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
)

// This file works out what must be in view. The page shows the smallest part of the board that holds a frame's cells.

// frameOf adds the cells that the lines name to those that are cited.
func frameOf(view engine.View, lines []string, cited ...int) []int {
	return append(cited, indexes(view, narrate.Named(view.Size, lines...))...)
}

// widened gives the corners of an area with a margin, for the numbers around it and so that its own edges do not show.
func widened(view engine.View, area engine.Area, margin int) []int {
	first := engine.Cell{Column: max(0, area.Origin.Column-margin), Row: max(0, area.Origin.Row-margin)}
	return corners(view, engine.Area{
		Origin:  first,
		Columns: min(area.Columns+2*margin, view.Columns-first.Column), Rows: min(area.Rows+2*margin, view.Rows-first.Row),
	})
}

func corners(view engine.View, area engine.Area) []int {
	first := view.Index(area.Origin)
	return []int{first, first + (area.Rows-1)*view.Columns + area.Columns - 1}
}
