package screen

import (
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// The fields of the form.
const (
	FlagField = "flag"
	OpenField = "open"
)

// FormText is what a player has typed into the form.
type FormText struct{ Open, Flag string }

// Form asks for a batch of moves, starting from some text. arg comes back with it.
func Form(words locale.Words, game play.Snapshot, text FormText, arg string) discord.Modal {
	const longest = 4000
	field := func(id, label, help, example, value string) discord.Component {
		return discord.TextField(id, label, help, example, longest).Prefilled(value)
	}
	form := discord.Modal{CustomID: Path{Typed, game.ID, arg}.String(), Title: words.Say("form.title")}
	if !game.Offers(play.Flag) {
		form.Components = components{field(OpenField, words.Say("form.pick"), "", "c4", text.Open)}
		return form
	}
	form.Components = components{
		field(OpenField, words.Say("form.open"), words.Say("form.open-help"), "c4 d5 a1-a3", text.Open),
		field(FlagField, words.Say("form.flag"), words.Say("form.flag-help"), "e6 f7", text.Flag),
	}
	return form
}

// Typo says why the form's text was refused, and offers the form again with that text in it.
func Typo(words locale.Words, game uint64, why string) discord.Message {
	message := Notice(why)
	message.Components = components{discord.Row(discord.Button(Path{Type, game, Retry}.String(), discord.Blue, "", words.Say("typo.edit")))}
	return message
}
