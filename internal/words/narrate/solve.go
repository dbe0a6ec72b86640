package narrate

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/read"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// Verdict says whether a board from elsewhere has a safe cell. It names a cell only if none is safe.
func Verdict(w locale.Words, s play.Solution) string {
	switch {
	case len(s.WrongFlags) > 0:
		return w.Plural("solve.wrong-flag", len(s.WrongFlags), nil)
	case s.Proof != nil:
		return w.Say("solve.safe")
	case s.Guess != nil && s.Guess.Reason == solver.FirstMove:
		return Hint(w, s.View, *s.Guess)
	case s.Guess != nil:
		return Hint(w, s.View, *s.Guess) + "\n" + w.Say("hint.odds")
	case s.WonIfWhole:
		return w.Say("solve.won-if-whole")
	case s.Cut == 0:
		return locale.Sentences(w.Say("solve.none"), w.Say("solve.ask-total"))
	case s.Mines == 0:
		return locale.Sentences(w.Say("solve.none"), w.Say("solve.ask-whole"), w.Say("solve.then-total"))
	}
	return locale.Sentences(w.Say("solve.none"), w.Say("solve.ask-whole"))
}

var sideKeys = map[string]string{"top": "side.top", "right": "side.right", "bottom": "side.bottom", "left": "side.left"}

// AsRead says how a position was taken: its size, its total, its cut sides and any turn.
func AsRead(w locale.Words, p read.Position) string {
	parts := []string{w.Fill("solve.as-read", locale.Args{"Columns": strconv.Itoa(p.Columns), "Rows": strconv.Itoa(p.Rows)}), w.Say("solve.no-total")}
	if p.Mines != 0 {
		parts[1] = w.Plural("solve.mines", p.Mines, nil)
	}
	if sides := p.Cut.Names(); len(sides) > 0 {
		for i, side := range sides {
			sides[i] = w.Say(sideKeys[side])
		}
		parts = append(parts, w.Fill("solve.cut", locale.Args{"Sides": w.List(sides, len(sides))}))
	}
	if p.Turned {
		parts = append(parts, w.Say("solve.turned"))
	}
	return Phrases(parts...)
}

// Nudge says where a proof lies and what it is called, and singles out no cell.
func Nudge(w locale.Words, area engine.Area, proof solver.Step) string {
	last := engine.Cell{Column: area.Origin.Column + area.Columns - 1, Row: area.Origin.Row + area.Rows - 1}
	corners := locale.Args{"First": area.Origin.String(), "Last": last.String()}
	where := w.Fill("solve.look", corners)
	if proof.WrongFlag {
		where = w.Fill("solve.look-at-flags", corners)
	}
	if proof.Pattern == "" {
		return locale.Sentences(where, w.Say("solve.one-number"))
	}
	text := locale.Sentences(where, w.Fill("solve.pattern", locale.Args{"Pattern": PatternName(w, proof.Pattern)}))
	if len(proof.Known) > 0 {
		return locale.Sentences(text, w.Say("solve.reduce"))
	}
	return text
}

// UnflaggedMines are the obvious mines that a proof starts from, and that the player has not flagged.
func UnflaggedMines(view engine.View, proof solver.Step) []engine.Cell {
	return slices.DeleteFunc(slices.Clone(proof.Known), func(c engine.Cell) bool { return view.At(c) != engine.Covered })
}

// ProofOnOwnBoard is Hint for a board on which the obvious mines may have no flags.
func ProofOnOwnBoard(w locale.Words, view engine.View, proof solver.Step) string {
	mines := UnflaggedMines(view, proof)
	if len(mines) == 0 {
		return Hint(w, view, proof)
	}
	return Hint(w, view, proof) + "\n" + w.Plural("solve.obvious", len(mines), locale.Args{"Cells": w.Cells(mines)})
}

var unsolvedKeys = []causeKey{
	{read.ErrNoBoard, "unsolved.no-board"},
	{read.ErrBoardTooLarge, "unsolved.board-too-large"},
	{read.ErrFileTooLarge, "unsolved.file-too-large"},
	{read.ErrNotPicture, "unsolved.not-picture"},
	{read.ErrUneven, "unsolved.uneven"},
	{read.ErrAmbiguous, "unsolved.ambiguous"},
	{read.ErrTwoTotals, "unsolved.two-totals"},
	{read.ErrWon, "unsolved.won"},
	{read.ErrLost, "unsolved.lost"},
	{read.ErrFinished, "unsolved.over"},
	{engine.ErrMineCount, "unsolved.total"},
	{solver.ErrTooHard, "unsolved.too-hard"},
	{context.DeadlineExceeded, "refuse.busy"},
}

// Unsolved says why a board from elsewhere gets no answer. It reports false for an error that has another cause.
func Unsolved(w locale.Words, err error) (text string, known bool) {
	if unread, ok := errors.AsType[*read.CellError](err); ok {
		return w.Fill("unsolved.cell", locale.Args{
			"Cell": unread.Cell.String(), "Column": strconv.Itoa(unread.Cell.Column + 1), "Row": strconv.Itoa(unread.Cell.Row + 1),
		}), true
	}
	if conflict, ok := errors.AsType[*solver.ImpossibleError](err); ok {
		if conflict.MineCount || len(conflict.Numbers) == 0 {
			return w.Say("unsolved.total"), true
		}
		return w.Plural("unsolved.conflict", len(conflict.Numbers), locale.Args{"Cells": w.Cells(conflict.Numbers)}), true
	}
	return sayCause(w, err, unsolvedKeys)
}
