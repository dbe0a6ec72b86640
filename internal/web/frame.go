package web

import (
	"regexp"
	"strings"

	"github.com/minesweeper/minesweeper/engine"
)

// This file works out what must be in view. The page shows the smallest part of the board that holds a frame's cells.

var cellName = regexp.MustCompile(`\b[A-Z]{1,2}\d{1,2}\b`)

// frameOf adds the cells that the lines name to those that are cited.
// It reads the words themselves, so that no wording can name a cell that the page does not show.
func frameOf(view engine.View, lines []string, cited ...int) []int {
	for _, name := range cellName.FindAllString(strings.Join(lines, " "), -1) {
		if cell, err := engine.ParseCell(name); err == nil && view.Contains(cell) {
			cited = append(cited, view.Index(cell))
		}
	}
	return cited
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
