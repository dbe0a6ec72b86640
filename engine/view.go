package engine

// Tile is what a cell shows. The values 0 to 8 are open cells with that many
// neighbouring mines.
type Tile uint8

// The tiles that are not numbers.
const (
	Covered   Tile = iota + 9
	Flagged        // covered, with a flag that may be wrong
	Mine           // shown after a loss, found in a mine hunt, or forgiven
	Exploded       // the mine that lost the game
	WrongFlag      // shown after a loss
)

// IsOpen reports whether the tile is a number.
func (t Tile) IsOpen() bool { return t < Covered }

// View is what a player can see of a board.
type View struct {
	Spec
	Tiles []Tile // in reading order
}

// At gives the tile that c shows.
func (v View) At(c Cell) Tile { return v.Tiles[v.Index(c)] }

// Count counts the cells that show tile.
func (v View) Count(tile Tile) int {
	count := 0
	for _, t := range v.Tiles {
		if t == tile {
			count++
		}
	}
	return count
}

// Opened counts the open cells.
func (v View) Opened() int {
	count := 0
	for _, t := range v.Tiles {
		if t.IsOpen() {
			count++
		}
	}
	return count
}

// Flags counts the flags, right or wrong.
func (v View) Flags() int { return v.Count(Flagged) + v.Count(WrongFlag) }

// CanChord reports whether chording c would open anything: it is a number with
// exactly that many flags or shown mines around it, and a covered neighbour.
func (v View) CanChord(c Cell) bool {
	number := v.At(c)
	if !number.IsOpen() {
		return false
	}
	flags, covered := Tile(0), false
	for n := range v.Neighbours(c) {
		switch v.At(n) {
		case Flagged, Mine:
			flags++
		case Covered:
			covered = true
		}
	}
	return covered && flags == number
}

// TouchesANumber reports whether any neighbour of c is open.
func (v View) TouchesANumber(c Cell) bool {
	for n := range v.Neighbours(c) {
		if v.At(n).IsOpen() {
			return true
		}
	}
	return false
}
