package play

import (
	"iter"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
)

// likeness is a position in its eight turns and mirrorings. It tells whether the position is taken from
// a board of ours, even if it is cropped, is some moves older or newer, or has a few cells changed.
// Flags play no part.
type likeness []engine.View

func newLikeness(v engine.View) (turns likeness) {
	for range 4 {
		v = transposed(v)
		turns = append(turns, v)
		v = upsideDown(v)
		turns = append(turns, v)
	}
	return turns
}

func transposed(v engine.View) engine.View {
	out := engine.View{Spec: engine.Spec{Size: engine.Size{Columns: v.Rows, Rows: v.Columns}}, Tiles: make([]engine.Tile, len(v.Tiles))}
	for i := range out.Tiles {
		c := out.CellAt(i)
		out.Tiles[i] = v.At(engine.Cell{Column: c.Row, Row: c.Column})
	}
	return out
}

func upsideDown(v engine.View) engine.View {
	rows := slices.Collect(slices.Chunk(v.Tiles, v.Columns))
	slices.Reverse(rows)
	v.Tiles = slices.Concat(rows...)
	return v
}

// The evidence that makes a match. A number in common counts as much as it shows, since high ones are rare.
// The more ways there are to lay one board on another, the more evidence chance alone can bring.
const (
	// enoughOfAGame is for a piece that is cell for cell as the asker's own game stands. 1-2-1 is enough.
	enoughOfAGame = 4
	// enoughEdgeToEdge is for boards of one size. Each clash costs costOfAClash, here and below.
	enoughEdgeToEdge, costOfAClash = 5, 4
	// enoughOfAnOpening is for a piece that is cell for cell as an opening is.
	enoughOfAnOpening = 8
	// enoughAnyhow is for the rest.
	enoughAnyhow = 22
)

// showsGame reports whether the position is a running game, as it is or was.
func (l likeness) showsGame(game engine.View) bool {
	for o := range l.overlaps(game) {
		if o.matches(o.differ+o.onlyAsked, enoughOfAGame) {
			return true
		}
	}
	return false
}

// holdsOpening reports whether the position is a board that began with this opening.
func (l likeness) holdsOpening(opening engine.View) bool {
	for o := range l.overlaps(opening) {
		if o.matches(o.differ+o.onlyOurs, enoughOfAnOpening) {
			return true
		}
	}
	return false
}

// overlap is how the position compares with a board, when it is laid on it in one way.
type overlap struct {
	// evidence sums the numbers that both show alike.
	evidence int
	// differ counts the cells where they show different numbers, and the other two those that are open in one alone.
	differ, onlyAsked, onlyOurs int
	// inside says that none of the position sticks out, and edgeToEdge that it also covers the board.
	inside, edgeToEdge bool
}

// matches takes the count of the cells that speak against a match.
func (o overlap) matches(clashes, enoughIfExact int) bool {
	exact := o.inside && o.differ+o.onlyAsked+o.onlyOurs == 0
	enough := enoughAnyhow
	switch {
	case exact && o.edgeToEdge:
		enough = 1
	case exact:
		enough = enoughIfExact
	case o.edgeToEdge:
		enough = enoughEdgeToEdge
	}
	return o.evidence-costOfAClash*clashes >= enough
}

// overlaps lays the position on a board in every way in which the smaller lies within the larger, or nearly.
func (l likeness) overlaps(ours engine.View) iter.Seq[overlap] {
	const overhang = 2
	return func(yield func(overlap) bool) {
		for _, asked := range l {
			wider, higher := ours.Columns-asked.Columns, ours.Rows-asked.Rows
			for row := min(0, higher) - overhang; row <= max(0, higher)+overhang; row++ {
				for column := min(0, wider) - overhang; column <= max(0, wider)+overhang; column++ {
					if !yield(overlapAt(asked, ours, engine.Cell{Column: column, Row: row})) {
						return
					}
				}
			}
		}
	}
}

// overlapAt puts the position's top left cell on origin.
func overlapAt(asked, ours engine.View, origin engine.Cell) (o overlap) {
	last := engine.Cell{Column: origin.Column + asked.Columns - 1, Row: origin.Row + asked.Rows - 1}
	o.inside = ours.Contains(origin) && ours.Contains(last)
	o.edgeToEdge = o.inside && asked.Size == ours.Size
	for row := max(0, origin.Row); row <= min(last.Row, ours.Rows-1); row++ {
		for column := max(0, origin.Column); column <= min(last.Column, ours.Columns-1); column++ {
			our := ours.At(engine.Cell{Column: column, Row: row})
			their := asked.At(engine.Cell{Column: column - origin.Column, Row: row - origin.Row})
			switch {
			case our.IsOpen() && our == their:
				o.evidence += int(our)
			case our.IsOpen() && their.IsOpen():
				o.differ++
			case our.IsOpen():
				o.onlyOurs++
			case their.IsOpen():
				o.onlyAsked++
			}
		}
	}
	return o
}
