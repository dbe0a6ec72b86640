package screen

import (
	"slices"

	"github.com/minesweeper/minesweeper/bot/internal/locale"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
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
		text = locale.Sentences(s.Words.Plural("hint.wrong-flag", locale.Args{Cells: s.Words.Cells(flagged), Count: len(flagged)}), text)
	}
	return "💡 " + text
}

func (s *scene) reason(step solver.Step) string {
	w := s.Words
	args := locale.Args{
		Safe:  w.Plural("hint.safe", locale.Args{Cells: w.Cells(step.Safe), Count: len(step.Safe)}),
		Mines: w.Plural("hint.mines", locale.Args{Cells: w.Cells(step.Mines), Count: len(step.Mines)}),
		Cells: w.Cells(step.Numbers),
	}
	switch step.Reason {
	case solver.FirstMove:
		return w.Fill("hint.first-move", locale.Args{Cell: step.Guess.Cell.String()})
	case solver.NoSafeMove:
		return w.Fill("hint.guess", locale.Args{Cell: step.Guess.Cell.String(), Percent: locale.Percent(step.Guess.Risk)})
	case solver.OneNumber:
		return s.oneNumber(step, args)
	case solver.TwoNumbers:
		return s.twoNumbers(step, args)
	}
	switch args.Text = w.Fill("hint.both", args); {
	case len(step.Mines) == 0:
		args.Text = args.Safe
	case len(step.Safe) == 0:
		args.Text = args.Mines
	}
	switch args.Count = step.MinesLeft; {
	case step.Reason == solver.SeveralNumbers:
		return w.Fill("hint.several", args)
	case len(step.Numbers) == 0:
		return w.Plural("hint.count-alone", args)
	}
	return w.Plural("hint.count", args)
}

func (s *scene) oneNumber(step solver.Step, args locale.Args) string {
	number := step.Numbers[0]
	args.Cell, args.Number = number.String(), int(s.view.At(number))
	args.Cells, args.Count = s.Words.Cells(step.Known), len(step.Known)
	switch {
	case len(step.Safe) > 0 && len(step.Known) == 0:
		return s.Words.Fill("hint.zero-around", args)
	case len(step.Safe) > 0:
		return s.Words.Plural("hint.satisfied", args)
	case len(step.Known) == 0:
		args.Count = len(step.Mines)
		return s.Words.Plural("hint.forced", args)
	}
	args.Count = len(step.Mines)
	return s.Words.Plural("hint.forced-rest", args)
}

func (s *scene) twoNumbers(step solver.Step, args locale.Args) string {
	args.Cell, args.OtherCell, args.Cells = step.Numbers[0].String(), step.Numbers[1].String(), s.Words.Cells(step.Shared)
	args.Count, args.OtherNumber = step.Needs[0], step.Needs[1]
	if len(step.Mines) == 0 {
		return s.Words.Plural("hint.pair-safe", args)
	}
	text := s.Words.Plural("hint.pair-mines", args)
	if len(step.Safe) > 0 {
		text = locale.Sentences(text, s.Words.Fill("hint.pair-rest", args))
	}
	return text
}
