package bot

import (
	"errors"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/internal/play"
)

func (b *Bot) daily(r *request) (reply, error) {
	turn, err := b.games.Daily(r.ctx, r.who, r.path.Arg == screen.Confirmed)
	if older, ok := errors.AsType[*play.Refusal](err); ok && errors.Is(err, play.ErrConfirm) {
		return post(screen.WhichDaily(r.words, older.Game))
	}
	return b.bringHere(r)(turn, err)
}

func (b *Bot) share(r *request) (reply, error) {
	game, err := b.games.Share(r.who, r.path.Game)
	if err != nil {
		return reply{}, err
	}
	return post(screen.Shared(r.words, game))
}
