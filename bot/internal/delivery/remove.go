package delivery

import (
	"context"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
)

// takeOut drops the copies that match, and hands over those that can be
// deleted. One that nothing can reach stays in Discord, and its controls still work.
func (g *gameCopies) takeOut(now time.Time, matches func(*liveCopy) bool) (toDelete []liveCopy) {
	for _, c := range g.live {
		if matches(c) && c.inReach(now) {
			toDelete = append(toDelete, *c)
		}
	}
	g.live = slices.DeleteFunc(g.live, matches)
	for _, c := range toDelete {
		g.markRemoved(c.message)
	}
	return toDelete
}

// supersede adds a copy, and takes out all in its place but the one with the newest answer.
func (c *Courier) supersede(game uint64, posted liveCopy) (outdated []liveCopy) {
	now := c.discordNow()
	c.games.Update(game, func(g *gameCopies) {
		// A press on the message can be answered before its poster learns its ID.
		if entry := g.findOrAdd(posted.message, posted.Copy); entry != nil && entry.position.compare(posted.position) <= 0 {
			entry.position, entry.answered, entry.route = posted.position, posted.position, posted.route
		}
		var newest *liveCopy
		for _, rival := range g.live {
			if rival.sharesPlace(posted.Copy) {
				rival.route.seesChannel = posted.route.seesChannel // the latest word on this channel
				if newest == nil || rival.answered.compare(newest.answered) >= 0 {
					newest = rival
				}
			}
		}
		outdated = g.takeOut(now, func(rival *liveCopy) bool { return rival != newest && rival.sharesPlace(posted.Copy) })
	})
	return outdated
}

// removeEarlier follows a newly posted board or panel.
func (a *Answer) removeEarlier(ctx context.Context, reply Reply, id discord.ID, via route) {
	c := a.courier
	private := a.interaction != nil && (reply.Message.Private || a.ForcedPrivate())
	posted := liveCopy{Copy: a.describe(reply, private), message: id, route: via, position: position{reply.Revision, a.request}}
	outdated := c.supersede(reply.Game, posted)
	if posted.hasChannelRoute() && !slices.ContainsFunc(outdated, func(old liveCopy) bool { return old.message == id }) {
		// The store knows of a board from before a restart.
		if stored, err := c.store.ReplaceBoard(reply.Game, uint64(a.channel), uint64(id)); err != nil {
			c.log.Warn("note a board's message", "game", reply.Game, "error", err)
		} else if stored != 0 {
			earlier := liveCopy{Copy: posted.Copy, message: discord.ID(stored), route: route{seesChannel: true}}
			outdated = append(outdated, c.supersede(reply.Game, earlier)...)
		}
	}
	for _, old := range outdated {
		a.pressedIsDone = a.pressedIsDone || a.pressed() != nil && old.message == a.pressed().ID
		c.LogFailure("remove an earlier board", c.remove(ctx, old))
	}
}

// RemoveElsewhere deletes a game's boards and panels in every channel but keep.
// After a restart it knows only the stored public boards.
func (c *Courier) RemoveElsewhere(ctx context.Context, game uint64, keep discord.ID) {
	for channel, message := range c.storedBoards(game) {
		if discord.ID(channel) != keep {
			c.Remember(game, Copy{Channel: discord.ID(channel)}, discord.ID(message))
			if err := c.store.DropBoard(game, channel); err != nil {
				c.log.Warn("drop a board's message", "game", game, "error", err)
			}
		}
	}
	var elsewhere []liveCopy
	now := c.discordNow()
	c.games.Update(game, func(g *gameCopies) {
		elsewhere = g.takeOut(now, func(live *liveCopy) bool { return live.Channel != keep })
	})
	for _, old := range elsewhere {
		c.LogFailure("remove a board from another channel", c.remove(ctx, old))
	}
}
