package bot

import (
	"context"
	"errors"

	"github.com/minesweeper/minesweeper/bot/internal/delivery"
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

// share counts a result as shared only if the channel can see it.
func (b *Bot) share(r *request) (reply, error) {
	if err := r.needPublic(errSharedWithNobody); err != nil {
		return reply{}, err
	}
	game, err := b.games.Share(r.who, r.path.Game)
	if err != nil {
		return reply{}, err
	}
	return reply{message: screen.Shared(r.words, game), after: func(_ context.Context, outcome delivery.Outcome) {
		if outcome == delivery.Delivered && !r.answer.ForcedPrivate() {
			return
		}
		if err := b.games.NotShared(r.who, game.ID); err != nil {
			b.log.Warn("note that a result was not shared", "game", game.ID, "error", err)
		}
	}}, nil
}
