package screen

import (
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/internal/read"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// The text fields of the forms about a board from elsewhere.
const (
	PositionField    = "position"
	TotalField       = "mines"
	CorrectionsField = "cells"
)

// SolveForm asks for a picture or a position. It starts from a total, unless that is zero.
func SolveForm(words locale.Words, total int) discord.Modal {
	const longest = 4000
	return discord.Modal{CustomID: Path{Verb: Solve}.String(), Title: words.Say("solve.name"), Components: components{
		discord.FileField("image", words.Say("solve.image"), ""),
		discord.TextField(PositionField, words.Say("solve.position"), words.Say("solve.position-help"), "11.\n...", longest).Paragraph(),
		totalField(words, words.Say("solve.total-help"), total),
	}}
}

// TotalForm asks for the total of mines. It comes back under path.
func TotalForm(words locale.Words, path Path, p read.Position) discord.Modal {
	help := words.Fill("solve.total-with-flags", locale.Args{"Flags": strconv.Itoa(p.Flags())})
	if p.Cut != 0 || p.Flags() == 0 {
		help = words.Say("solve.total-help")
	}
	return discord.Modal{CustomID: path.String(), Title: words.Say("solve.total"), Components: components{totalField(words, help, p.Mines)}}
}

func totalField(words locale.Words, help string, total int) discord.Component {
	const longest = 8
	field := discord.TextField(TotalField, words.Say("solve.total"), help, "", longest)
	if total == 0 {
		return field
	}
	return field.Prefilled(strconv.Itoa(total))
}

// CorrectionForm asks which cells were misread. It comes back under path.
func CorrectionForm(words locale.Words, path Path) discord.Modal {
	const longest = 200
	return discord.Modal{CustomID: path.String(), Title: words.Say("solve.correct"), Components: components{
		discord.TextField(CorrectionsField, words.Say("solve.corrections"), words.Say("solve.corrections-help"), "c4=2 d5=F", longest),
	}}
}
