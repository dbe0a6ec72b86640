package delivery

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/internal/support/recent"
)

// Copy describes a message that shows a game.
type Copy struct {
	Channel discord.ID
	// Viewer is the one user who sees a private copy, and zero for a public one.
	Viewer discord.ID
	Panel  bool
	V2     bool
}

// Private reports whether one user alone sees the copy.
func (c Copy) Private() bool { return c.Viewer != 0 }

// sharesPlace reports whether one of two copies should displace the other.
func (c Copy) sharesPlace(other Copy) bool {
	return c.Channel == other.Channel && c.Viewer == other.Viewer && c.Panel == other.Panel
}

// position orders the showings of a game. Those that changed only the look
// share a revision, and the later request wins.
type position struct {
	revision uint64
	request  discord.ID
}

func (p position) compare(other position) int {
	return cmp.Or(cmp.Compare(p.revision, other.revision), cmp.Compare(p.request, other.request))
}

// liveCopy is a copy that stands, as far as the bot knows. The lock of Courier.games guards it.
type liveCopy struct {
	Copy
	message discord.ID
	route   route
	// position is the newest that the message shows or is about to.
	position position
	// answered is the newest that a reply gave it. It decides which of two copies
	// stays, so that a follower's edit of the old one cannot displace a player's answer.
	answered position
	// behind holds if the attempt to show that position failed.
	behind bool
	// updated is when the latest update began or ended, by the host's clock.
	updated time.Time
	burst   burst
}

// gameCopies is the messages that show one game.
type gameCopies struct {
	live []*liveCopy
	// removed are the latest copies that have gone or are about to.
	removed []discord.ID
	// followed is the highest revision that Follow has been given. A copy may be posted after it with a lower one.
	followed uint64
}

const mostLive, mostRemoved = 128, 32

func (g *gameCopies) lookUp(message discord.ID) *liveCopy {
	if i := slices.IndexFunc(g.live, func(c *liveCopy) bool { return c.message == message }); i >= 0 {
		return g.live[i]
	}
	return nil
}

// findOrAdd gives a message's entry, or nil if the message was removed.
func (g *gameCopies) findOrAdd(message discord.ID, described Copy) *liveCopy {
	if known := g.lookUp(message); known != nil || slices.Contains(g.removed, message) {
		return known
	}
	if len(g.live) == mostLive {
		// A crowd's private copies must not push out the public board.
		oldest := max(0, slices.IndexFunc(g.live, (*liveCopy).Private))
		g.live = slices.Delete(g.live, oldest, oldest+1)
	}
	g.live = append(g.live, &liveCopy{Copy: described, message: message})
	return g.live[len(g.live)-1]
}

// markRemoved reports whether that is news.
func (g *gameCopies) markRemoved(message discord.ID) bool {
	if slices.Contains(g.removed, message) {
		return false
	}
	g.live = slices.DeleteFunc(g.live, func(c *liveCopy) bool { return c.message == message })
	g.removed = recent.Append(g.removed, message, mostRemoved)
	return true
}

// forget marks a copy as removed, waits for its updates, and reports whether the mark is news.
func (c *Courier) forget(ctx context.Context, game uint64, message discord.ID) (stood bool) {
	var updates burst
	c.games.Update(game, func(g *gameCopies) {
		if known := g.lookUp(message); known != nil {
			updates = known.burst
		}
		stood = g.markRemoved(message)
	})
	updates.await(ctx)
	return stood
}

func (c *Courier) storedBoards(game uint64) map[uint64]uint64 {
	boards, err := c.store.Boards(game)
	if err != nil {
		c.log.Warn("find a board's message", "game", game, "error", err)
	}
	return boards
}

// Remember tells of a public message that ChannelMessage gave before a restart.
// It does nothing for message zero, or if a copy is already known in that place.
func (c *Courier) Remember(game uint64, board Copy, message discord.ID) {
	c.games.Update(game, func(g *gameCopies) {
		if message == 0 || slices.ContainsFunc(g.live, func(live *liveCopy) bool { return live.sharesPlace(board) }) {
			return
		}
		if stored := g.findOrAdd(message, board); stored != nil {
			stored.route.seesChannel = true // no other board is stored
		}
	})
}

// ChannelMessage gives a public copy that can be edited without a token, and so is worth storing, or zero.
func (c *Courier) ChannelMessage(game uint64) (message discord.ID) {
	c.games.Update(game, func(g *gameCopies) {
		if i := slices.IndexFunc(g.live, (*liveCopy).hasChannelRoute); i >= 0 {
			message = g.live[i].message
		}
	})
	return message
}

// CanFollowPressed reports whether Follow can be relied on to edit the pressed
// message. If not, only this answer can. It notes what the press says of the channel.
func (a *Answer) CanFollowPressed(game uint64) (can bool) {
	now := a.courier.discordNow()
	a.courier.games.Update(game, func(g *gameCopies) {
		if known := g.lookUp(a.pressed().ID); known != nil {
			known.route.seesChannel = a.route().seesChannel
			can = known.inReach(now) && !known.behind
		}
	})
	return can
}

// describe gives the copy that a reply makes in this answer's channel.
func (a *Answer) describe(reply Reply, private bool) Copy {
	described := Copy{Channel: a.channel, Panel: reply.Panel, V2: reply.Message.V2}
	if private {
		described.Viewer = a.asker
	}
	return described
}

func (a *Answer) pressedMayBePanel(game uint64) (may bool) {
	a.courier.games.Update(game, func(g *gameCopies) {
		known := g.lookUp(a.pressed().ID)
		may = a.pressed().Private() && (known == nil || known.Panel)
	})
	return may
}

// Release stops taking the pressed message for a copy of the game, so that another game can take its place.
func (a *Answer) Release(ctx context.Context, game uint64) {
	a.courier.forget(ctx, game, a.pressed().ID)
}
