package bot

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// postResultLines tells channels how the games that their servers keep private have ended, until ctx ends.
func (b *Bot) postResultLines(ctx context.Context, results *play.Feed) {
	const linesAtOnce = 32 // so that a channel at its own rate limit holds up no other
	var senders errgroup.Group
	senders.SetLimit(linesAtOnce)
	results.Each(ctx, func(change play.Change) {
		senders.Go(func() error {
			if err := b.postResultLine(ctx, change.Game); ctx.Err() == nil && obstacleOf(err) == "" {
				b.courier.LogFailure("post a result line", err)
			}
			return nil
		})
	})
	_ = senders.Wait() // each has logged its own failure
}

func (b *Bot) postResultLine(ctx context.Context, game play.Snapshot) error {
	if claimed, err := b.games.ClaimResult(game.ID); !claimed {
		return err
	}
	_, err := b.client.Send(ctx, discord.ID(game.Channel), screen.ResultLine(locale.For(game.Locale), game))
	return err
}
