package narrate

import (
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// Badges stand for numbers on a grid of buttons, where open cells have no names. A number with none goes by its name.
type Badges map[engine.Cell]string

// badges differ in shape as well as colour. None is green, red or blue, which are the colours of covered cells.
var badges = []string{"🔶", "🟣", "⭐", "🤍", "🟫", "🌙", "⚡", "🌸"}

// BadgesFor gives a badge to each of a step's numbers, while they last.
func BadgesFor(step solver.Step) Badges {
	given := Badges{}
	for i, number := range step.Numbers[:min(len(step.Numbers), len(badges))] {
		given[number] = badges[i]
	}
	return given
}

// Label is the face of a number's button, just as a proof writes it. It is empty for a number with no badge.
func (b Badges) Label(view engine.View, number engine.Cell) string {
	if b[number] == "" {
		return ""
	}
	return b[number] + strconv.Itoa(int(view.At(number)))
}

// A teller words proofs about one view.
type teller struct {
	locale.Words
	view   engine.View
	badges Badges
}

// numbers points at open cells by what they show, and by their badge or their name.
func (t teller) numbers(cells ...engine.Cell) string {
	const most = 8
	var names []string
	for _, c := range cells {
		if label := t.badges.Label(t.view, c); label != "" {
			names = append(names, t.Fill("proof.badged", locale.Args{"Label": label}))
		} else {
			names = append(names, t.Fill("walk.number", locale.Args{"Cell": c.String(), "Shows": strconv.Itoa(int(t.view.At(c)))}))
		}
	}
	return t.List(names, most)
}

// conclusions fills the blanks Safe and Mines.
func (t teller) conclusions(safe, mines []engine.Cell) locale.Args {
	return locale.Args{
		"Safe":  t.Plural("hint.safe", len(safe), locale.Args{"Cells": t.Cells(safe)}),
		"Mines": t.Plural("hint.mines", len(mines), locale.Args{"Cells": t.Cells(mines)}),
	}
}

// sentences is locale.Sentences for those that may begin with a blank.
func sentences(all ...string) string {
	all = slices.Clone(all)
	for i, sentence := range all {
		all[i] = capitalised(sentence)
	}
	return locale.Sentences(all...)
}

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
