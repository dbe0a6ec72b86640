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
// holds until the first.
//
// Text that names just one cell gives ToggleFlag for Flag and OpenOrChord for
// Open. Any other gives plain moves, so that sending it twice is harmless.
// A range runs in reading order, and a cell repeated under one verb counts once.
//
// A misread cell can lose the game, so text with a second reading, or with any
// fault at all, gives a *ParseError and no moves.
func ParseMoves(text string, action Action, size Size) ([]Move, error) {
	if action >= Sweep {
		return nil, fmt.Errorf("action %d takes no cells", action)
	}
	t, err := readCells(text, size)
	if err != nil {
		return nil, err
	}
	b := batch{moveText: t, size: size, action: plainAction(action, Covered), seen: map[Cell]bool{}}
	for i := 0; i < len(t.tokens); i++ {
		switch t.at(i).kind {
		case verbToken:
			err = b.addVerb(i)
		case cellToken:
			i, err = b.addCells(i)
		default:
			err = refuse(NotUnderstood, wordAround(t.text, t.at(i).start))
		}
		if err == nil && len(b.moves) > MaxBatch {
			err = refuse(TooMany, "")
		}
		if err != nil {
			return nil, err
		}
	}
	if len(t.tokens) == 1 || len(t.tokens) == 2 && t.at(0).kind == verbToken {
		b.moves[0].Action = shorthand(b.moves[0].Action)
	}
	return b.moves, nil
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
	size    Size
	action  Action
	hasVerb bool
	seen    map[Cell]bool // since the action last changed
	moves   []Move
}

func (b *batch) addVerb(i int) error {
	verb, next := b.at(i), b.at(i+1)
	switch {
	case verb.action == Sweep && next.kind == cellToken:
		// "sweep c3" may mean a chord, and "flag a1 sweep c3" a flag or an open.
		return refuse(Ambiguous, b.span(i, i+1))
	case verb.action == Sweep:
		b.moves = append(b.moves, Move{Action: Sweep})
	case next.kind == noToken || next.kind == verbToken:
		return refuse(VerbWithoutCells, b.span(i, i))
	case i > 0 && !b.hasVerb && verb.before < next.before:
		// In "a1🚩 b2" the verb leans on the cell before it.
		return refuse(Ambiguous, b.span(i-1, i+1))
	}
	if verb.action != b.action {
		clear(b.seen)
	}
	b.action, b.hasVerb = verb.action, true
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
