package screen

import (
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/locale"
)

// hintedOpens gives the cells that a hint says to open.
func hintedOpens(step solver.Step) []engine.Cell {
	if step.Reason == solver.NoSafeMove {
		return []engine.Cell{step.Guess.Cell}
	}
	return step.Safe
}

// HintedCell is where a hint wants the player to look.
func HintedCell(step solver.Step) engine.Cell { return slices.Concat(hintedOpens(step), step.Mines)[0] }

func (s *scene) hintText(step solver.Step) string {
	text := s.reason(step)
	flagged := slices.DeleteFunc(slices.Clone(step.Safe), func(c engine.Cell) bool { return s.view.At(c) != engine.Flagged })
	if step.WrongFlag {
		text = locale.Sentences(s.Words.Plural("hint.wrong-flag", len(flagged), locale.Args{"Cells": s.Words.Cells(flagged)}), text)
	}
	return "💡 " + text
}

func (s *scene) reason(step solver.Step) string {
	w := s.Words
	args := locale.Args{
		"Safe":  w.Plural("hint.safe", len(step.Safe), locale.Args{"Cells": w.Cells(step.Safe)}),
		"Mines": w.Plural("hint.mines", len(step.Mines), locale.Args{"Cells": w.Cells(step.Mines)}),
	}
	switch step.Reason {
	case solver.FirstMove:
		return w.Fill("hint.first-move", locale.Args{"Cell": step.Guess.Cell.String()})
	case solver.NoSafeMove:
		return w.Fill("hint.guess", locale.Args{"Cell": step.Guess.Cell.String(), "Risk": locale.Percent(step.Guess.Risk)})
	case solver.OneNumber:
		return s.oneNumber(step, args)
	case solver.TwoNumbers:
		return s.twoNumbers(step, args)
	}
	conclusion := w.Fill("hint.both", args)
	switch {
	case len(step.Mines) == 0:
		conclusion = args["Safe"]
	case len(step.Safe) == 0:
		conclusion = args["Mines"]
	}
	args = locale.Args{"Numbers": w.Cells(step.Numbers), "Conclusion": conclusion}
	switch {
	case step.Reason == solver.SeveralNumbers:
		return w.Fill("hint.several", args)
	case len(step.Numbers) == 0:
		return w.Plural("hint.count-alone", step.MinesLeft, args)
	}
	return w.Plural("hint.count", step.MinesLeft, args)
}

func (s *scene) oneNumber(step solver.Step, args locale.Args) string {
	number := step.Numbers[0]
	args["Cell"], args["Shows"], args["Known"] = number.String(), strconv.Itoa(int(s.view.At(number))), s.Words.Cells(step.Known)
	switch {
	case len(step.Safe) > 0 && len(step.Known) == 0:
		return s.Words.Fill("hint.zero-around", args)
	case len(step.Safe) > 0:
		return s.Words.Plural("hint.satisfied", len(step.Known), args)
	case len(step.Known) == 0:
		return s.Words.Plural("hint.forced", len(step.Mines), args)
	}
	return s.Words.Plural("hint.forced-rest", len(step.Mines), args)
}

func (s *scene) twoNumbers(step solver.Step, args locale.Args) string {
	args["First"], args["Second"] = step.Numbers[0].String(), step.Numbers[1].String()
	args["Shared"], args["SecondNeeds"] = s.Words.Cells(step.Shared), strconv.Itoa(step.Needs[1])
	if len(step.Mines) == 0 {
		return s.Words.Plural("hint.pair-safe", step.Needs[0], args)
	}
	text := s.Words.Plural("hint.pair-mines", step.Needs[0], args)
	if len(step.Safe) > 0 {
		text = locale.Sentences(text, s.Words.Fill("hint.pair-rest", args))
	}
	return text
}
