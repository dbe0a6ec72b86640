package narrate

import (
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/storage"
)

func wrongFlags(words locale.Words, flags []engine.Cell) string {
	if len(flags) == 0 {
		return ""
	}
	return words.Plural("hint.wrong-flag", len(flags), locale.Args{"Cells": words.Cells(flags)})
}

// Notes tells what a turn did that the board does not show.
func (n Narrator) Notes(turn play.Turn) (notes []string) {
	if turn.Undone != nil {
		notes = append(notes, n.undone(turn))
	}
	if turn.FellBack {
		notes = append(notes, n.Words.Say(map[match.Board]string{match.Classic: "note.fell-back", match.NoGuess: "note.not-hard"}[turn.Kind]))
	}
	if turn.SweepHeld {
		notes = append(notes, n.Words.Say("note.sweep-held"))
	}
	if turn.Stopped {
		notes = append(notes, n.Words.Fill("note.stopped", locale.Args{"Cell": turn.Played[len(turn.Played)-1].Cell.String()}))
	}
	if len(turn.Skipped) > 0 && !turn.Over() {
		notes = append(notes, n.skipped(turn))
	}
	if turn.Displaced != nil {
		notes = append(notes, n.Words.Fill("note.discarded", locale.Args{"Most": strconv.Itoa(storage.MaxRunning), "Board": Spec(n.Words, *turn.Displaced)}))
	}
	return notes
}

// undone says what an undo's marks mean. A wrong flag that still stands has a line of its own.
func (n Narrator) undone(turn play.Turn) string {
	w := n.Words
	args := locale.Args{"Mine": w.Plural("hint.mines", 1, locale.Args{"Cells": turn.Undone.String()})}
	safe := slices.DeleteFunc(slices.Clone(turn.KnownSafe), func(c engine.Cell) bool { return turn.View.At(c) != engine.Covered })
	if len(safe) == 0 {
		return w.Fill("note.undone", args)
	}
	args["Safe"] = w.Plural("hint.safe", len(safe), locale.Args{"Cells": w.Cells(safe)})
	return w.Fill("note.undone-and-safe", args)
}

// skipped gives one sentence for each reason, naming its cells.
func (n Narrator) skipped(turn play.Turn) string {
	w, first := n.Words, turn.Skipped[0]
	switch alone := len(turn.Skipped) == 1; {
	case first.Move.Action == engine.Sweep:
		return w.Say("nothing.sweep")
	case alone && isChord(first) && first.Flags != int(first.Tile):
		return w.Fill("nothing.chord", locale.Args{
			"Cell": first.Move.Cell.String(), "Shows": strconv.Itoa(int(first.Tile)), "Flags": strconv.Itoa(first.Flags),
		})
	}
	var keys []string
	cells := map[string][]engine.Cell{}
	for _, skip := range turn.Skipped {
		if skip.Tile == engine.Flagged && turn.Rules.Judged() {
			skip.Tile = engine.Mine // a judged flag is right, and cannot be removed
		}
		key := reasonToSkip(skip)
		if cells[key] == nil {
			keys = append(keys, key)
		}
		cells[key] = append(cells[key], skip.Move.Cell)
	}
	var sentences []string
	for _, key := range keys {
		sentences = append(sentences, w.Plural(key, len(cells[key]), locale.Args{"Cells": w.Cells(cells[key])}))
	}
	if len(turn.Played) == 0 {
		return locale.Sentences(sentences...)
	}
	return w.Fill("nothing.skipped", locale.Args{"Reasons": locale.Sentences(sentences...)})
}

func isChord(skip play.Skip) bool {
	return skip.Tile.IsOpen() && (skip.Move.Action == engine.Chord || skip.Move.Action == engine.OpenOrChord)
}

func reasonToSkip(skip play.Skip) string {
	switch action := skip.Move.Action; {
	case skip.Tile == engine.Mine:
		return "nothing.found-mine"
	case skip.Tile == engine.Flagged && action == engine.Flag:
		return "nothing.already-flagged"
	case skip.Tile == engine.Flagged:
		return "nothing.flagged"
	case skip.Tile == engine.Covered && action == engine.Unflag:
		return "nothing.no-flag"
	case skip.Tile == engine.Covered:
		return "nothing.not-a-number"
	case !isChord(skip):
		return "nothing.already-open"
	case skip.Flags != int(skip.Tile):
		return "nothing.flags-differ"
	}
	return "nothing.all-open"
}
