package screen

import (
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// ShowHelp is the verb that turns to a HelpPage.
const ShowHelp Verb = "help"

// HelpPage is a part of the help that fits a phone's screen.
type HelpPage string

// The pages. Any other is taken for the first.
const (
	FirstHelp    HelpPage = ""
	RulesHelp    HelpPage = "rules"
	CommandsHelp HelpPage = "commands"
)

// Help is the first page.
func Help(words locale.Words, app discord.Application) discord.Message {
	return FirstHelp.Message(words, app)
}

// Message is the page, with the links that the host has set on the portal. The buttons that turn
// the page are always the second row of two, so none is ever replaced by one that starts a game.
func (page HelpPage) Message(words locale.Words, app discord.Application) discord.Message {
	link := func(key, address string) string {
		if address == "" {
			return ""
		}
		return "[" + words.Say(key) + "](<" + address + ">)" // the brackets keep a preview away
	}
	turnTo := func(to HelpPage, key string) discord.Component {
		return discord.Button(Path{Verb: ShowHelp, Arg: string(to)}.String(), discord.Grey, "", words.Say(key))
	}
	back, rules, commands := turnTo(FirstHelp, "button.back"), turnTo(RulesHelp, "help.to-rules"), turnTo(CommandsHelp, "help.to-commands")
	text, starts, turns := "help.welcome", waysIn(words), discord.Row(rules, commands)
	switch page {
	case RulesHelp:
		text, turns = "help.rules", discord.Row(back, commands)
	case CommandsHelp:
		text, starts, turns = "help.commands", newGameMenu(words), discord.Row(rules, back)
	}
	message := Notice(lines(words.Say(text), small(phrases(link("help.privacy", app.PrivacyURL), link("help.terms", app.TermsURL)))))
	message.Components = components{starts, turns}
	return message
}

func waysIn(words locale.Words) discord.Component {
	return discord.Row(dailyPuzzleButton(words, discord.Blue), firstGameButton(words), styled(discord.Blue, learnButton(words)))
}

// firstGameButton starts Mini, the one level that is played by tapping the cells themselves, as the lessons are.
func firstGameButton(words locale.Words) discord.Component {
	return discord.Button(Path{Verb: NewGame, Arg: string(engine.Mini)}.String(), discord.Green, "", words.Say("learn.play"))
}
