package solver

import "github.com/minesweeper/minesweeper/engine"

// Reason is the kind of argument behind a Step.
type Reason uint8

// The reasons, easiest first.
const (
	FirstMove      Reason = iota // nothing is open, and the first open is always safe
	OneNumber                    // one number has all its mines, or only just room for them
	TwoNumbers                   // two numbers share cells
	SeveralNumbers               // three or more numbers together
	MineCount                    // the total of mines, with any numbers cited
	NoSafeMove                   // no covered cell is provably safe
)

// Merit says why a guess was preferred to the other cells.
type Merit uint8

// The merits.
const (
	LowestRisk  Merit = iota // no cell is safer
	WinsMost                 // every way to finish was tried, and this one wins most often
	Unavoidable              // no number can ever settle it, so it is best risked now
	RevealsMore              // its number is likelier to make the next move safe
)

// Step is one thing for a player to do, and why. Its lists are in reading
// order, except that a TwoNumbers step orders Numbers as its sentence does.
//
// Each shape of step has a sentence that is true of it:
//
//	FirstMove (Safe holds Guess.Cell alone)
//	  "The first cell is always safe; try D4."
//	OneNumber, with Safe (Known is empty only when the number is 0)
//	  "B3 shows 1 and already touches the mine at A2, so C4 is safe."
//	OneNumber, with Mines
//	  "B3 needs {Needs[0]} more and has only that many cells left, so C4 is a mine."
//	TwoNumbers, with Safe alone (Needs[0] equals Needs[1])
//	  "{Numbers[0]} needs {Needs[0]} more, which must be among {Shared}.
//	  That is all {Numbers[1]} needs, so {Safe} is safe."
//	TwoNumbers, with Mines alone
//	  "{Numbers[0]} allows only {Needs[0]} among {Shared}, but {Numbers[1]}
//	  needs {Needs[1]} more, so {Mines} is a mine."
//	TwoNumbers, with both: the sentence for Mines, and then
//	  "The rest are among {Shared}, which is all {Numbers[0]} needs, so {Safe} is safe."
//	SeveralNumbers (Safe, Mines or both)
//	  "Every way to satisfy {Numbers} together leaves {Safe} safe and puts a mine on {Mines}."
//	MineCount (Safe, Mines or both; Numbers may be empty)
//	  "{MinesLeft} mines are left. Every way to place them that satisfies {Numbers} leaves {Safe} safe."
//	TwoNumbers, SeveralNumbers or MineCount, with Inferences
//	  A few sentences for each, as its Form describes.
//	SeveralNumbers or MineCount, with a Walk (Safe or Mines holds its Cell, and any that the same words settle)
//	  "If {Walk.Cell} were a mine, then {Walk.Links}, and {Walk.Clash}. So it is safe."
//	NoSafeMove
//	  "Nothing is provably safe. The best guess is {Guess.Cell}, a {Guess.Risk} risk."
type Step struct {
	Reason Reason
	// Pattern names the proof. It is empty for a guess, and where one number at a time gives the proof.
	Pattern Pattern
	// Numbers are the open cells that the reason cites.
	Numbers []engine.Cell
	// Needs gives, for each of Numbers, its mines that are not in Known.
	Needs []int
	// Known are the mines that the reason relies on. Each is both flagged and
	// proved, or else shown by the view.
	Known []engine.Cell
	// Shared are the covered cells, outside Known, that touch both of TwoNumbers.
	Shared []engine.Cell
	// MinesLeft is the total of mines less Known, for MineCount.
	MinesLeft int
	// UncountedFlags are the flags outside Known, for MineCount. A counter that
	// subtracts every flag and shown mine reads MinesLeft less this many.
	UncountedFlags []engine.Cell

	// Safe and Mines are what the reason proves. In a hint, no cell of Mines is flagged yet.
	Safe, Mines []engine.Cell
	// Inferences tell a proof from more than one number forwards. The last of them proves Safe and Mines.
	// They are nil where no short run of them was found.
	Inferences []Inference
	// Walk spells out a proof from four numbers or more that has no Inferences. It is nil where no short one was found.
	Walk *Walk
	// WrongFlag is set when a cell of Safe is flagged.
	WrongFlag bool
	// Guess is the cell to open, for FirstMove and NoSafeMove.
	// It is flagged only if no unflagged cell is as good.
	Guess Guess
	// Safest is the cell with the lowest risk, and Merit says why Guess was
	// preferred, for NoSafeMove. Merit is LowestRisk exactly when Safest is Guess.
	Safest Guess
	Merit  Merit
}
