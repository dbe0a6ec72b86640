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
func walk(w locale.Words, view engine.View, step solver.Step) string {
	cell := step.Walk.Cell.String()
	key, conclusion := "walk.suppose-mine", w.Plural("hint.safe", 1, locale.Args{"Cells": cell})
	if len(step.Safe) == 0 {
		key, conclusion = "walk.suppose-safe", w.Plural("hint.mines", 1, locale.Args{"Cells": cell})
	}
	lines := []string{w.Fill(key, locale.Args{"Cell": cell})}
	for _, l := range step.Walk.Links {
		lines = append(lines, "• "+link(w, view, l))
	}
	end := w.Fill("walk.so", locale.Args{"Conclusion": conclusion})
	if others := slices.DeleteFunc(slices.Concat(step.Safe, step.Mines), func(c engine.Cell) bool { return c == step.Walk.Cell }); len(others) > 0 {
		end = locale.Sentences(end, w.Fill("walk.likewise", locale.Args{"Cells": w.Cells(others)}))
	}
	return strings.Join(append(lines, "• "+clash(w, view, step.Walk.Clash), end), "\n")
}

// numbers names open cells by what they show too, since a button has no room for its name.
func numbers(w locale.Words, view engine.View, cells ...engine.Cell) string {
	names := make([]string, len(cells))
	for i, c := range cells {
		names[i] = w.Fill("walk.number", locale.Args{"Cell": c.String(), "Shows": strconv.Itoa(int(view.At(c)))})
	}
	return w.List(names, len(names))
}

func link(w locale.Words, view engine.View, l solver.Link) string {
	args := locale.Args{
		"Numbers": numbers(w, view, l.Numbers...), "Safe": w.Cells(l.Safe),
		"Mines": w.Plural("walk.mines", len(l.Mines), locale.Args{"Cells": w.Cells(l.Mines)}),
	}
	switch single := len(l.Numbers) == 1; {
	case single && len(l.Mines) == 0:
		return w.Fill("walk.full", args)
	case single:
		return w.Fill("walk.needs", args)
	case len(l.Mines) == 0:
		first, second := l.Numbers[0], l.Numbers[1]
		if slices.Contains(slices.Collect(view.Neighbours(first)), l.Safe[0]) {
			first, second = second, first
		}
		return w.Fill("walk.pair-safe", locale.Args{"First": numbers(w, view, first), "Second": numbers(w, view, second), "Safe": args["Safe"]})
	case len(l.Safe) == 0:
		return w.Fill("walk.pair-mines", args)
	}
	return w.Fill("walk.pair-both", args)
}

func clash(w locale.Words, view engine.View, c solver.Clash) string {
	args := locale.Args{"Numbers": numbers(w, view, c.Numbers...), "Left": w.Plural("walk.left", max(0, c.Left), nil), "Placed": strconv.Itoa(c.Placed)}
	switch {
	case c.Kind == solver.TooManyMines:
		return w.Fill("walk.too-many", args)
	case c.Kind == solver.TooFewCells:
		return w.Fill("walk.too-few", args)
	case c.Kind == solver.Outnumbered:
		return w.Fill("walk.outnumbered", locale.Args{"First": numbers(w, view, c.Numbers[0]), "Second": numbers(w, view, c.Numbers[1])})
	case c.Kind == solver.NeedsMore && c.Left < 0:
		return w.Say("walk.over-total")
	case c.Kind == solver.NeedsMore:
		return w.Plural("walk.needs-more", len(c.Numbers), args)
	case len(c.Numbers) == 0:
		return w.Fill("walk.no-room", args)
	}
	return w.Fill("walk.room-for-fewer", args)
}
