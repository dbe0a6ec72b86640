package narrate

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// Hint gives a step's reasoning, about the view that it was found in. It leads with the proof's name.
func Hint(words locale.Words, view engine.View, step solver.Step) string {
	return Badges(nil).Hint(words, view, step)
}

// Hint is the function Hint, for a board whose numbers wear these badges.
func (b Badges) Hint(words locale.Words, view engine.View, step solver.Step) string {
	t := teller{words, view, b}
	flagged := slices.DeleteFunc(slices.Clone(step.Safe), func(c engine.Cell) bool { return view.At(c) != engine.Flagged })
	return locale.Sentences(wrongFlags(words, flagged), t.heading(step), t.reason(step))
}

// heading names a proof. A reduction goes by the pattern that it reduces to.
func (t teller) heading(step solver.Step) string {
	if step.Pattern == "" {
		return ""
	}
	key, pattern := "proof.heading", step.Pattern
	if i := slices.IndexFunc(step.Inferences, func(stage solver.Inference) bool { return stage.Pattern == pattern }); i >= 0 {
		stage := step.Inferences[i]
		if !pattern.IsDeep() && len(t.reduced(stage)) > 0 {
			key = "proof.heading-reduced"
		}
		if pattern == solver.Reduction {
			pattern = map[solver.Form]solver.Pattern{solver.Filled: solver.OneOne, solver.Forced: solver.OneTwo}[stage.Form]
		}
	}
	return t.Fill(key, locale.Args{"Pattern": capitalised(PatternName(t.Words, pattern))})
}

func (t teller) reason(step solver.Step) string {
	switch {
	case step.Reason == solver.FirstMove:
		return t.Fill("hint.first-move", locale.Args{"Cell": step.Guess.Cell.String()})
	case step.Reason == solver.NoSafeMove:
		return guess(t.Words, t.view, step)
	case step.Reason == solver.OneNumber:
		return t.oneNumber(step)
	case step.Inferences != nil:
		return t.forwards(step)
	case step.Walk != nil:
		return t.walk(step)
	}
	return t.everyLayout(step)
}

// everyLayout states a proof that has no short telling.
func (t teller) everyLayout(step solver.Step) string {
	// With both, each list gets a sentence of its own, so that they cannot run together.
	args := t.conclusions(step.Safe, step.Mines)
	conclusion, also := args["Safe"], ""
	if len(step.Safe) == 0 {
		conclusion = args["Mines"]
	} else if len(step.Mines) > 0 {
		also = t.Fill("hint.also", args)
	}
	args = locale.Args{"Numbers": t.numbers(step.Numbers...), "Conclusion": conclusion}
	if step.Reason == solver.MineCount {
		return locale.Sentences(t.minesLeft(step), t.Fill("hint.count", args), also)
	}
	return locale.Sentences(t.Fill("hint.several", args), also)
}

func (t teller) minesLeft(step solver.Step) string {
	if len(step.UncountedFlags) > 0 {
		return t.Plural("hint.left-unproved", step.MinesLeft, locale.Args{"Flags": t.Cells(step.UncountedFlags)})
	}
	return t.Plural("hint.left", step.MinesLeft, nil)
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

func (t teller) oneNumber(step solver.Step) string {
	number, args := step.Numbers[0], t.conclusions(step.Safe, step.Mines)
	args["Cell"], args["Shows"], args["Known"] = cmp.Or(t.badges[number], number.String()), strconv.Itoa(int(t.view.At(number))), t.Cells(step.Known)
	switch {
	case len(step.Safe) > 0 && len(step.Known) == 0:
		return t.Fill("hint.zero-around", args)
	case len(step.Safe) > 0:
		return t.Plural("hint.satisfied", len(step.Known), args)
	case len(step.Known) == 0:
		return t.Plural("hint.forced", len(step.Mines), args)
	}
	return t.Plural("hint.forced-rest", len(step.Mines), args)
}
