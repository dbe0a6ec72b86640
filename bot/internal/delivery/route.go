package delivery

import (
	"context"
	"errors"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
)

// route is the means to reach a message again.
type route struct {
	// token is empty for an answer to a DM. It is never stored or logged.
	token  discord.Token
	issued time.Time
	// followUp holds unless the message is the token's original.
	followUp    bool
	seesChannel bool
}

var errOutOfReach = errors.New("the message's token has run out, and the bot cannot see it in its channel")

func (c *liveCopy) hasFreshToken(now time.Time) bool {
	const tokenLife = 14 * time.Minute // a minute short of Discord's, to leave time for the call
	return c.route.token != (discord.Token{}) && now.Sub(c.route.issued) < tokenLife
}

func (c *liveCopy) hasChannelRoute() bool { return c.route.seesChannel && !c.Private() }

func (c *liveCopy) inReach(now time.Time) bool { return c.hasFreshToken(now) || c.hasChannelRoute() }

// reach prefers the token, since its calls do not count toward the bot's global limit.
func (c *Courier) reach(target liveCopy, byToken, byChannel func() error) error {
	err := errOutOfReach
	if target.hasFreshToken(c.discordNow()) {
		if err = byToken(); !discord.IsGone(err) || discord.IsMessageGone(err) {
			return err
		}
	}
	if target.hasChannelRoute() {
		return byChannel()
	}
	return err
}

func (c *Courier) edit(ctx context.Context, target liveCopy, m discord.Message) error {
	return c.withEmojiFallback(m, func(m discord.Message) error { return c.tryEdit(ctx, target, m) })
}

func (c *Courier) tryEdit(ctx context.Context, target liveCopy, m discord.Message) error {
	return c.reach(target, func() (err error) {
		if target.route.followUp {
			_, err = c.client.EditFollowUp(ctx, target.route.token, target.message, m)
		} else {
			_, err = c.client.EditOriginal(ctx, target.route.token, m)
		}
		return err
	}, func() error {
		_, err := c.client.Edit(ctx, target.Channel, target.message, m)
		return err
	})
}

func (c *Courier) remove(ctx context.Context, target liveCopy) error {
	target.burst.await(ctx)
	return c.reach(target, func() error {
		if target.route.followUp {
			return c.client.DeleteFollowUp(ctx, target.route.token, target.message)
		}
		return c.client.DeleteOriginal(ctx, target.route.token)
	}, func() error { return c.client.Delete(ctx, target.Channel, target.message) })
}
