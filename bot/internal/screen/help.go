package screen

import (
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// Help is the rules and the commands, with a way to start and the links that the host has set on the portal.
func Help(words locale.Words, app discord.Application) discord.Message {
	link := func(key, address string) string {
		if address == "" {
			return ""
		}
		return "[" + words.Say(key) + "](<" + address + ">)" // the brackets keep a preview away
	}
	message := Notice(lines(words.Say("help.text"), small(phrases(link("help.privacy", app.PrivacyURL), link("help.terms", app.TermsURL)))))
	message.Components = components{
		discord.Row(puzzleButton(words, discord.Green, "puzzle.title"), dailyPuzzleButton(words, discord.Grey), learnButton(words)), newGameMenu(words),
	}
	return message
}
