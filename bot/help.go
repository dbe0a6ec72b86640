package bot

import (
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
)

var helpFeature = feature{
	commands:  func() []discord.Command { return []discord.Command{command("help", "command.help")} },
	onCommand: map[string]handler{"help": (*Bot).help},
	onControl: map[screen.Verb]handler{screen.ShowHelp: (*Bot).help},
}

func (b *Bot) help(r *request) (reply, error) {
	return reply{message: screen.HelpPage(r.path.Arg).Message(r.words, b.app), inPlace: r.pressedPrivately()}, nil
}
