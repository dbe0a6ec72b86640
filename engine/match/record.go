// Package match is the bookkeeping around a game: who plays, in which mode,
// the clock, the result and whether it ranks. Time and chance come in as
// arguments.
package match

import (
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

// Player identifies a person. Zero is an empty or anonymous seat.
type Player uint64

// Input is how moves are made. Times rank apart for each.
type Input string

// The inputs.
const (
	Chat Input = ""    // buttons, menus and typing, in messages
	Tap  Input = "tap" // the tap board
)

// Board is the way that mines are laid.
type Board string

// The kinds of board.
const (
	NoGuess Board = "no-guess"
	Hard    Board = "hard"  // guess-free, with at least solver.HardGrade
	Think   Board = "think" // hard, and the bot plays every obvious move
	Classic Board = "classic"
)

// Boards lists the kinds of board.
func Boards() []Board { return []Board{NoGuess, Hard, Think, Classic} }

// State says where a match stands.
type State string

// The states.
const (
	Invited   State = "invited" // a duel that nobody has accepted yet
	Running   State = "running"
	Won       State = "won" // cleared; in a duel, won by the seat that Standing gives
	Lost      State = "lost"
	Resigned  State = "resigned"
	Retired   State = "retired"   // left idle; in a duel, by the player on turn
	Cancelled State = "cancelled" // a challenge that was declined or withdrawn
)

// Aid is what made a match assisted. The empty Aid is none.
type Aid string

// The aids.
const (
	FullSet Aid = "full-set" // as many flags as mines, and no win, on a board that can need a guess
	Hint    Aid = "hint"
	Odds    Aid = "odds"
	Undo    Aid = "undo"
)

// Settings are what is chosen before a match.
type Settings struct {
	Mode   Mode
	Level  engine.Level
	Spec   engine.Spec
	Board  Board // as asked for; Match.Kind gives what was dealt
	Narrow bool
	// Rung counts the presses of Harder that led here.
	Rung int
	// Ladder holds while every win on the way up from Beginner was unassisted.
	Ladder bool
	// SpareLives is how many mines can be opened without losing.
	SpareLives int
}

// Step is one plain move that changed the board.
type Step struct {
	Move engine.Move
	Seat int // an index into Record.Players
	At   time.Time
	// StartsTurn marks the first of the steps that a player sent together.
	StartsTurn bool
}

// Undone is the steps that one undo took back. The last of them was fatal.
type Undone struct {
	// Kept counts the steps of the record that came before them.
	Kept  int
	Steps []Step
}

// Record is a match as plain data: all that Restore needs. It holds the hidden
// mines, so it is for storage alone.
type Record struct {
	Settings
	// Players holds the seats. The first started the match.
	Players []Player
	// Mines is empty until the board is dealt.
	Mines []engine.Cell
	Steps []Step
	// Undone is in order. It is for reviews, and plays no part in how the match stands.
	Undone []Undone
	// Created is when the match was made, or a duel accepted. Touched is its latest change.
	Created, Touched time.Time
	// Halt is a state that the steps cannot show: Invited, Resigned, Retired,
	// Cancelled, or empty.
	Halt State
	Aid  Aid
	// Counted is set once a result has gone out, so that an undo cannot earn another.
	Counted bool
	// Uncounted lists the seats that had not moved by then, and can still earn theirs.
	Uncounted []int
	// Input is Tap once any move has come from the tap board.
	Input Input
	// Substitute is the kind of board that was dealt, if the kind asked for could not be had.
	Substitute Board
	// Setup is how a puzzle or a lesson starts, and Misses are where its player went wrong or asked for the proof.
	Setup  Setup
	Misses []Miss
	// Pencilled are the cells that a puzzle's player has marked as mines.
	Pencilled []engine.Cell
	// Opening is the cell that a preset board with no Setup starts with open.
	Opening engine.Cell
	// Unseen holds the clock of a preset board that has not reached its player.
	// Shown is when such a board did reach them.
	Unseen bool
	Shown  time.Time
	// Downtime is left off the clock. Only a race's attempt has any.
	Downtime Outages
	// Deadline is when moves stop being taken, or zero for never.
	Deadline time.Time
	// Revealed is set once everyone who had this board has finished with it.
	Revealed bool
	// Starter is the seat that moves first in a duel, and Quitter the one that halted it.
	Starter, Quitter int
	// AgainstBot marks a duel whose second seat is the program's.
	AgainstBot bool
}
