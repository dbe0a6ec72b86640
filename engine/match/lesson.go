package match

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// Lesson is a puzzle that teaches one idea. The bot plays nothing in it, and it counts for nothing but itself.
const Lesson Mode = "lesson"

type lesson struct{ judged }

func (lesson) rules() Rules {
	return Rules{Family: LessonFamily, Preset: true, Travels: true, Fleeting: true}
}

func (lesson) decided(m *Match) bool { return len(m.goalsLeft()) == 0 }

func (lesson) reward(m *Match, e *Effect, _ *Honours, _ Past) {
	if e.Outcome == Victory {
		e.Learnt = m.record.Setup.Topic
	}
}

// accepts keeps every flag where it is. Each is right, and the lesson's reasoning rests on them.
func (l lesson) accepts(m *Match, move engine.Move) (bool, error) {
	if move.Action != engine.Flag && move.Action != engine.Sweep && m.game.View().At(move.Cell) == engine.Flagged {
		return false, nil
	}
	return l.judged.accepts(m, move)
}

func (m *Match) goalsLeft() []engine.Cell {
	view := m.game.View()
	return slices.DeleteFunc(slices.Clone(m.record.Setup.Goal), func(c engine.Cell) bool { return view.At(c) != engine.Covered })
}

// Topic is the idea that a lesson teaches. Its text is stored, so it never changes.
type Topic string

// The topics.
const (
	Numbers      Topic = "numbers"
	Flags        Topic = "flags"
	Chords       Topic = "chords"
	OneOne       Topic = "1-1"
	OneTwo       Topic = "1-2"
	OneTwoOne    Topic = "1-2-1"
	OneTwoTwoOne Topic = "1-2-2-1"
	Counting     Topic = "counting"
	Menus        Topic = "menus"
)

// Topics lists the lessons in the order in which they are taught.
func Topics() []Topic {
	return []Topic{Numbers, Flags, Chords, OneOne, OneTwo, OneTwoOne, OneTwoTwoOne, Counting, Menus}
}

// Next is the topic that is taught after t, or empty.
func (t Topic) Next() Topic { return append(Topics(), "")[slices.Index(Topics(), t)+1] }

// Pattern is the one that the lesson teaches, or empty.
func (t Topic) Pattern() solver.Pattern {
	return map[Topic]solver.Pattern{
		OneOne: solver.OneOne, OneTwo: solver.OneTwo, OneTwoOne: solver.OneTwoOne, OneTwoTwoOne: solver.OneTwoTwoOne, Counting: solver.Count,
	}[t]
}

// Action is what the lesson asks the learner to do.
func (t Topic) Action() engine.Action {
	switch t {
	case Chords:
		return engine.Chord
	case Flags, OneTwo, OneTwoOne, OneTwoTwoOne, Menus:
		return engine.Flag
	}
	return engine.Open
}

// lessonBoards are drawn row by row. A cell is open (o), a clue (c), a flagged mine (F),
// a covered mine (*) or covered and safe (.). The goal is to flag each ! and open each ?.
// A lesson ends with its goal, so one that teaches the sweep has a ? on each cell that the sweep opens.
var lessonBoards = map[Topic][]string{
	Numbers: {"**ooo ..ooo *?Foo oocoo ooooo", "*.**. ?oooo Fcooo ooooo ooooo"},
	Flags:   {"ooooo oocoo .!!oo .*.*. ....*", ".*... ooo.. ooo.* ooo!. ooc!*"},
	Chords:  {"..**. *???. oocFF ooooo ooooo", "..**. .?Foo *?coo *?ooo .*ooo"},
	Menus:   {"ooooo oocoo ?!o!? *???* .*..."},
}

// NewLesson starts a lesson on a fresh position.
func NewLesson(ctx context.Context, topic Topic, player Player, at time.Time, random *rand.Rand) (*Match, error) {
	lay := drawnLesson
	if topic.Pattern() != "" {
		lay = dealtLesson
	}
	board, err := lay(ctx, topic, random)
	if err != nil {
		return nil, err
	}
	return NewPuzzle(Lesson, player, board.Layout, board.Setup, at)
}

// dealtLesson is an example of its pattern, with its proof's numbers as the clues.
func dealtLesson(ctx context.Context, topic Topic, random *rand.Rand) (Preset, error) {
	dealt, err := solver.DealExample(ctx, random, topic.Pattern())
	if err != nil {
		return Preset{}, err
	}
	start, err := NewPuzzle(Drill, 0, dealt.Layout, Setup{Open: dealt.Open}, time.Time{})
	if err != nil {
		return Preset{}, err
	}
	proof, err := start.nextProof()
	setup := setupOf(start.View())
	setup.Topic, setup.Clues, setup.Goal = topic, proof.Numbers, proof.Safe
	if topic.Action() == engine.Flag {
		setup.Goal = proof.Mines
	}
	return Preset{Layout: dealt.Layout, Setup: setup}, err
}

// drawnLesson is one of the topic's boards, turned any of eight ways.
func drawnLesson(_ context.Context, topic Topic, random *rand.Rand) (Preset, error) {
	const side = 5
	boards := lessonBoards[topic]
	if boards == nil {
		return Preset{}, fmt.Errorf("there is no lesson %q", topic)
	}
	size, turn := engine.Size{Columns: side, Rows: side}, random.IntN(8)
	cells := map[rune][]engine.Cell{}
	for i, symbol := range strings.ReplaceAll(boards[random.IntN(len(boards))], " ", "") {
		c := size.CellAt(i)
		for range turn / 2 {
			c = engine.Cell{Column: side - 1 - c.Row, Row: c.Column}
		}
		if turn%2 == 1 {
			c.Column = side - 1 - c.Column
		}
		cells[symbol] = append(cells[symbol], c)
	}
	layout, err := engine.NewLayout(size, slices.Concat(cells['F'], cells['*'], cells['!']))
	setup := Setup{Topic: topic, Open: slices.Concat(cells['o'], cells['c']), Flags: cells['F'], Clues: cells['c'], Goal: slices.Concat(cells['!'], cells['?'])}
	return Preset{Layout: layout, Setup: setup}, err
}
