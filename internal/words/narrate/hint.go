package narrate

import (
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// Hint gives a step's reasoning, about the view that it was found in.
func Hint(words locale.Words, view engine.View, step solver.Step) string {
	flagged := slices.DeleteFunc(slices.Clone(step.Safe), func(c engine.Cell) bool { return view.At(c) != engine.Flagged })
	return locale.Sentences(wrongFlags(words, flagged), reason(words, view, step))
}

func reason(w locale.Words, view engine.View, step solver.Step) string {
	args := locale.Args{
		"Safe":  w.Plural("hint.safe", len(step.Safe), locale.Args{"Cells": w.Cells(step.Safe)}),
		"Mines": w.Plural("hint.mines", len(step.Mines), locale.Args{"Cells": w.Cells(step.Mines)}),
	}
	switch step.Reason {
	case solver.FirstMove:
		return w.Fill("hint.first-move", locale.Args{"Cell": step.Guess.Cell.String()})
	case solver.NoSafeMove:
		return guess(w, view, step)
	case solver.OneNumber:
		return oneNumber(w, view, step, args)
	case solver.TwoNumbers:
		return twoNumbers(w, step, args)
	}
	// With both, each list gets a sentence of its own, so that they cannot run together.
	conclusion, also := args["Safe"], ""
	if len(step.Safe) == 0 {
		conclusion = args["Mines"]
	} else if len(step.Mines) > 0 {
		also = w.Fill("hint.also", args)
	}
	if step.Walk != nil {
		return walk(w, view, step)
	}
	args = locale.Args{"Numbers": w.Cells(step.Numbers), "Conclusion": conclusion}
	if step.Reason == solver.SeveralNumbers {
		return locale.Sentences(w.Fill("hint.several", args), also)
	}
	left := w.Plural("hint.left", step.MinesLeft, nil)
	if len(step.UncountedFlags) > 0 {
		left = w.Plural("hint.left-unproved", step.MinesLeft, locale.Args{"Flags": w.Cells(step.UncountedFlags)})
	}
	if len(step.Numbers) == 0 {
		return locale.Sentences(left, w.Fill("hint.count-alone", args), also)
	}
	return locale.Sentences(left, w.Fill("hint.count", args), also)
}

var meritKeys = map[solver.Merit]string{
	solver.WinsMost: "hint.wins-most", solver.Unavoidable: "hint.unavoidable", solver.RevealsMore: "hint.reveals-more",
}

func guess(w locale.Words, view engine.View, step solver.Step) string {
	args := locale.Args{
		"Cell": step.Guess.Cell.String(), "Risk": locale.Percent(step.Guess.Risk),
		"Safest": step.Safest.Cell.String(), "LowestRisk": locale.Percent(step.Safest.Risk),
	}
	text := w.Fill("hint.guess", args)
	if key := meritKeys[step.Merit]; key != "" {
		text = locale.Sentences(text, w.Fill(key, args))
	}
	if view.At(step.Guess.Cell) == engine.Flagged {
		text = locale.Sentences(text, w.Fill("hint.guess-flagged", args))
	}
	return text
}

func oneNumber(w locale.Words, view engine.View, step solver.Step, args locale.Args) string {
	number := step.Numbers[0]
	args["Cell"], args["Shows"], args["Known"] = number.String(), strconv.Itoa(int(view.At(number))), w.Cells(step.Known)
	switch {
	case len(step.Safe) > 0 && len(step.Known) == 0:
		return w.Fill("hint.zero-around", args)
	case len(step.Safe) > 0:
		return w.Plural("hint.satisfied", len(step.Known), args)
	case len(step.Known) == 0:
		return w.Plural("hint.forced", len(step.Mines), args)
	}
	return w.Plural("hint.forced-rest", len(step.Mines), args)
}

func twoNumbers(w locale.Words, step solver.Step, args locale.Args) string {
	args["First"], args["Second"] = step.Numbers[0].String(), step.Numbers[1].String()
	args["SecondNeeds"] = strconv.Itoa(step.Needs[1])
	args["Where"] = w.Plural("hint.where", len(step.Shared), locale.Args{"Cells": w.Cells(step.Shared)})
	switch {
	case len(step.Mines) == 0:
		return w.Plural("hint.pair-safe", step.Needs[0], args)
	case step.Needs[0] == 0:
		return w.Fill("hint.pair-none", args)
	case len(step.Safe) == 0:
		return w.Plural("hint.pair-mines", step.Needs[0], args)
	}
	return locale.Sentences(w.Plural("hint.pair-mines", step.Needs[0], args), w.Fill("hint.pair-rest", args))
}
