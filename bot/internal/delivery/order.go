package delivery

import (
	"context"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
)

// Two rules make a message end on the newest position. A position older than
// one already claimed for the message is never sent. And since Discord may apply
// overlapping updates in any order, the last of them to finish sends the newest again.

// burst is the updates under way for one message.
type burst struct {
	open       int
	overlapped bool
	// newest is held only while the burst lasts, since it may carry a picture.
	newest *discord.Message
	// ended is closed when the burst is over.
	ended chan struct{}
}

// await holds back the removal of a message until its updates are over, so that none meets a deleted message.
func (b burst) await(ctx context.Context) {
	if b.open > 0 {
		select {
		case <-b.ended:
		case <-ctx.Done():
		}
	}
}

// claim reports whether the position may be sent. If so, settle must follow.
func (c *liveCopy) claim(p position, m *discord.Message) bool {
	if p.compare(c.position) < 0 {
		return false
	}
	c.position, c.updated = p, time.Now()
	if c.burst.open == 0 {
		c.burst.ended = make(chan struct{})
	} else {
		c.burst.overlapped = true
	}
	c.burst.open++
	c.burst.newest = m
	return true
}

// settle ends a claimed update, which failed if err is set.
func (c *Courier) settle(ctx context.Context, game uint64, target *liveCopy, err error) {
	for {
		var again *liveCopy
		now := c.discordNow()
		c.games.Update(game, func(g *gameCopies) {
			if discord.IsMessageGone(err) {
				g.markRemoved(target.message)
			}
			target.behind, target.updated = err != nil, time.Now()
			if b := &target.burst; b.open == 1 && b.overlapped && g.lookUp(target.message) != nil && target.inReach(now) {
				b.overlapped, again = false, new(*target)
			} else if b.open--; b.open == 0 {
				close(b.ended)
				*b = burst{}
			}
		})
		if again == nil {
			return
		}
		err = c.edit(ctx, *again, *again.burst.newest)
		c.LogFailure("show the newest position", err)
	}
}

// updateBoard answers a press with its game's position, or posts that anew if the pressed message has gone.
func (a *Answer) updateBoard(ctx context.Context, reply Reply) error {
	var target *liveCopy
	var claimed bool
	described := a.describe(reply, a.pressed().Private())
	a.courier.games.Update(reply.Game, func(g *gameCopies) {
		if target = g.findOrAdd(a.pressed().ID, described); target == nil {
			return
		}
		if claimed = target.claim(position{reply.Revision, a.request}, &reply.Message); claimed {
			target.Copy, target.answered = described, target.position
		}
	})
	if target != nil && !claimed {
		a.pressedIsDone = true
		return a.acknowledge(ctx)
	}
	if claimed {
		err := a.update(ctx, reply.Message)
		if a.pressedIsDone = err == nil; a.pressedIsDone {
			a.courier.games.Update(reply.Game, func(*gameCopies) { target.route = a.route() })
		}
		if a.courier.settle(ctx, reply.Game, target, err); !discord.IsMessageGone(err) {
			return err
		}
	}
	a.pressedIsDone = true
	reply.Message.Private = reply.Message.Private || a.pressed().Private()
	return a.postAnew(ctx, reply)
}
