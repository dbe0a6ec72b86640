// Package lesson teaches Minesweeper on 5×5 boards, one idea at a time. It
// deals a puzzle for each idea, judges the learner's taps, and keeps their
// progress as a short string. It knows nothing of words, screens or storage.
package lesson

import (
	"slices"

	"github.com/minesweeper/minesweeper/engine"
)

// Topic is the idea that one lesson teaches. Its text is stored, so it never changes.
type Topic string

// The topics.
const (
	Numbers      Topic = "numbers"  // a number touches its one shown mine, so its other cells are safe
	Flags        Topic = "flags"    // a number has only as many covered cells as it needs mines
	Chords       Topic = "chords"   // a number has all its flags, so one tap opens the rest
	OneOne       Topic = "1-1"      // from the board's edge: the third cell along is safe
	OneTwo       Topic = "1-2"      // the cell that only the 2 touches is a mine
	OneTwoOne    Topic = "1-2-1"    // the mines face the 1s
	OneTwoTwoOne Topic = "1-2-2-1"  // the mines face the 2s
	Counting     Topic = "counting" // the numbers use up the mines that are left, so the other cells are safe
)

// Topics lists the lessons in the order in which they are taught.
func Topics() []Topic {
	return []Topic{Numbers, Flags, Chords, OneOne, OneTwo, OneTwoOne, OneTwoTwoOne, Counting}
}

// Action is what every tap does in this lesson: engine.Open, engine.Flag or engine.Chord.
func (t Topic) Action() engine.Action {
	switch t {
	case Chords:
		return engine.Chord
	case Flags, OneTwo, OneTwoOne, OneTwoTwoOne:
		return engine.Flag
	}
	return engine.Open
}

const side = 5

var boardSize = engine.Size{Columns: side, Rows: side}

// A Puzzle is one lesson's position. It never changes: a right tap makes a new
// one. The zero Puzzle stands for none.
type Puzzle struct {
	topic   Topic
	layout  engine.Layout
	view    engine.View
	clues   []engine.Cell
	answers []engine.Cell // the taps still to make
}

// IsZero reports whether there is no puzzle.
func (p Puzzle) IsZero() bool { return p.topic == "" }

// Topic gives the idea that the puzzle teaches.
func (p Puzzle) Topic() Topic { return p.topic }

// View gives what the learner sees. Its flags are all right.
func (p Puzzle) View() engine.View {
	return engine.View{Spec: p.view.Spec, Tiles: slices.Clone(p.view.Tiles)}
}

// Clues gives the numbers to look at. A pattern's come in the order of its name.
func (p Puzzle) Clues() []engine.Cell { return slices.Clone(p.clues) }

// MinesLeft is the mine counter: the mines that are neither flagged nor shown.
func (p Puzzle) MinesLeft() int { return p.view.Mines - p.view.Flags() - p.view.Count(engine.Mine) }

// TapsLeft counts the right taps still to make.
func (p Puzzle) TapsLeft() int { return len(p.answers) }

// IsDone reports whether the puzzle is solved.
func (p Puzzle) IsDone() bool { return !p.IsZero() && len(p.answers) == 0 }
