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
	p, err := b.games.Preferences(r.player())
	if err != nil {
		return reply{}, err
	}
	stats := screen.PlayerStats{Words: r.words, Theme: render.Theme(p.Theme), Art: b.emoji(), Now: r.who.At, Name: user.Name()}
	if stats.Career, err = b.games.Career(match.Player(user.ID)); err != nil {
		return reply{}, err
	}
	if stats.Rating, err = b.games.Rating(r.who.Guild, match.Player(user.ID)); err != nil {
		return reply{}, err
	}
	if stats.Losses, err = b.games.Losses(r.ctx, r.who, match.Player(user.ID)); err != nil {
		return reply{}, err
	}
	message, err := stats.Message()
	return reply{message: message}, err
}
