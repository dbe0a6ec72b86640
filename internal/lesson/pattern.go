package lesson

import (
	"math/rand/v2"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
)

// A pattern is a line of numbers along a straight wall of covered cells. Its
// strings run along the wall, from one cell before the numbers to one after.
type pattern struct {
	walls    []string // each way that the mines can lie
	answers  string   // ^ marks the cells to tap
	fromEdge bool     // the first number is on the board's edge
}

var (
	oneOne       = pattern{walls: []string{".*..", "..*."}, answers: "   ^", fromEdge: true}
	oneTwo       = pattern{walls: []string{".*.*", "..**"}, answers: "   ^"}
	oneTwoOne    = pattern{walls: []string{".*.*."}, answers: " ^ ^ "}
	oneTwoTwoOne = pattern{walls: []string{"..**.."}, answers: "  ^^  "}
)

// A placing puts a pattern on the board, turned any of eight ways.
type placing struct {
	start, row                    int // of the first number, before turning
	mirror, upsideDown, onItsSide bool
}

// cell counts along from the first number, and down from the numbers towards the wall.
func (p placing) cell(along, down int) engine.Cell {
	c := engine.Cell{Column: p.start + along, Row: p.row + down}
	if p.mirror {
		c.Column = side - 1 - c.Column
	}
	if p.upsideDown {
		c.Row = side - 1 - c.Row
	}
	if p.onItsSide {
		c.Column, c.Row = c.Row, c.Column
	}
	return c
}

func (p pattern) length() int { return len(p.answers) - 2 }

func (p pattern) draft(random *rand.Rand) (draft, bool) {
	coin := func() bool { return random.IntN(2) == 0 }
	at := placing{row: random.IntN(side - 2), mirror: coin(), upsideDown: coin(), onItsSide: coin()}
	if !p.fromEdge {
		at.start = random.IntN(side - p.length() + 1)
	}
	layout, ok := p.layMines(random, at)
	if !ok {
		return draft{}, false
	}
	d := draft{board: coveredBoard(layout)}
	for along := -1; along <= p.length(); along++ {
		isNumber := along >= 0 && along < p.length()
		if isNumber {
			d.clueCells = append(d.clueCells, at.cell(along, 0))
		}
		if p.answers[along+1] == '^' {
			d.answers = append(d.answers, at.cell(along, 1))
		}
		// The cells behind the numbers are open, and those at their ends may be.
		for _, c := range []engine.Cell{at.cell(along, 0), at.cell(along, -1)} {
			if boardSize.Contains(c) && (isNumber || coin()) {
				d.open(c)
			}
		}
	}
	return d, p.standsOut(d, at) && !p.hasEasierRoute(d)
}

// layMines lays the wall's mines, and scatters others where the pattern's numbers do not touch.
func (p pattern) layMines(random *rand.Rand, at placing) (engine.Layout, bool) {
	const oneIn, leastMines, mostMines = 4, 3, 7
	wall := p.walls[random.IntN(len(p.walls))]
	var mines []engine.Cell
	for along := -at.start; along < side-at.start; along++ {
		for down := -at.row; down < side-at.row; down++ {
			isMine := random.IntN(oneIn) == 0
			if along >= -1 && along <= p.length() && down >= -1 && down <= 1 {
				isMine = down == 1 && wall[along+1] == '*'
			}
			if isMine {
				mines = append(mines, at.cell(along, down))
			}
		}
	}
	fits := wall[p.length()+1] != '*' && p.answers[p.length()+1] != '^' || boardSize.Contains(at.cell(p.length(), 1))
	layout, err := engine.NewLayout(boardSize, mines)
	return layout, err == nil && fits && len(mines) >= leastMines && len(mines) <= mostMines
}

// standsOut reports whether the wall is whole, and only a 1 at the end of a
// pattern that has a 2 touches any covered cell but the wall's.
func (p pattern) standsOut(d draft, at placing) bool {
	for along := -1; along <= p.length(); along++ {
		if c := at.cell(along, 1); boardSize.Contains(c) && d.At(c) != engine.Covered {
			return false
		}
	}
	for along, number := range d.clueCells {
		wall := []engine.Cell{at.cell(along-1, 1), at.cell(along, 1), at.cell(along+1, 1)}
		if (p.fromEdge || d.At(number) != 1) && len(without(d.around(number, engine.Covered), wall)) > 0 {
			return false
		}
	}
	return true
}

// hasEasierRoute reports whether one number proves a mine, at once or, in a
// lesson that comes after 1-1, once 1-1 patterns have cleared some cells.
func (p pattern) hasEasierRoute(d draft) bool {
	clues := d.clues()
	isPlain := func(number clue) bool { return number.provesMines() && number.need > 0 }
	for progress := true; progress; {
		if slices.ContainsFunc(clues, isPlain) {
			return true
		}
		progress = false
		for _, inner := range clues {
			for _, outer := range clues {
				safe := without(outer.covered, inner.covered)
				if p.fromEdge || inner.need != outer.need || len(safe) == 0 || len(without(inner.covered, outer.covered)) > 0 {
					continue
				}
				for i := range clues {
					clues[i].covered = without(clues[i].covered, safe)
				}
				progress = true
			}
		}
	}
	return false
}
