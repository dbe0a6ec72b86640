package bot

import (
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
)

// liveBoards remembers the messages that show each game, so that a channel holds one.
type liveBoards struct {
	copies recent[boardPlace, []boardCopy]
}

type boardPlace struct{ game, channel uint64 }

// boardCopy is a message that shows a game, and the means to remove it.
type boardCopy struct {
	message           discord.ID
	private, followUp bool
	ticket            uint64
	// token is empty for an answer to a DM. It is never stored or logged.
	token  discord.Token
	issued time.Time
}

const (
	mostCopies = 4
	// tokenLife is a minute short of Discord's, to leave time for the call.
	tokenLife = 14 * time.Minute
)

func (c boardCopy) stamped(r *request, out reply) boardCopy {
	c.ticket, c.issued = out.ticket, r.at()
	if r.interaction != nil {
		c.token = r.interaction.Token()
	}
	return c
}

// refresh notes a copy that a press has just updated, and so given a new token.
func (l *liveBoards) refresh(r *request, out reply, pressed boardCopy) {
	pressed = pressed.stamped(r, out)
	l.copies.update(boardPlace{out.game, r.actor.Channel}, func(copies *[]boardCopy) {
		if i := slices.IndexFunc(*copies, func(c boardCopy) bool { return c.message == pressed.message }); i < 0 {
			*copies = append((*copies)[max(0, len(*copies)-mostCopies+1):], pressed)
		} else if (*copies)[i].ticket < pressed.ticket {
			(*copies)[i] = pressed
		}
	})
}

// supersede adds a copy, and hands over all but the one with the newest position.
func (l *liveBoards) supersede(place boardPlace, posted boardCopy, removed discord.ID) (outdated []boardCopy) {
	l.copies.update(place, func(copies *[]boardCopy) {
		newest := posted
		for _, c := range *copies {
			if c.message == removed || c.message == posted.message {
				continue
			}
			if c.ticket > newest.ticket {
				c, newest = newest, c
			}
			outdated = append(outdated, c)
		}
		*copies = []boardCopy{newest}
	})
	return outdated
}

func (l *liveBoards) isLive(place boardPlace, message discord.ID) (live bool) {
	l.copies.update(place, func(copies *[]boardCopy) { live = holds(*copies, message) })
	return live
}

func holds(copies []boardCopy, message discord.ID) bool {
	return slices.ContainsFunc(copies, func(c boardCopy) bool { return c.message == message })
}

// removeEarlierBoards follows a newly posted board. removed is a copy that has gone already.
func (b *Bot) removeEarlierBoards(r *request, out reply, posted boardCopy, removed discord.ID) {
	place := boardPlace{out.game, r.actor.Channel}
	outdated := b.boards.supersede(place, posted.stamped(r, out), removed)
	if r.botIsMember() && !posted.private && !holds(outdated, posted.message) {
		// The store knows of a board from before a restart.
		stored, err := b.store.ReplaceBoard(place.game, place.channel, uint64(posted.message))
		if older := discord.ID(stored); err != nil {
			b.log.Warn("note a board's message", "game", out.game, "error", err)
		} else if older != 0 && older != removed && older != posted.message && !holds(outdated, older) && !b.boards.isLive(place, older) {
			outdated = append(outdated, boardCopy{message: older})
		}
	}
	for _, c := range outdated {
		b.logUndelivered("remove an earlier board", b.remove(r, c))
	}
}

// remove leaves a copy that nothing can reach any more. Its controls still work.
func (b *Bot) remove(r *request, c boardCopy) error {
	fresh := c.token != (discord.Token{}) && r.at().Sub(c.issued) < tokenLife
	switch {
	case fresh && c.followUp:
		return b.client.DeleteFollowUp(r.ctx, c.token, c.message)
	case fresh:
		return b.client.DeleteOriginal(r.ctx, c.token)
	case r.botIsMember() && !c.private:
		return b.client.Delete(r.ctx, discord.ID(r.actor.Channel), c.message)
	}
	return nil
}
