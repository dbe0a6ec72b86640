package narrate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// HintArea is the part of the board that must be in view while a hint is read.
// A front end whose zoom cannot hold it zooms out.
func HintArea(size engine.Size, step solver.Step) engine.Area {
	return bounds(cited(size, step))
}

// MomentArea is HintArea for a moment of a review. It holds the move's cell too.
func MomentArea(moment match.Moment) engine.Area {
	cells := []engine.Cell{moment.Cell}
	if moment.Proof != nil {
		cells = append(cells, cited(moment.Before.Size, *moment.Proof)...)
	}
	return bounds(cells)
}

var cellName = regexp.MustCompile(`\b[A-Z]{1,2}\d{1,2}\b`)

// Named reads a board's cells out of a text itself, so that no new sentence can name one that is left out of view.
func Named(size engine.Size, text ...string) (cells []engine.Cell) {
	for _, name := range cellName.FindAllString(strings.Join(text, " "), -1) {
		if cell, err := engine.ParseCell(name); err == nil && size.Contains(cell) {
			cells = append(cells, cell)
		}
	}
	return cells
}

// cited lists the cells that a step's text can name, and the neighbours of its
// numbers, without which a number cannot be checked.
func cited(size engine.Size, step solver.Step) []engine.Cell {
	if step.Reason == solver.FirstMove {
		return []engine.Cell{step.Guess.Cell}
	}
	if step.Reason == solver.NoSafeMove {
		return []engine.Cell{step.Guess.Cell, step.Safest.Cell}
	}
	cells := slices.Concat(step.Numbers, step.Safe, step.Mines, step.UncountedFlags)
	for _, number := range step.Numbers {
		cells = slices.AppendSeq(cells, size.Neighbours(number))
	}
	return cells
}

// bounds gives the smallest area that holds the cells, of which there is at least one.
func bounds(cells []engine.Cell) engine.Area {
	first, last := cells[0], cells[0]
	for _, c := range cells {
		first = engine.Cell{Column: min(first.Column, c.Column), Row: min(first.Row, c.Row)}
		last = engine.Cell{Column: max(last.Column, c.Column), Row: max(last.Row, c.Row)}
	}
	return engine.Area{Origin: first, Columns: last.Column - first.Column + 1, Rows: last.Row - first.Row + 1}
}
