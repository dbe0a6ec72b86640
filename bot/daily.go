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

// sharedIn is a daily and a channel where it may have been shared.
type sharedIn struct{ game, channel uint64 }

// share posts a result once in a channel, as far as the bot remembers.
func (b *Bot) share(r *request) (reply, error) {
	game, err := b.games.Share(r.who, r.path.Game)
	if err != nil {
		return reply{}, err
	}
	place, repeat := sharedIn{game.ID, r.who.Channel}, false
	b.shared.Update(place, func(shared *bool) { repeat, *shared = *shared, true })
	if repeat {
		return reply{}, refusal{key: "daily.already-shared"}
	}
	return reply{message: screen.Shared(r.words, game), after: func(_ context.Context, outcome delivery.Outcome) {
		b.shared.Update(place, func(shared *bool) { *shared = outcome == delivery.Delivered })
	}}, nil
}
