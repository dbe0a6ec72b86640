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
	Fresh  []engine.Cell // numbers and flags that appeared by themselves, which get a small dot
	Window engine.Area   // the cells that have buttons; zero for none
	Lead   engine.Area   // where to look, which gets a thin frame; zero for nowhere
	Zoom   engine.Area   // the only part to draw; zero for the whole board

	// Quiet makes the covered cells recede, apart from those in Listed or Window and those
	// that a hint marks. On a board larger than 12×12 they also lose their names.
	Quiet  bool
	Listed []engine.Cell // the covered cells that the controls offer; any at all implies Quiet
	// Compact suits a phone: a lower header, larger coordinates, and arrows where a Zoom cuts the board.
	Compact bool
	// Bare leaves out the header, for a position that has no clock and perhaps no total.
	Bare bool
	// Within is the larger board, if any, from which View was cut. The edges beyond which it goes on are dashed.
	Within engine.Area

	// Safe and Mines are what a hint proves, and Clues the numbers that prove it.
	// A covered cell among the Clues is shown as the best guess. On a lost
	// board they explain the loss, and the mines that play no part in it recede.
	Safe, Mines, Clues []engine.Cell
	// Odds is each cell's chance of a mine, in reading order, drawn as a heat map.
	// Only exactly 0 and 1 are shown as certain. Open cells and NaNs are passed over.
	Odds []float64
	// WrongFlags are flags that the player of a running game knows to be wrong.
	WrongFlags []engine.Cell
	// Pencilled are covered cells that the player supposes to be mines. Emoji do not show them.
	Pencilled []engine.Cell

	// A game with MaxLives, at most 5, shows the Lives that are left as hearts while it runs.
	// Each life lost is a mine found, and comes off the mine counter.
	Lives, MaxLives int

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
	if p.Lives < 0 || p.Lives > p.MaxLives || p.MaxLives > mostHearts {
		return fmt.Errorf("draw %v board: %d of %d lives, where there is room for %d", p.View.Spec, p.Lives, p.MaxLives, mostHearts)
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
	found := 0
	if p.MaxLives > 0 {
		found = p.View.Count(engine.Mine)
		if p.Status == engine.Lost { // every mine shows, so only the lives tell how many were found
			found = max(p.MaxLives-p.Lives-p.View.Count(engine.Exploded), 0)
		}
	}
	return p.View.Mines - p.View.Flags() - found
}

func (p *Picture) quiet() bool { return p.Quiet || len(p.Listed) > 0 }

func (p *Picture) explainsLoss() bool {
	return p.Status == engine.Lost && len(p.Clues)+len(p.Mines) > 0
}

// clone copies p deeply, for keeping while the caller reuses its slices.
func (p Picture) clone() Picture {
	p.View.Tiles, p.Odds = slices.Clone(p.View.Tiles), slices.Clone(p.Odds)
	for _, cells := range []*[]engine.Cell{&p.Last, &p.Fresh, &p.Listed, &p.WrongFlags, &p.Pencilled, &p.Safe, &p.Mines, &p.Clues, &p.Claims[0], &p.Claims[1]} {
		*cells = slices.Clone(*cells)
	}
	return p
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
