package engine

import (
	"fmt"
	"strings"
)

// MaxBatch is the most moves that one text may hold: every cell of the largest board.
const MaxBatch = MaxColumns * MaxRows

// ParseMoves reads what a player typed: cells ("c4", "4C", "(c, 4)"), ranges
// ("a1-a3", "b2:c3") and verbs in English or Chinese ("flag a1 b1 open c2").
// A verb holds until the next one, and action, such as Open, Flag or Chord,
// holds until the first. A verb may instead follow its cells ("c3 🚩"), or be
// a statement ("d4 is a mine", "d4 is safe").
//
// Text that names just one cell, alone or after a verb, gives ToggleFlag for
// Flag and OpenOrChord for Open. Any other gives plain moves, so that sending
// it twice is harmless.
// A range runs in reading order, and a cell repeated under one verb counts once.
//
// A misread cell can lose the game, so a question, a denial, text with a second
// reading, or text with any fault at all gives a *ParseError and no moves.
func ParseMoves(text string, action Action, size Size) ([]Move, error) {
	if action >= Sweep {
		return nil, fmt.Errorf("action %d takes no cells", action)
	}
	action = plainAction(action, Covered)
	t, err := readCells(text, size)
	if err != nil {
		return nil, err
	}
	clauses, err := t.clauses(action)
	if err != nil {
		return nil, err
	}
	if err := t.refuseStrayLetters(action, size); err != nil {
		return nil, err
	}
	b := batch{moveText: t, size: size, seen: map[Cell]bool{}}
	for _, c := range clauses {
		if err := b.addClause(c); err != nil {
			return nil, err
		}
	}
	if err := refuseFlagAfterOpen(b.moves); err != nil {
		return nil, err
	}
	if only := clauses[0]; len(clauses) == 1 && only.isCommand && only.end-only.first == 1 {
		b.moves[0].Action = shorthand(only.action)
	}
	return b.moves, nil
}

// refuseFlagAfterOpen refuses "a1-c3 flag b2", which would open the very cell
// that its player takes for a mine.
func refuseFlagAfterOpen(moves []Move) error {
	opened := map[Cell]bool{}
	for _, m := range moves {
		if m.Action == Open {
			opened[m.Cell] = true
		} else if m.Action == Flag && opened[m.Cell] {
			return refuse(OpenedAndFlagged, m.Cell.String())
		}
	}
	return nil
}

func shorthand(action Action) Action {
	switch action {
	case Flag:
		return ToggleFlag
	case Open:
		return OpenOrChord
	}
	return action
}

// batch gathers the moves of one text.
type batch struct {
	moveText
	size   Size
	action Action
	seen   map[Cell]bool // since the action last changed
	moves  []Move
}

func (b *batch) addClause(c clause) error {
	if c.action != b.action {
		clear(b.seen)
	}
	if b.action = c.action; c.action == Sweep {
		b.moves = append(b.moves, Move{Action: Sweep})
	}
	for i := c.first; i < c.end; i++ {
		if b.at(i).kind != cellToken {
			return refuse(NotUnderstood, wordAround(b.text, b.at(i).start))
		}
		var err error
		if i, err = b.addCells(i); err != nil {
			return err
		}
		if len(b.moves) > MaxBatch {
			break
		}
	}
	if len(b.moves) > MaxBatch {
		return refuse(TooMany, "")
	}
	return nil
}

// addCells takes the cell or range at first, and returns its last token's index.
func (b *batch) addCells(first int) (int, error) {
	last, err := b.rangeEnd(first)
	if err != nil {
		return 0, err
	}
	from, err := b.at(first).cell(b.size)
	if err != nil {
		return 0, err
	}
	to, err := b.at(last).cell(b.size)
	if err != nil {
		return 0, err
	}
	origin := Cell{min(from.Column, to.Column), min(from.Row, to.Row)}
	area := Area{origin, max(from.Column, to.Column) - origin.Column + 1, max(from.Row, to.Row) - origin.Row + 1}
	for c := range area.All() {
		if !b.seen[c] && len(b.moves) <= MaxBatch {
			b.seen[c] = true
			b.moves = append(b.moves, Move{b.action, c})
		}
	}
	return last, nil
}

// rangeEnd gives the index of the far corner, or first if no range starts there.
func (b *batch) rangeEnd(first int) (int, error) {
	link, last := first+1, first+2
	if b.at(link).kind != linkToken || b.at(last).kind != cellToken {
		return first, nil
	}
	mark := b.span(link, link)
	inList := b.at(link).before == listGap || b.at(last).before == listGap        // "a1, - b2"
	isPause := mark != ".." && runLength(mark, isDot) > 0                         // "a1... b2"
	alsoJoinsHalves := strings.Contains(b.at(first).joint+b.at(last).joint, mark) // "a-1-b-2"
	switch {
	case b.at(last+1).kind == linkToken && b.at(last+2).kind == cellToken: // "a1-b2-c3"
		return 0, refuse(Ambiguous, b.span(first, last+2))
	case inList, isPause, alsoJoinsHalves:
		return 0, refuse(Ambiguous, b.span(first, last))
	}
	return last, nil
}
