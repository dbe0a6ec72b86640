package solver

import (
	"slices"
	"strings"

	"github.com/minesweeper/minesweeper/engine"
)

// stencils start a puzzle on a shape that chance would seldom find. They are drawn row by row from the
// board's top left corner. A cell is given (o), a mine (*), covered and safe (.), or left to the dealer (?).
var stencils = map[Pattern][]string{
	OneTwoOne:    {"ooo *.*", "oooo *.*.", "?ooo? .*.*.", "oooo oooo *.*."},
	OneTwoTwoOne: {"oooo .**.", "ooooo .**..", "ooooo ooooo .**.."},
	Hole:         {"ooo *o. ...", "?ooo ?*o. ?...", "?ooo ?.o* ?..."},
	Corner: {
		"**.. .ooo *oo? .o??", "*.*. *ooo .oo? .o??", "*.*. .ooo *oo? .o??",
		".*.* *ooo .oo? *o??", "..** *ooo .oo? *o??", "..** .ooo *oo? *o??",
	},
}

// stamp pins one of the opening's stencils, if it has any, turned any of eight ways.
func (p *puzzler) stamp() {
	choices := stencils[p.opening]
	// Chance finds a corner often enough, and one that is pinned leaves no room for a long puzzle.
	if len(choices) == 0 || p.opening == Corner && !p.isForALearner() {
		return
	}
	stencil, turn := choices[p.random.IntN(len(choices))], p.random.IntN(8)
	for row, symbols := range strings.Fields(stencil) {
		for column, symbol := range symbols {
			cell := squareOf(turned(engine.Cell{Column: column, Row: row}, turn))
			switch symbol {
			case '?':
				continue
			case 'o':
				p.given |= cell
			case '*':
				p.laid |= cell
			}
			p.pinned |= cell
		}
	}
}

// turned mirrors a cell of a puzzle across, down and on the diagonal, as the three bits of turn say.
func turned(c engine.Cell, turn int) engine.Cell {
	if turn&1 != 0 {
		c.Column = puzzleSide - 1 - c.Column
	}
	if turn&2 != 0 {
		c.Row = puzzleSide - 1 - c.Row
	}
	if turn&4 != 0 {
		c.Column, c.Row = c.Row, c.Column
	}
	return c
}

// isTextbook reports whether an argument shows its pattern so plainly that a learner could take it for no other.
func (a argument) isTextbook() bool {
	only, clues := a.last(), a.from.clues
	if len(a.stages) > 1 || len(only.shares) == 0 {
		return false
	}
	first, subject := clues[only.shares[0].clue], a.from.subject(only.hub)
	sideBySide := first.at.distance(subject.at) == 1
	isReduced := subject.known > 0 || slices.ContainsFunc(only.shares, func(s portion) bool { return clues[s.clue].known > 0 })
	switch only.pattern {
	case OneOne:
		return sideBySide && first.need == 1 && only.safe.size() < leastFreedByAHole
	case OneTwo:
		return sideBySide && first.need == 1 && subject.need == 2
	case Reduction:
		return sideBySide && first.need == 1 && first.known != subject.known && only.safe.size() < leastFreedByAHole
	case OneTwoOne, OneTwoTwoOne, Hole:
		return !isReduced
	case Corner:
		return only.form != PassedOn
	case Split:
		return only.shares[0].cells&only.shares[1].cells == 0
	case Chain:
		return len(only.shares) == 3
	}
	return len(only.shares) <= mostWithoutSupposing
}
