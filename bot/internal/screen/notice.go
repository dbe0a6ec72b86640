package screen

import (
	"slices"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
	"github.com/minesweeper/minesweeper/render"
)

// Notice is a few words for the asker alone.
func Notice(text string) discord.Message { return discord.Message{Content: text, Private: true} }

// answers keeps the costly one out of the last row. That is where the control
// that asks belongs, so that a late second tap costs nothing.
func answers(costly discord.Component, harmless ...discord.Component) components {
	return components{discord.Row(costly), discord.Row(harmless...)}
}

func confirmation(words locale.Words, question string, yes Path, label string) discord.Message {
	message := Notice(question)
	message.Components = answers(
		discord.Button(yes.String(), discord.Red, "", label),
		discord.Button(Path{Verb: Dismiss}.String(), discord.Grey, "", words.Say("button.dismiss")))
	return message
}

// ConfirmForget asks a player to be sure.
func ConfirmForget(words locale.Words, player match.Player) discord.Message {
	return confirmation(words, words.Say("forget.confirm"), Path{Verb: Forget, Arg: playerArg(player)}, words.Say("forget.yes"))
}

// ConfirmUndo asks a player who has a streak to lose.
func ConfirmUndo(words locale.Words, game uint64) discord.Message {
	message := confirmation(words, words.Say("pane.undo"), Path{Undo, game, Confirmed}, words.Say("button.undo-yes"))
	slices.Reverse(message.Components) // Undo alone is never in the last row, which has the menu of new games
	return message
}

// ConfirmResign asks a player to be sure, and names the game.
func ConfirmResign(words locale.Words, game play.Snapshot) discord.Message {
	return confirmation(words, Narrator(words, game).ResignQuestion(), Path{Verb: Resign, Game: game.ID}, words.Say("button.resign-yes"))
}

// Spoiler is a board of spoiler tags with its opening shown.
func Spoiler(words locale.Words, board play.SpoilerBoard) discord.Message {
	heading := phrases(narrate.Spec(words, board.Opened.Spec), narrate.Kind(words, board.Kind))
	if board.Kind != match.NoGuess {
		heading = lines(heading, words.Say("note.fell-back"))
	}
	return discord.Message{Content: lines(heading, render.Spoiler(board.Layout, board.Opened))}
}
