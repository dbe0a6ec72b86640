package read

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// The symbols that tools disagree about.
const (
	coveredMarks = "Hh#?"
	blanks       = "._-" // a covered cell, or a zero
	crosses      = "xX"  // a covered cell, or the mine that exploded
)

const (
	unopenedSymbols = "Ff*!" + coveredMarks + blanks + crosses
	cellSymbols     = "012345678" + unopenedSymbols
)

func (r gridRow) checkSymbols(row int) error {
	for column, symbol := range r.symbols {
		if !strings.ContainsRune(cellSymbols, symbol) {
			at := engine.Cell{Column: column, Row: row}
			return refuse(&CellError{at}, "line %d: %v is %q, but a cell is one of %q", r.line, at, symbol, cellSymbols)
		}
	}
	return nil
}

// A reading gives the disputed symbols one meaning. The zero reading is our own notation.
type reading struct {
	zero         string // the blank that means 0, if any
	crossCovered bool
	bangIsFlag   bool // and not a flag that is known to be wrong
}

func (g grid) position(r reading) (Position, error) {
	text := engine.Spec{Size: g.size, Mines: 1}.String() // position text must state some total
	for _, row := range g.rows {
		text += "\n" + strings.Map(r.translate, string(row.symbols))
	}
	view, err := engine.ParsePosition(text)
	view.Mines = max(g.mines, 0)
	return Position{Partial: solver.Partial{View: view}}, err
}

func (r reading) translate(symbol rune) rune {
	switch {
	case string(symbol) == r.zero:
		return '0'
	case strings.ContainsRune(coveredMarks+blanks, symbol), r.crossCovered && strings.ContainsRune(crosses, symbol):
		return '.'
	case symbol == '!' && r.bangIsFlag:
		return 'F'
	}
	return symbol
}

// used gives those of symbols that the grid holds.
func (g grid) used(symbols string) []string {
	return slices.DeleteFunc(strings.Split(symbols, ""), func(symbol string) bool {
		return !slices.ContainsFunc(g.rows, func(row gridRow) bool { return strings.Contains(string(row.symbols), symbol) })
	})
}

func (g grid) has(symbols string) bool { return len(g.used(symbols)) > 0 }

// readings lists the ways in which some tool would write these symbols, ours
// first. It goes by the symbols alone wherever it can, so that a typing mistake
// is reported and not explained away by another notation.
func (g grid) readings() ([]reading, error) {
	usedBlanks := g.used(blanks)
	// Our own lost board has one X, and a safe cell that is not open.
	mayBeLoss := g.has(crosses) && !g.has(coveredMarks+"_-") && g.has(".Ff!")
	switch {
	case mayBeLoss && (g.has("!") && g.has(".F*") && g.count('X')+g.count('x') == 1 || g.has("0") && g.has(".")):
		return []reading{{}}, nil
	case len(usedBlanks) == 2 && !g.has("0"+coveredMarks+crosses):
		return []reading{{zero: usedBlanks[0]}, {zero: usedBlanks[1]}}, nil
	case len(usedBlanks) > 1:
		return nil, refuse(ErrAmbiguous, "the text has two readings: either %q or %q could be a covered cell. %s", usedBlanks[0], usedBlanks[1], rewriteAdvice)
	case len(usedBlanks) == 1 && g.has("0") && g.has("Hh#"+crosses):
		return nil, refuse(ErrAmbiguous, "the text has two readings: either %q or %q could be a covered cell. %s", usedBlanks[0], g.used("Hh#" + crosses)[0], rewriteAdvice)
	case !g.has(coveredMarks + crosses):
		return []reading{{}}, nil
	}
	other := reading{crossCovered: true}
	if len(usedBlanks) == 1 && !g.has("0") {
		other.zero = usedBlanks[0]
	}
	switch {
	case !mayBeLoss || g.has("x"):
		return []reading{other}, nil
	case g.hasStatus && g.count('X') == 1:
		return []reading{{}}, nil
	case g.count('X') == 1:
		return []reading{{}, other}, nil
	}
	return []reading{other}, nil
}

func (g grid) count(symbol rune) int {
	count := 0
	for _, row := range g.rows {
		count += strings.Count(string(row.symbols), string(symbol))
	}
	return count
}

const rewriteAdvice = "Write 0 for an empty cell, . for a covered one and * for a known mine"

// onlyReading gives the one position that the grid can mean.
func (g grid) onlyReading() (Position, error) {
	readings, err := g.readings()
	if err != nil {
		return Position{}, err
	}
	for i, r := range readings {
		readings[i].bangIsFlag = g.has("!") && !g.hasEnded(r)
		if readings[i].bangIsFlag && g.has("Ff") {
			return Position{}, refuse(ErrAmbiguous, `the text has two readings: "!" could be a flag, or a flag that is known to be wrong, though the game has not ended. Write F for every flag`)
		}
	}
	if slices.Equal(readings, []reading{{}}) {
		return g.position(reading{})
	}
	var possible []Position
	var faults []error
	for _, r := range readings {
		p, err := g.position(r)
		if err != nil {
			return Position{}, err
		}
		if _, err := p.Analyze(); err != nil && !errors.Is(err, solver.ErrTooHard) {
			faults = append(faults, fmt.Errorf("with %s: %w", g.describe(r), err))
		} else {
			possible = append(possible, p)
		}
	}
	switch len(possible) {
	case 0:
		return Position{}, errors.Join(faults...)
	case 1:
		return possible[0], nil
	}
	return Position{}, refuse(ErrAmbiguous, "the text has two readings: one with %s, and one with %s. %s",
		g.describe(readings[0]), g.describe(readings[1]), rewriteAdvice)
}

// hasEnded reports whether the grid is one of our finished boards, which alone show wrong flags: a mine has exploded, or every mine shows.
func (g grid) hasEnded(r reading) bool {
	ours := r == reading{} && !g.has(coveredMarks+"_-")
	return ours && (g.has(crosses) || g.count('*')+g.count('F')+g.count('f') == g.mines)
}

func (g grid) describe(r reading) string {
	var meanings []string
	for _, symbol := range g.used(blanks + coveredMarks + crosses) {
		meaning := "the mine that exploded"
		switch r.translate(rune(symbol[0])) {
		case '0':
			meaning = "0"
		case '.':
			meaning = "covered"
		}
		meanings = append(meanings, fmt.Sprintf("%q as %s", symbol, meaning))
	}
	return strings.Join(meanings, " and ")
}
