package narrate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// walk words a proof by supposing the opposite, with a line for each step.
func (t teller) walk(step solver.Step) string {
	cell := step.Walk.Cell.String()
	key, conclusion := "walk.suppose-mine", t.Plural("hint.safe", 1, locale.Args{"Cells": cell})
	if len(step.Safe) == 0 {
		key, conclusion = "walk.suppose-safe", t.Plural("hint.mines", 1, locale.Args{"Cells": cell})
	}
	lines := []string{t.Fill(key, locale.Args{"Cell": cell})}
	for _, l := range step.Walk.Links {
		lines = append(lines, "• "+t.link(l))
	}
	end := t.Fill("walk.so", locale.Args{"Conclusion": conclusion})
	if others := slices.DeleteFunc(slices.Concat(step.Safe, step.Mines), func(c engine.Cell) bool { return c == step.Walk.Cell }); len(others) > 0 {
		end = locale.Sentences(end, t.Fill("walk.likewise", locale.Args{"Cells": t.Cells(others)}))
	}
	return strings.Join(append(lines, "• "+t.clash(step.Walk.Clash), end), "\n")
}

func (t teller) link(l solver.Link) string {
	args := locale.Args{
		"Numbers": t.numbers(l.Numbers...), "Safe": t.Cells(l.Safe),
		"Mines": t.Plural("walk.mines", len(l.Mines), locale.Args{"Cells": t.Cells(l.Mines)}),
	}
	switch single := len(l.Numbers) == 1; {
	case single && len(l.Mines) == 0:
		return t.Fill("walk.full", args)
	case single:
		return t.Fill("walk.needs", args)
	case len(l.Mines) == 0:
		first, second := l.Numbers[0], l.Numbers[1]
		if slices.Contains(slices.Collect(t.view.Neighbours(first)), l.Safe[0]) {
			first, second = second, first
		}
		return t.Fill("walk.pair-safe", locale.Args{"First": t.numbers(first), "Second": t.numbers(second), "Safe": args["Safe"]})
	case len(l.Safe) == 0:
		return t.Fill("walk.pair-mines", args)
	}
	return t.Fill("walk.pair-both", args)
}

func (t teller) clash(c solver.Clash) string {
	args := locale.Args{"Numbers": t.numbers(c.Numbers...), "Left": t.Plural("walk.left", max(0, c.Left), nil), "Placed": strconv.Itoa(c.Placed)}
	switch {
	case c.Kind == solver.TooManyMines:
		return t.Fill("walk.too-many", args)
	case c.Kind == solver.TooFewCells:
		return t.Fill("walk.too-few", args)
	case c.Kind == solver.Outnumbered:
		return t.Fill("walk.outnumbered", locale.Args{"First": t.numbers(c.Numbers[0]), "Second": t.numbers(c.Numbers[1])})
	case c.Kind == solver.NeedsMore && c.Left < 0:
		return t.Say("walk.over-total")
	case c.Kind == solver.NeedsMore:
		return t.Plural("walk.needs-more", len(c.Numbers), args)
	case len(c.Numbers) == 0:
		return t.Fill("walk.no-room", args)
	}
	return t.Fill("walk.room-for-fewer", args)
}
