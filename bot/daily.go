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
	after := func(_ context.Context, outcome delivery.Outcome) { b.confirmShared(r, outcome) }
	return reply{message: screen.Shared(r.words, game), after: after}, nil
}

// confirmShared reports whether the channel got the answer. If not, the pressed game may be shared there again.
func (b *Bot) confirmShared(r *request, outcome delivery.Outcome) bool {
	if outcome == delivery.Delivered && !r.answer.ForcedPrivate() {
		return true
	}
	if err := b.games.NotShared(r.who, r.path.Game); err != nil {
		b.log.Warn("note that a result was not shared", "game", r.path.Game, "error", err)
	}
	return false
}
