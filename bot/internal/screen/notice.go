package screen

import (
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/render"
)

// Notice is a few words for the asker alone.
func Notice(text string) discord.Message { return discord.Message{Content: text, Private: true} }

func confirmation(question string, yes Path, label string) discord.Message {
	message := Notice(question)
	message.Components = components{discord.Row(discord.Button(yes.String(), discord.Red, "", label))}
	return message
}

// ConfirmForget asks a player to be sure.
func ConfirmForget(words locale.Words, player match.Player) discord.Message {
	return confirmation(words.Say("forget.confirm"), Path{Verb: Forget, Arg: playerArg(player)}, words.Say("forget.yes"))
}

// ConfirmResign asks one player of a shared game to be sure.
func ConfirmResign(words locale.Words, game uint64) discord.Message {
	return confirmation(words.Say("pane.resign"), Path{Verb: Resign, Game: game}, words.Say("button.resign-yes"))
}

// Help is the rules and the commands, with a way to start and the links that the host has set on the portal.
func Help(words locale.Words, app discord.Application) discord.Message {
	link := func(key, address string) string {
		if address == "" {
			return ""
		}
		return "[" + words.Say(key) + "](<" + address + ">)" // the brackets keep a preview away
	}
	message := Notice(lines(words.Say("help.text"), small(phrases(link("help.privacy", app.PrivacyURL), link("help.terms", app.TermsURL)))))
	message.Components = components{newGameMenu(words)}
	return message
}

// Spoiler is a board of spoiler tags with its opening shown.
func Spoiler(words locale.Words, layout engine.Layout, opened engine.View, kind match.Board) discord.Message {
	heading := phrases(specText(words, layout.Spec()), words.Say(boardKeys[kind]))
	if kind != match.NoGuess {
		heading = lines(heading, words.Say("note.fell-back"))
	}
	return discord.Message{Content: lines(heading, render.Spoiler(layout, opened))}
}

// RetiredNote tells a player which game made room for a new one.
func RetiredNote(words locale.Words, retired *match.Match, most int) string {
	return words.Fill("note.retired", locale.Args{"Most": strconv.Itoa(most), "Board": specText(words, retired.Settings().Spec)})
}
