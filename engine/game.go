package engine

import (
	"errors"
	"fmt"
	"slices"
)

var (
	// ErrGameOver is a move in a game that is won or lost.
	ErrGameOver = errors.New("the game is over")
	// ErrOffBoard is a cell that the board does not have.
	ErrOffBoard = errors.New("cell is off the board")
	// ErrNotDealt is an open in a game that has no layout yet.
	ErrNotDealt = errors.New("the mines are not laid yet")
)

// Rules picks a variant of the game.
type Rules uint8

// The variants.
const (
	// Standard is the familiar game.
	Standard Rules = iota
	// Narrow spreads a zero only up, down, left and right, onto zeros and ones.
	Narrow
	// Hunt shows an opened mine and plays on. The caller decides when it ends.
	Hunt
)

// Status says whether a game goes on.
type Status uint8

// The statuses.
const (
	Playing Status = iota
	Won
	Lost
)

// Game is one board in play. It is not safe for concurrent use.
type Game struct {
	view   View
	rules  Rules
	layout Layout
	status Status

	opened, flags int
	flaggedMines  int
	falseFullSet  bool
}

// NewGame gives a covered board, which takes flags at once and opens after Lay.
func NewGame(spec Spec, rules Rules) (*Game, error) {
	if err := spec.Validate(); err != nil {
		return nil, err
	}
	if rules > Hunt {
		return nil, fmt.Errorf("unknown rules %d", rules)
	}
	return &Game{view: View{spec, slices.Repeat([]Tile{Covered}, spec.Cells())}, rules: rules}, nil
}

// Lay gives the game its mines, once.
func (g *Game) Lay(layout Layout) error {
	if !g.layout.IsZero() {
		return errors.New("the mines are already laid")
	}
	if layout.spec != g.view.Spec {
		return fmt.Errorf("a %v layout does not fit a %v board", layout.spec, g.view.Spec)
	}
	g.layout = layout
	for i, tile := range g.view.Tiles {
		if tile == Flagged && layout.truth[i] == Mine {
			g.flaggedMines++
		}
	}
	return nil
}

// Status says whether the game goes on.
func (g *Game) Status() Status { return g.status }

// Opened counts the cells that moves have opened.
func (g *Game) Opened() int { return g.opened }

// HadFalseFullSet reports whether the player has ever had as many flags as
// mines without winning, which told them that one was wrong.
func (g *Game) HadFalseFullSet() bool { return g.falseFullSet }

// Play makes a move and returns the plain moves that changed the board: none
// for a move with nothing to do, and the chords for a sweep. After an error
// the game is as it was.
func (g *Game) Play(m Move) ([]Move, error) {
	switch {
	case g.status != Playing:
		return nil, ErrGameOver
	case m.Action > Sweep:
		return nil, fmt.Errorf("unknown action %d", m.Action)
	case m.Action == Sweep:
		return g.sweep(), nil
	case !g.view.Contains(m.Cell):
		return nil, fmt.Errorf("%v: %w", m, ErrOffBoard)
	}
	tile := g.view.At(m.Cell)
	m.Action = plainAction(m.Action, tile)
	switch {
	case m.Action == Open && tile == Covered:
		if g.layout.IsZero() {
			return nil, ErrNotDealt
		}
		g.open(m.Cell)
	case m.Action == Flag && tile == Covered:
		g.setFlag(m.Cell, Flagged, +1)
	case m.Action == Unflag && tile == Flagged:
		g.setFlag(m.Cell, Covered, -1)
	case m.Action == Chord && g.view.CanChord(m.Cell):
		g.chord(m.Cell)
	default:
		return nil, nil
	}
	g.judge()
	return []Move{m}, nil
}

// Forgive carries a lost game on. The mine that exploded stays shown, and from
// then on counts as a flag that cannot be removed.
func (g *Game) Forgive() {
	if g.status != Lost {
		return
	}
	g.view.Tiles[slices.Index(g.view.Tiles, Exploded)], g.status = Mine, Playing
	g.flags++
	g.flaggedMines++
	g.judge()
}

func plainAction(action Action, tile Tile) Action {
	switch {
	case action == ToggleFlag && tile == Flagged:
		return Unflag
	case action == ToggleFlag:
		return Flag
	case action == OpenOrChord && tile.IsOpen():
		return Chord
	case action == OpenOrChord:
		return Open
	}
	return action
}

func (g *Game) setFlag(c Cell, tile Tile, change int) {
	g.view.Tiles[g.view.Index(c)] = tile
	g.flags += change
	if !g.layout.IsZero() && g.layout.IsMine(c) {
		g.flaggedMines += change
	}
}

func (g *Game) open(c Cell) {
	i := g.view.Index(c)
	truth := g.layout.truth[i]
	g.view.Tiles[i] = truth
	if truth == Mine {
		if g.rules != Hunt {
			g.view.Tiles[i], g.status = Exploded, Lost
		}
		return
	}
	g.opened++
	if truth != 0 {
		return
	}
	for n := range g.view.Neighbours(c) {
		diagonal := n.Column != c.Column && n.Row != c.Row
		if g.view.At(n) != Covered || g.rules == Narrow && (diagonal || g.layout.At(n) > 1) {
			continue
		}
		g.open(n)
	}
}

func (g *Game) chord(c Cell) {
	for n := range g.view.Neighbours(c) {
		if g.status == Playing && g.view.At(n) == Covered {
			g.open(n)
		}
	}
}

func (g *Game) sweep() []Move {
	var chords []Move
	for before := -1; before != len(chords); {
		before = len(chords)
		for i := 0; i < len(g.view.Tiles) && g.status == Playing; i++ {
			if c := g.view.CellAt(i); g.view.CanChord(c) {
				g.chord(c)
				g.judge()
				chords = append(chords, Move{Chord, c})
			}
		}
	}
	return chords
}

// judge tests both ways to win. Before the first open, flags prove nothing.
func (g *Game) judge() {
	if g.status != Playing || g.rules == Hunt || g.opened == 0 {
		return
	}
	fullSet := g.flags == g.view.Mines
	switch {
	case g.opened == g.view.Cells()-g.view.Mines, fullSet && g.flaggedMines == g.flags:
		g.status = Won
	case fullSet:
		g.falseFullSet = true
	}
}

// View gives a copy of what the player sees: after a win the board filled in,
// and after a loss the mine that exploded but no other. See Disclose.
func (g *Game) View() View {
	v := View{g.view.Spec, slices.Clone(g.view.Tiles)}
	if g.status == Won {
		for i, truth := range g.layout.truth {
			if v.Tiles[i] = truth; truth == Mine {
				v.Tiles[i] = Flagged
			}
		}
	}
	return v
}

// Disclose gives the view with every unflagged mine and wrong flag shown, as a
// game that is lost or given up displays it.
func (g *Game) Disclose() View {
	v := g.View()
	for i, truth := range g.layout.truth {
		switch {
		case truth == Mine && v.Tiles[i] == Covered:
			v.Tiles[i] = Mine
		case truth != Mine && v.Tiles[i] == Flagged:
			v.Tiles[i] = WrongFlag
		}
	}
	return v
}
