package bot

import (
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/render"
)

func (b *Bot) stats(r *request) (reply, error) {
	r.answer.ExpectPublic(true)
	user := r.interaction.Asker()
	if id := option[discord.ID](r, "player"); id != 0 {
		user = r.interaction.Data.Resolved.Users[id]
		user.ID = id
	}
	career, err := b.games.Career(match.Player(user.ID))
	if err != nil {
		return reply{}, err
	}
	p, err := b.games.Preferences(r.player())
	if err != nil {
		return reply{}, err
	}
	message, err := screen.Stats(r.words, user.Name(), career, render.Theme(p.Theme), match.DayOf(r.who.At))
	return reply{message: message}, err
}
