package lesson

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
)

// Progress is all that is kept of one learner. The zero Progress is a newcomer's.
type Progress struct {
	// Finished holds each topic that was ever solved.
	Finished []Topic
	// Round counts the puzzles dealt. A button can carry it, so that a press on
	// an earlier puzzle's board is not played on this one.
	Round  int
	Puzzle Puzzle
}

// Next gives the first unfinished topic from the puzzle's on, or failing that
// an earlier one. It reports false once all are finished.
func (p Progress) Next() (Topic, bool) {
	topics := Topics()
	current := max(0, slices.Index(topics, p.Puzzle.topic))
	for _, topic := range slices.Concat(topics[current:], topics[:current]) {
		if !slices.Contains(p.Finished, topic) {
			return topic, true
		}
	}
	return "", false
}

// Start deals a fresh puzzle in place of the current one. It fails for an unknown topic.
func (p Progress) Start(topic Topic, random *rand.Rand) (Progress, error) {
	puzzle, err := deal(topic, random)
	if err != nil {
		return p, err
	}
	p.Puzzle, p.Round = puzzle, p.Round+1
	return p, nil
}

// Tap judges the lesson's action on a cell. Unless the outcome is Right, the
// progress comes back as it was. It returns ErrNoPuzzle or engine.ErrOffBoard.
func (p Progress) Tap(cell engine.Cell) (Progress, Verdict, error) {
	puzzle, verdict, err := p.Puzzle.tap(cell)
	if err != nil {
		return p, Verdict{}, err
	}
	if p.Puzzle = puzzle; puzzle.IsDone() && !slices.Contains(p.Finished, puzzle.topic) {
		p.Finished = append(slices.Clone(p.Finished), puzzle.topic)
	}
	return p, verdict, nil
}

// stored holds the whole puzzle and no seed, so that a new dealer cannot change it.
type stored struct {
	Finished []Topic `json:"finished,omitempty"`
	Round    int     `json:"round,omitempty"`
	Topic    Topic   `json:"topic,omitempty"`
	Position string  `json:"position,omitempty"`
	// Cells are their places in reading order.
	Mines   []int `json:"mines,omitempty"`
	Clues   []int `json:"clues,omitempty"`
	Answers []int `json:"answers,omitempty"`
}

// Encode gives the progress as short text for Decode. The text holds the
// puzzle's answers, so it is for storage and never for the learner's client.
func (p Progress) Encode() string {
	s := stored{Finished: p.Finished, Round: p.Round}
	if z := p.Puzzle; !z.IsZero() {
		s.Topic, s.Position = z.topic, z.view.Text("")
		s.Mines, s.Clues, s.Answers = places(z.layout.Mines()), places(z.clues), places(z.answers)
	}
	text, _ := json.Marshal(s) // strings and numbers cannot fail
	return string(text)
}

func places(cells []engine.Cell) []int {
	all := make([]int, len(cells))
	for i, c := range cells {
		all[i] = boardSize.Index(c)
	}
	return all
}

// Decode reads what Encode wrote, or "" for a newcomer. With an error it still
// gives what could be read: a damaged puzzle is dropped, and Finished is kept.
func Decode(text string) (Progress, error) {
	if text == "" {
		return Progress{}, nil
	}
	var s stored
	err := json.Unmarshal([]byte(text), &s)
	p := Progress{Finished: s.Finished, Round: s.Round}
	if err == nil && s.Topic != "" {
		p.Puzzle, err = s.puzzle()
	}
	if err != nil {
		return p, fmt.Errorf("read the progress in lessons: %w", err)
	}
	return p, nil
}

func (s stored) puzzle() (Puzzle, error) {
	if !slices.Contains(Topics(), s.Topic) {
		return Puzzle{}, fmt.Errorf("there is no lesson %q", s.Topic)
	}
	if slices.ContainsFunc(slices.Concat(s.Mines, s.Clues, s.Answers), func(i int) bool { return i < 0 || i >= boardSize.Cells() }) {
		return Puzzle{}, engine.ErrOffBoard
	}
	view, err := engine.ParsePosition(s.Position)
	if err != nil {
		return Puzzle{}, err
	}
	layout, err := engine.NewLayout(boardSize, cellsAt(s.Mines))
	if err != nil {
		return Puzzle{}, err
	}
	if !shows(view, layout) {
		return Puzzle{}, errors.New("the position does not fit its mines")
	}
	p := Puzzle{s.Topic, layout, view, cellsAt(s.Clues), cellsAt(s.Answers)}
	if len(p.clues) == 0 || slices.ContainsFunc(p.clues, func(c engine.Cell) bool { return !view.At(c).IsOpen() }) {
		return Puzzle{}, errors.New("the clues are not numbers")
	}
	for _, c := range p.answers {
		if verdict, err := p.judge(c); err != nil || verdict.Outcome != OffTopic {
			return Puzzle{}, fmt.Errorf("the answer %v is not a sound move", c)
		}
	}
	return p, nil
}

func cellsAt(places []int) []engine.Cell {
	cells := make([]engine.Cell, len(places))
	for i, place := range places {
		cells[i] = boardSize.CellAt(place)
	}
	return cells
}

// shows reports whether every number, flag and mine of the view is true of the layout.
func shows(view engine.View, layout engine.Layout) bool {
	if view.Spec != layout.Spec() {
		return false
	}
	for i, tile := range view.Tiles {
		if tile == engine.Flagged {
			tile = engine.Mine
		}
		if tile != engine.Covered && tile != layout.At(view.CellAt(i)) {
			return false
		}
	}
	return true
}
