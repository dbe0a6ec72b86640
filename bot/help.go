package bot

import (
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
)

var helpFeature = feature{
	commands:  func() []discord.Command { return []discord.Command{command("help", "command.help")} },
	onCommand: map[string]handler{"help": (*Bot).help},
}

func (b *Bot) help(r *request) (reply, error) {
	return post(screen.Help(r.words, b.app))
}
