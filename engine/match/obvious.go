package match

import "github.com/minesweeper/minesweeper/engine"

// obviousRule finds the moves that the bot plays. They are not stored, but found again each time a match
// is loaded, so the rule must never change. That is why it does not ask the solver, which may.
//
//   - A number that has all its mines makes its other neighbours safe.
//   - A number that has only just room for its mines makes them mines.
//   - Once every mine is found, the rest of the board is safe.
//
// A mine that the board shows counts as found. A flag counts for nothing, since it may be wrong.
type obviousRule struct {
	view      engine.View
	findings  []finding // for each cell, in reading order
	minesLeft int
}

// A finding is what the rule has made of a cell so far.
type finding uint8

const (
	unknown finding = iota
	foundMine
	foundSafe
	spentNumber // an open cell that has no more to tell
)

func newObviousRule(spec engine.Spec) obviousRule {
	return obviousRule{findings: make([]finding, spec.Cells()), minesLeft: spec.Mines}
}

// moves gives the cells to open and the cells to flag, in reading order.
// It builds on what it found before, so each view must follow from the last.
func (r *obviousRule) moves(view engine.View) (open, flag []engine.Cell) {
	r.view = view
	for i, tile := range view.Tiles {
		switch {
		case r.findings[i] != unknown:
		case tile.IsOpen():
			r.note(i, foundSafe)
		case tile == engine.Mine:
			r.note(i, foundMine)
		}
	}
	for i := range view.Tiles {
		if r.mayTell(i) {
			r.readNumber(view.CellAt(i))
		}
	}
	for i, tile := range view.Tiles {
		switch found := r.findings[i]; {
		case found == foundSafe && !tile.IsOpen(), found == unknown && r.minesLeft == 0:
			open = append(open, view.CellAt(i))
		case found == foundMine && tile == engine.Covered:
			flag = append(flag, view.CellAt(i))
		}
	}
	return open, flag
}

func (r *obviousRule) note(index int, found finding) {
	r.findings[index] = found
	if found == foundMine {
		r.minesLeft--
	}
}

// mayTell reports whether a cell is a number that is not yet spent.
func (r *obviousRule) mayTell(index int) bool {
	return r.findings[index] == foundSafe && r.view.Tiles[index].IsOpen()
}

// readNumber settles the number's unknown neighbours, if it alone can.
func (r *obviousRule) readNumber(number engine.Cell) {
	size := r.view.Size
	need, unknowns := int(r.view.At(number)), make([]engine.Cell, 0, 8)
	for c := range size.Neighbours(number) {
		switch r.findings[size.Index(c)] {
		case foundMine:
			need--
		case unknown:
			unknowns = append(unknowns, c)
		}
	}
	var found finding
	switch need {
	case 0:
		found = foundSafe
	case len(unknowns):
		found = foundMine
	default:
		return
	}
	r.note(size.Index(number), spentNumber)
	for _, c := range unknowns {
		r.note(size.Index(c), found)
	}
	for _, c := range unknowns {
		r.readAround(c)
	}
}

// readAround goes back to the numbers beside a cell that has just been settled.
func (r *obviousRule) readAround(settled engine.Cell) {
	for c := range r.view.Neighbours(settled) {
		if r.mayTell(r.view.Index(c)) {
			r.readNumber(c)
		}
	}
}
