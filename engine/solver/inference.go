package solver

import "github.com/minesweeper/minesweeper/engine"

// Inference is one stage of a proof that is told forwards. Its needs and cells
// leave out the mines that are known, and all that earlier stages have settled.
type Inference struct {
	Form    Form
	Pattern Pattern
	// Shares say what other numbers tell of the subject's cells.
	Shares []Share
	// Subject is the number that they bear on. For the pattern Count it is the whole board, and has only a Need.
	Subject Number
	// Safe and Mines are what follows.
	Safe, Mines []engine.Cell
}

// Number is an open cell, with the mines that it has yet to find.
type Number struct {
	Cell engine.Cell
	Need int
}

// Share says that a number puts at least, or else at most, so many mines among some cells.
type Share struct {
	Number
	Cells   []engine.Cell
	AtLeast bool
	Mines   int
}

// Form is how an Inference argues.
type Form uint8

// The forms.
const (
	// Filled has shares with no cell in common, which hold at least all that the subject needs. So its
	// other cells are safe. The shares can hold no more, so their numbers' other cells are mines.
	Filled Form = iota
	// Forced has shares that hold so little that the subject's own cells must all be mines.
	// Each share must then be full, so its number's other cells are safe, and so is any cell in two shares.
	Forced
	// PassedOn has shares that each follow from the one before. The last settles the subject's own cells.
	PassedOn
	// InLine is a 1-2-1 or a 1-2-2-1. Its shares are the numbers in order, and its subject is the last.
	InLine
)

// An inference is an Inference in the bits of an excerpt.
type inference struct {
	form        Form
	pattern     Pattern
	hub         int // the subject's clue, or wholeBoard
	shares      []portion
	safe, mines mineSet
}

const wholeBoard = -1

// A portion is a Share in the bits of an excerpt.
type portion struct {
	clue    int
	cells   mineSet
	atLeast bool
	mines   int
}

func (found inference) clues() (clues clueSet) {
	if found.hub != wholeBoard {
		clues = 1 << found.hub
	}
	for _, s := range found.shares {
		clues |= 1 << s.clue
	}
	return clues
}

// subject gives a hub as a reading.
func (e *excerpt) subject(hub int) reading {
	if hub == wholeBoard {
		return reading{at: spotOf(engine.Cell{}), cells: e.covered, need: e.minesLeft}
	}
	return e.clues[hub]
}

// spell needs the excerpt as it was when the inference was found.
func (e *excerpt) spell(found inference) Inference {
	subject := e.subject(found.hub)
	told := Inference{
		Form: found.form, Pattern: found.pattern, Subject: Number{subject.at.cell(), subject.need},
		Safe: e.cellsOf(found.safe), Mines: e.cellsOf(found.mines),
	}
	for _, s := range found.shares {
		c := e.clues[s.clue]
		told.Shares = append(told.Shares, Share{Number{c.at.cell(), c.need}, e.cellsOf(s.cells), s.atLeast, s.mines})
	}
	return told
}
