package render

import (
	"fmt"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
)

// Picture is a board and everything marked on it. Only View is required.
// Marks that lie off the board, or outside Zoom, are left out.
type Picture struct {
	View    engine.View
	Theme   Theme
	Status  engine.Status
	Seconds int // on the clock

	Last   []engine.Cell // the cells of the last move
	Window engine.Area   // the cells that have buttons; zero for none
	Zoom   engine.Area   // the only part to draw; zero for the whole board

	// Safe and Mines are what a hint proves, and Clues the numbers that prove it.
	// A covered cell among the Clues is shown as the best guess.
	Safe, Mines, Clues []engine.Cell
	// Odds is each cell's chance of a mine, in reading order, drawn as a heat map.
	// Only exactly 0 and 1 are shown as certain. Open cells and NaNs are passed over.
	Odds []float64

	Claims [2][]engine.Cell // the mines that each seat of a duel has found
	Duel   bool             // show the two scores in place of the clock
}

func validateView(view engine.View) error {
	size := view.Size
	if min(size.Columns, size.Rows) < engine.MinSide || size.Columns > engine.MaxColumns || size.Rows > engine.MaxRows {
		return fmt.Errorf("draw %dx%d board: %w", size.Columns, size.Rows, engine.ErrSize)
	}
	if len(view.Tiles) != size.Cells() {
		return fmt.Errorf("draw %v board: %d tiles for %d cells", view.Spec, len(view.Tiles), size.Cells())
	}
	if tile := slices.Max(view.Tiles); tile > engine.WrongFlag {
		return fmt.Errorf("draw %v board: unknown tile %d", view.Spec, tile)
	}
	return nil
}

func (p *Picture) validate() error {
	if err := validateView(p.View); err != nil {
		return err
	}
	if len(p.Odds) != 0 && len(p.Odds) != p.View.Cells() {
		return fmt.Errorf("draw %v board: %d odds for %d cells", p.View.Spec, len(p.Odds), p.View.Cells())
	}
	if p.shown() == (engine.Area{}) {
		return fmt.Errorf("draw %v board: zoom %v: %w", p.View.Spec, p.Zoom, engine.ErrOffBoard)
	}
	return nil
}

func (p *Picture) whole() engine.Area {
	return engine.Area{Columns: p.View.Columns, Rows: p.View.Rows}
}

// shown gives the part of the board that is drawn.
func (p *Picture) shown() engine.Area {
	if p.Zoom == (engine.Area{}) {
		return p.whole()
	}
	return overlap(p.Zoom, p.whole())
}

func (p *Picture) minesLeft() int {
	if p.Duel {
		return p.View.Mines - len(p.Claims[0]) - len(p.Claims[1])
	}
	return p.View.Mines - p.View.Flags()
}

// clone copies p deeply, for keeping while the caller reuses its slices.
func (p Picture) clone() Picture {
	p.View.Tiles, p.Odds = slices.Clone(p.View.Tiles), slices.Clone(p.Odds)
	for _, cells := range []*[]engine.Cell{&p.Last, &p.Safe, &p.Mines, &p.Clues, &p.Claims[0], &p.Claims[1]} {
		*cells = slices.Clone(*cells)
	}
	return p
}

// marks is the set of things that a picture says about one cell.
type marks uint8

const (
	markLast marks = 1 << iota
	markWindow
	markSafe
	markMine
	markClue
	markFirstSeat
	markSecondSeat
	markWon // on the flags of a won board
)

func (m marks) has(some marks) bool { return m&some != 0 }

// marks gives every cell's marks, in reading order.
func (p *Picture) marks() (all [engine.MaxColumns * engine.MaxRows]marks) {
	add := func(mark marks, cells ...engine.Cell) {
		for _, c := range cells {
			if p.View.Contains(c) {
				all[p.View.Index(c)] |= mark
			}
		}
	}
	add(markLast, p.Last...)
	add(markSafe, p.Safe...)
	add(markMine, p.Mines...)
	add(markClue, p.Clues...)
	add(markFirstSeat, p.Claims[0]...)
	add(markSecondSeat, p.Claims[1]...)
	for c := range overlap(p.Window, p.whole()).All() {
		add(markWindow, c)
	}
	return all
}

// overlap gives the cells that a and b share, or the zero Area.
func overlap(a, b engine.Area) engine.Area {
	origin := engine.Cell{Column: max(a.Origin.Column, b.Origin.Column), Row: max(a.Origin.Row, b.Origin.Row)}
	columns := min(a.Origin.Column+a.Columns, b.Origin.Column+b.Columns) - origin.Column
	rows := min(a.Origin.Row+a.Rows, b.Origin.Row+b.Rows) - origin.Row
	if columns <= 0 || rows <= 0 {
		return engine.Area{}
	}
	return engine.Area{Origin: origin, Columns: columns, Rows: rows}
}
