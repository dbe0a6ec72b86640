package bot

import (
	"cmp"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/match"
)

// liveBoards remembers the messages that show each game, so that a channel holds one.
type liveBoards struct {
	places recent[boardPlace, boardCopies]
}

// boardPlace has a viewer for private copies, which must never displace a public one.
type boardPlace struct {
	game, channel uint64
	viewer        match.Player
}

func placeOf(r *request, out reply, private bool) boardPlace {
	if private {
		return boardPlace{out.game, r.actor.Channel, r.player()}
	}
	return boardPlace{game: out.game, channel: r.actor.Channel}
}

func pressedPlace(r *request, out reply) boardPlace { return placeOf(r, out, r.pressedPrivately()) }

type boardCopies struct {
	live []boardCopy
	// removed are the latest copies that have gone or are about to.
	removed []discord.ID
}

const mostLive, mostRemoved = 4, 32

// find gives a message's entry, adding one if need be, or nil if it was removed.
func (c *boardCopies) find(message discord.ID) *boardCopy {
	if slices.Contains(c.removed, message) {
		return nil
	}
	if i := slices.IndexFunc(c.live, func(live boardCopy) bool { return live.message == message }); i >= 0 {
		return &c.live[i]
	}
	c.live = appendBounded(c.live, boardCopy{message: message}, mostLive)
	return &c.live[len(c.live)-1]
}

// boardCopy is a message that shows a game, and the means to remove it.
type boardCopy struct {
	message           discord.ID
	private, followUp bool
	ticket            uint64
	// token is empty for an answer to a DM. It is never stored or logged.
	token  discord.Token
	issued time.Time
}

func (c boardCopy) hasFreshToken(r *request) bool {
	const tokenLife = 14 * time.Minute // a minute short of Discord's, to leave time for the call
	return c.token != (discord.Token{}) && r.at().Sub(c.issued) < tokenLife
}

// claim notes that the pressed copy is about to show the reply's position, so
// that no older position displaces it. It reports false if that copy was removed.
func (l *liveBoards) claim(r *request, out reply) (stands bool) {
	l.places.update(pressedPlace(r, out), func(copies *boardCopies) {
		pressed := copies.find(r.pressed().ID)
		if stands = pressed != nil; stands {
			pressed.ticket = out.ticket
		}
	})
	return stands
}

// refresh keeps the token of a press that Discord has taken.
func (l *liveBoards) refresh(r *request, out reply) {
	l.places.update(pressedPlace(r, out), func(copies *boardCopies) {
		if pressed := copies.find(r.pressed().ID); pressed != nil {
			pressed.token, pressed.issued, pressed.followUp = r.interaction.Token(), r.at(), false
		}
	})
}

// forget marks a copy as removed, and reports whether that is news.
func (l *liveBoards) forget(place boardPlace, message discord.ID) (stood bool) {
	l.places.update(place, func(copies *boardCopies) {
		if stood = !slices.Contains(copies.removed, message); stood {
			copies.live = slices.DeleteFunc(copies.live, func(c boardCopy) bool { return c.message == message })
			copies.removed = appendBounded(copies.removed, message, mostRemoved)
		}
	})
	return stood
}

// supersede adds a copy. Of all but the one with the newest position, it hands
// over those that can be removed.
func (l *liveBoards) supersede(r *request, place boardPlace, posted boardCopy) (outdated []boardCopy) {
	l.places.update(place, func(copies *boardCopies) {
		if entry := copies.find(posted.message); entry != nil && entry.ticket < posted.ticket {
			*entry = posted
		}
		if len(copies.live) == 0 {
			return
		}
		newest := slices.MaxFunc(copies.live, func(a, b boardCopy) int { return cmp.Compare(a.ticket, b.ticket) })
		for _, c := range copies.live {
			if c.message != newest.message && (c.hasFreshToken(r) || r.botIsMember() && place.viewer == 0) {
				outdated, copies.removed = append(outdated, c), appendBounded(copies.removed, c.message, mostRemoved)
			}
		}
		copies.live = []boardCopy{newest}
	})
	return outdated
}

// removeEarlierBoards follows a newly posted board. A copy that nothing can reach stays, and its controls still work.
func (b *Bot) removeEarlierBoards(r *request, out reply, posted boardCopy) {
	if posted.message == 0 {
		return
	}
	posted.ticket, posted.issued = out.ticket, r.at()
	if r.interaction != nil {
		posted.token, posted.private = r.interaction.Token(), posted.private || r.interaction.ForcesPrivate()
	}
	place := placeOf(r, out, posted.private)
	outdated := b.boards.supersede(r, place, posted)
	if r.botIsMember() && !posted.private && !slices.Contains(outdated, posted) {
		// The store knows of a board from before a restart.
		if stored, err := b.store.ReplaceBoard(place.game, place.channel, uint64(posted.message)); err != nil {
			b.log.Warn("note a board's message", "game", out.game, "error", err)
		} else if stored != 0 {
			outdated = append(outdated, b.boards.supersede(r, place, boardCopy{message: discord.ID(stored)})...)
		}
	}
	for _, c := range outdated {
		b.logUndelivered("remove an earlier board", b.remove(r, c))
	}
}

func (b *Bot) remove(r *request, c boardCopy) error {
	switch {
	case !c.hasFreshToken(r):
		return b.client.Delete(r.ctx, discord.ID(r.actor.Channel), c.message)
	case c.followUp:
		return b.client.DeleteFollowUp(r.ctx, c.token, c.message)
	}
	return b.client.DeleteOriginal(r.ctx, c.token)
}
