package lesson

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// A draft is a position that may make a puzzle, once the solver has checked it.
type draft struct {
	board
	clueCells, answers []engine.Cell
}

// drafters make one random try at each topic's position.
var drafters = map[Topic]func(*rand.Rand) (draft, bool){
	Numbers: draftNumbers, Flags: draftFlags, Chords: draftChords, Counting: draftCounting,
	OneOne: oneOne.draft, OneTwo: oneTwo.draft, OneTwoOne: oneTwoOne.draft, OneTwoTwoOne: oneTwoTwoOne.draft,
}

// deal tries positions until one teaches the topic.
func deal(topic Topic, random *rand.Rand) (Puzzle, error) {
	const mostTries = 100_000
	drafter, known := drafters[topic]
	if !known {
		return Puzzle{}, fmt.Errorf("there is no lesson %q", topic)
	}
	for range mostTries {
		if d, ok := drafter(random); ok && d.teaches(topic) {
			return Puzzle{topic, d.layout, d.View, d.clueCells, d.answers}, nil
		}
	}
	return Puzzle{}, fmt.Errorf("no position for lesson %s in %d tries", topic, mostTries)
}

// teaches reports whether the answers are the only taps that the solver can
// prove right, with a wrong one on offer too. Until the lesson on counting,
// nothing may hang on the total of mines.
func (d draft) teaches(topic Topic) bool {
	const leastOtherCells = 2
	settled := d.answers
	if topic == Chords {
		settled = d.around(d.answers[0], engine.Covered)
	}
	// A zero would spread, and hide what the tap itself did.
	if d.Count(engine.Covered) < len(settled)+leastOtherCells || slices.ContainsFunc(settled, func(c engine.Cell) bool { return d.layout.At(c) == 0 }) {
		return false
	}
	odds, err := solver.Analyze(d.View)
	if err != nil {
		return false
	}
	mines := slices.DeleteFunc(odds.Mines, func(c engine.Cell) bool { return d.At(c) == engine.Flagged })
	proved := odds.Safe
	if topic.Action() == engine.Flag {
		proved = mines
	}
	if !sameCells(proved, settled) {
		return false
	}
	for _, c := range slices.Concat(odds.Safe, mines) {
		if proof, err := solver.Prove(d.View, c); err != nil || (proof.Reason == solver.MineCount) != (topic == Counting) {
			return false
		}
	}
	return true
}

// openedBoard is a game after its first open.
func openedBoard(random *rand.Rand) board {
	const leastMines, mostMines = 4, 6
	first := boardSize.CellAt(random.IntN(boardSize.Cells()))
	b := coveredBoard(engine.Deal(random, engine.Spec{Size: boardSize, Mines: leastMines + random.IntN(mostMines-leastMines+1)}, first))
	b.open(first)
	return b
}

// mostTaps keeps a lesson short.
const mostTaps = 3

func draftNumbers(random *rand.Rand) (draft, bool) {
	b := openedBoard(random)
	b.markPlainMines(engine.Mine)
	if b.Count(engine.Mine) != 1 {
		return draft{}, false
	}
	for _, number := range b.clues() {
		if b.At(number.cell) == 1 && number.provesSafe() && len(number.covered) <= mostTaps {
			return draft{b, []engine.Cell{number.cell}, number.covered}, true
		}
	}
	return draft{}, false
}

func draftFlags(random *rand.Rand) (draft, bool) {
	b := openedBoard(random)
	for _, number := range b.clues() {
		if number.provesMines() && number.need < mostTaps {
			return draft{b, []engine.Cell{number.cell}, number.covered}, true
		}
	}
	return draft{}, false
}

func draftChords(random *rand.Rand) (draft, bool) {
	b := openedBoard(random)
	b.markPlainMines(engine.Flagged)
	ready := slices.DeleteFunc(b.clues(), func(number clue) bool { return !number.provesSafe() })
	if len(ready) != 1 || len(ready[0].covered) < 2 { // a chord for one cell saves nothing
		return draft{}, false
	}
	number := []engine.Cell{ready[0].cell}
	return draft{b, number, number}, true
}

// draftCounting plays on until no one number proves anything. It keeps an
// ending in which one number needs every mine that is left.
func draftCounting(random *rand.Rand) (draft, bool) {
	const mostCovered = 7
	b := openedBoard(random)
	for covered := -1; covered != b.Count(engine.Covered); {
		covered = b.Count(engine.Covered)
		b.markPlainMines(engine.Flagged)
		b.openPlainCells()
	}
	if b.Count(engine.Covered) > mostCovered {
		return draft{}, false
	}
	var covered []engine.Cell
	for i, tile := range b.Tiles {
		if tile == engine.Covered {
			covered = append(covered, b.CellAt(i))
		}
	}
	for _, number := range b.clues() {
		if others := without(covered, number.covered); number.need == b.Mines-b.Flags() && len(others) > 0 && len(others) <= mostTaps {
			return draft{b, []engine.Cell{number.cell}, others}, true
		}
	}
	return draft{}, false
}
