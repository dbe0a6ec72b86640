package engine

// Action is what a move does.
type Action uint8

// The actions. The last three are shorthand: a game reports them as the plain
// moves that they came to.
const (
	Open        Action = iota // does nothing to an open or flagged cell
	Flag                      // sets a flag, so repeating it is harmless
	Unflag                    // clears a flag
	Chord                     // opens around a number that has all its flags
	ToggleFlag                // Flag or Unflag, whichever changes the cell
	OpenOrChord               // Chord on an open cell, else Open
	Sweep                     // chords until nothing changes; takes no cell
)

var actionWords = [...]string{
	Open: "open", Flag: "flag", Unflag: "unflag", Chord: "chord",
	ToggleFlag: "flag", OpenOrChord: "open", Sweep: "sweep",
}

// Move is an action on a cell.
type Move struct {
	Action Action
	Cell   Cell
}

// String gives the move as a player would type it: "open C4".
func (m Move) String() string {
	switch {
	case m.Action > Sweep:
		return "unknown move"
	case m.Action == Sweep:
		return actionWords[Sweep]
	}
	return actionWords[m.Action] + " " + m.Cell.String()
}
