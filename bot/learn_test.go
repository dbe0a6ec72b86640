package bot

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

func (p player) lesson(topic match.Topic) message {
	p.w.t.Helper()
	return p.raw(p.slash("/help"), screen.Path{Verb: screen.StartLesson, Arg: string(topic)}.String())
}

// lessonBoard is what a learner has before them: the cells, and the numbers that are marked.
type lessonBoard struct {
	engine.View
	marked []engine.Cell
}

func (w *world) lessonBoard(m message) lessonBoard {
	board := lessonBoard{View: w.view(m)}
	if len(m.Menus()) > 0 { // the rings are in a picture
		board.marked = w.game(m).Match.Record().Setup.Clues
		return board
	}
	const green = 3
	for i, button := range m.Buttons()[:board.Cells()] {
		if button.Style == green && board.Tiles[i].IsOpen() {
			board.marked = append(board.marked, board.CellAt(i))
		}
	}
	return board
}

func (b lessonBoard) numbers(shows engine.Tile) []engine.Cell {
	return slices.DeleteFunc(slices.Clone(b.marked), func(c engine.Cell) bool { return b.At(c) != shows })
}

// around counts a number's neighbours that show the tile.
func (b lessonBoard) around(number engine.Cell, tile engine.Tile) (count int) {
	for n := range b.Neighbours(number) {
		if b.At(n) == tile {
			count++
		}
	}
	return count
}

// one reports whether a single number is marked, and it needs so many more flags.
func (b lessonBoard) one(needs int) bool {
	return len(b.marked) == 1 && int(b.At(b.marked[0]))-b.around(b.marked[0], engine.Flagged) == needs
}

func (b lessonBoard) forced(needs int) bool {
	return b.one(needs) && b.At(b.marked[0]) == 2 && b.around(b.marked[0], engine.Covered) == needs
}

// lessonClaims holds what each text says of the board, by a phrase of it.
var lessonClaims = map[string]func(lessonBoard) bool{
	"The 1 on green already touches a mine": func(b lessonBoard) bool { return b.one(0) && len(b.numbers(1)) == 1 },
	"The 2 on green touches two mines":      func(b lessonBoard) bool { return b.forced(2) },
	"The 2 on green has one flag":           func(b lessonBoard) bool { return b.forced(1) },
	"on every mine that it touches":         func(b lessonBoard) bool { return b.one(0) },
	"Tap the number on green":               func(b lessonBoard) bool { return b.one(0) && b.CanChord(b.marked[0]) },
	"Look for two 1s":                       func(b lessonBoard) bool { return len(b.marked) == 2 && len(b.numbers(1)) == 2 },
	"Look for 1 beside 2":                   func(b lessonBoard) bool { return len(b.numbers(1)) == 1 && len(b.numbers(2)) == 1 },
	"Look for 1, 2 and 1":                   func(b lessonBoard) bool { return len(b.numbers(1)) == 2 && len(b.numbers(2)) == 1 },
	"Look for 1, 2, 2 and 1":                func(b lessonBoard) bool { return len(b.numbers(1)) == 2 && len(b.numbers(2)) == 2 },
	"how many mines are left":               func(b lessonBoard) bool { return len(b.marked) > 0 },
	"The ringed 2 has only two":             func(b lessonBoard) bool { return b.forced(2) },
	"Tick both mines":                       func(b lessonBoard) bool { return b.forced(2) },
	"The ringed 2 has one cell left":        func(b lessonBoard) bool { return b.forced(1) },
	"Tick the other mine":                   func(b lessonBoard) bool { return b.forced(1) },
	"Now press Sweep":                       func(b lessonBoard) bool { return b.forced(0) },
}

// wander does something that a learner might, right or wrong.
func (p player) wander(random *rand.Rand, m message) message {
	view, setup := p.w.view(m), p.w.game(m).Match.Record().Setup
	safe, mines := p.w.proved(m)
	anyCell := view.CellAt(random.IntN(view.Cells())).String()
	switch choice := random.IntN(6); {
	case choice == 0:
		return p.click(m, "Hint")
	case choice == 1 && len(safe) > 0:
		return p.slash("/open " + oneOf(random, safe...))
	case choice == 2 && len(mines) > 0:
		return p.slash("/flag " + oneOf(random, mines...))
	case choice == 3:
		return p.slash("/open " + oneOf(random, setup.Clues...).String())
	case choice == 4:
		return p.slash("/flag " + oneOf(random, slices.Concat(setup.Flags, setup.Goal)...).String())
	}
	return p.slash("/open " + anyCell)
}

func TestALessonsTextIsTrueWhateverIsPlayed(t *testing.T) {
	w := newWorld(t)
	random := rand.New(rand.NewPCG(1, 2))
	for _, topic := range match.Topics() {
		for range 6 {
			alice := w.join("Alice")
			m := alice.lesson(topic)
			for step := 0; step < 12 && !strings.Contains(m.Text(), "Well done"); step++ {
				board, text := w.lessonBoard(m), m.String()
				explained := strings.Contains(text, "💡")
				for phrase, holds := range lessonClaims {
					if says := strings.Contains(text, phrase); says && !holds(board) {
						t.Fatalf("%q is not true of\n%s\nwith %v marked, in\n%s", phrase, board.Text(""), board.marked, m)
					} else if says {
						explained = true
					}
				}
				if !explained {
					t.Fatalf("no claim is checked in\n%s", m)
				}
				m = alice.wander(random, m)
			}
		}
	}
}

func TestTheLastLessonShowsItsSweep(t *testing.T) {
	w := newWorld(t)
	for name, finish := range map[string]func(p player, m message, mines []string) message{
		"both at once": func(p player, m message, mines []string) message { return p.pick(m, m.Menus()[0].CustomID, mines...) },
		"one by one": func(p player, m message, mines []string) message {
			m = p.pick(m, m.Menus()[0].CustomID, mines[0])
			w.shows(m, mines[0]+" is a mine", "The sweep opened around", "Tick the other mine")
			return p.pick(m, m.Menus()[0].CustomID, mines[1])
		},
		"typed": func(p player, _ message, mines []string) message {
			return p.click(p.slash("/flag "+strings.Join(mines, " ")), "Sweep")
		},
		"with the sweep switched off": func(p player, m message, mines []string) message {
			p.pick(p.slash("/settings"), "/set/0/sweep", "off")
			m = p.click(m, "Hint")
			return p.click(p.pick(m, m.Menus()[0].CustomID, mines...), "Sweep")
		},
	} {
		alice := w.join("Alice")
		m := alice.lesson(match.Menus)
		before, goal := w.view(m).Opened(), w.game(m).Match.Record().Setup.Goal
		m = finish(alice, m, []string{goal[0].String(), goal[1].String()})
		w.shows(m, "Well done", "The sweep opened around")
		if shown, err := engine.ParsePosition(m.AltText()); err != nil || shown.Opened() != before+5 {
			t.Errorf("%s: the sweep did not open five cells (%v) in\n%s", name, err, m)
		}
	}
}

func TestALessonKeepsItsFlags(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	m := alice.lesson(match.Numbers)
	flag := w.game(m).Match.Record().Setup.Flags[0].String()
	w.shows(alice.raw(m, pathOn(m, screen.Open, flag)), "**"+flag+"** is a mine, so its flag stays")
	w.shows(alice.slash("/flag "+flag), "its flag stays")
	if w.tile(m, flag) != engine.Flagged {
		t.Errorf("%s has lost its flag", flag)
	}
}
