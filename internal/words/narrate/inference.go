package narrate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// forwards words a step's inferences, with a line for each. The last concludes no more than the step does.
func (t teller) forwards(step solver.Step) string {
	stages := slices.Clone(step.Inferences)
	last := &stages[len(stages)-1]
	last.Safe = step.Safe
	if last.Form == solver.Filled { // any other form needs all its mines to make its point
		last.Mines = step.Mines
	}
	var lines []string
	for i, stage := range stages {
		var left string
		switch {
		case stage.Pattern != solver.Count:
		case i == 0:
			left = t.minesLeft(step)
		case len(step.UncountedFlags) > 0:
			left = locale.Sentences(t.minesLeft(step), t.Plural("proof.then-left", stage.Subject.Need, nil))
		default:
			left = t.Plural("proof.then-left", stage.Subject.Need, nil)
		}
		lines = append(lines, sentences(slices.Concat([]string{left, t.reductions(stage)}, t.argue(stage))...))
	}
	return strings.Join(lines, "\n• ")
}

func (t teller) argue(stage solver.Inference) []string {
	switch {
	case len(stage.Shares) == 0:
		return []string{t.alone(stage)}
	case stage.Form == solver.InLine:
		return t.inLine(stage)
	case stage.Form == solver.Filled:
		return t.filled(stage)
	case stage.Form == solver.Forced:
		return t.forced(stage)
	}
	return t.passedOn(stage)
}

// numbersOf lists the numbers that an inference reads.
func numbersOf(stage solver.Inference) (numbers []solver.Number) {
	for _, share := range stage.Shares {
		numbers = append(numbers, share.Number)
	}
	if stage.Pattern == solver.Count {
		return numbers
	}
	return append(numbers, stage.Subject)
}

// reduced lists the numbers of an inference that need less than they show.
func (t teller) reduced(stage solver.Inference) []solver.Number {
	return slices.DeleteFunc(numbersOf(stage), func(n solver.Number) bool { return n.Need == int(t.view.At(n.Cell)) })
}

// reductions is empty where the sentences that follow say what each number needs.
func (t teller) reductions(stage solver.Inference) string {
	reduced := t.reduced(stage)
	if len(reduced) == 0 || len(stage.Shares) == 0 || stage.Pattern == solver.Count {
		return ""
	}
	if only := reduced[0]; len(reduced) == 1 {
		return t.Plural("proof.has", int(t.view.At(only.Cell))-only.Need, locale.Args{"Number": t.numbers(only.Cell), "Need": strconv.Itoa(only.Need)})
	}
	var needs []string
	for _, n := range reduced {
		needs = append(needs, t.Fill("proof.need", locale.Args{"Number": t.numbers(n.Cell), "Need": strconv.Itoa(n.Need)}))
	}
	return t.Fill("proof.taken-off", locale.Args{"Needs": t.List(needs, len(needs))})
}

// about gives the blanks that any sentence about an inference's subject may use.
func (t teller) about(stage solver.Inference) locale.Args {
	args := t.conclusions(stage.Safe, stage.Mines)
	args["Number"], args["Need"] = t.numbers(stage.Subject.Cell), strconv.Itoa(stage.Subject.Need)
	return args
}

// ifAny gives a sentence only if there are cells for it to conclude.
func (t teller) ifAny(cells []engine.Cell, key string, args locale.Args) string {
	if len(cells) == 0 {
		return ""
	}
	return t.Fill(key, args)
}

func (t teller) alone(stage solver.Inference) string {
	switch args, counted := t.about(stage), stage.Pattern == solver.Count; {
	case counted && stage.Form == solver.Filled:
		return t.Fill("proof.none-left", args)
	case counted:
		return t.Fill("proof.all-left", args)
	case stage.Form == solver.Filled:
		return t.Fill("proof.full", args)
	default:
		return t.Plural("proof.no-choice", stage.Subject.Need, args)
	}
}

func (t teller) inLine(stage solver.Inference) []string {
	args := t.about(stage)
	args["First"] = t.numbers(stage.Shares[0].Cell)
	return []string{t.Fill("proof.line", args), t.Fill("proof.line-ends", args), t.ifAny(stage.Safe, "proof.line-rest", args)}
}

func (t teller) filled(stage solver.Inference) (told []string) {
	for _, share := range stage.Shares {
		told = append(told, t.share(share, 0))
	}
	args := t.about(stage)
	switch {
	case stage.Pattern == solver.Count:
		return append(told, t.Plural("proof.uses-all", stage.Subject.Need, args))
	case len(stage.Safe) == 0:
		return append(told, t.Fill("proof.no-more", args))
	}
	return append(told, t.Fill("proof.fills", args), t.ifAny(stage.Mines, "proof.rest-outside", args))
}

func (t teller) forced(stage solver.Inference) (told []string) {
	args, short := t.about(stage), stage.Subject.Need
	var shared []engine.Cell
	overlap := false
	for _, share := range stage.Shares {
		told, short = append(told, t.share(share, 0)), short-share.Mines
		overlap = overlap || slices.ContainsFunc(share.Cells, func(c engine.Cell) bool { return slices.Contains(shared, c) })
		shared = append(shared, share.Cells...)
	}
	args["First"] = t.numbers(stage.Shares[0].Cell)
	switch {
	case stage.Pattern == solver.Count && short == 0:
		return append(told, t.Say("proof.no-other-cell"), t.ifAny(stage.Safe, "proof.not-shared", args))
	case stage.Pattern == solver.Count:
		return append(told, t.Plural("proof.left-over", short, args), t.ifAny(stage.Safe, "proof.not-shared", args))
	case short == 0:
		told = append(told, t.Fill("proof.just-enough", args))
	default:
		told = append(told, t.Plural("proof.short", short, args))
	}
	switch {
	case overlap:
		return append(told, t.ifAny(stage.Safe, "proof.each-apart", args))
	case len(stage.Shares) == 1:
		return append(told, t.ifAny(stage.Safe, "proof.first-full", args))
	}
	return append(told, t.ifAny(stage.Safe, "proof.both-full", args))
}

func (t teller) passedOn(stage solver.Inference) (told []string) {
	given := 0
	for _, share := range stage.Shares {
		told, given = append(told, t.share(share, given)), share.Mines
	}
	if len(stage.Safe) > 0 {
		return append(told, t.Fill("proof.fills", t.about(stage)))
	}
	return append(told, t.Plural("proof.short", stage.Subject.Need-given, t.about(stage)))
}

// share says what a number tells of some cells, once the number before it has given it so many mines.
func (t teller) share(share solver.Share, given int) string {
	lacking := share.Need - given
	args := locale.Args{
		"Number": t.numbers(share.Cell), "Lacking": strconv.Itoa(lacking), "Room": strconv.Itoa(lacking - share.Mines),
		"Where": t.Plural("hint.where", len(share.Cells), locale.Args{"Cells": t.Cells(share.Cells)}),
	}
	var key string
	switch {
	case !share.AtLeast && share.Need == 0:
		key = "proof.allows-none"
	case !share.AtLeast && given == 0:
		key = "proof.allows"
	case !share.AtLeast:
		key = "proof.then-allows"
	case lacking == share.Mines && given == 0 && share.Need < int(t.view.At(share.Cell)):
		key = "proof.still-needs"
	case lacking == share.Mines && given == 0:
		key = "proof.needs"
	case lacking == share.Mines:
		key = "proof.then-needs"
	case given == 0:
		key = "proof.overflows"
	default:
		key = "proof.then-overflows"
	}
	return t.Plural(key, share.Mines, args)
}
