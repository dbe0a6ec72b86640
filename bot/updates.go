package bot

import (
	"sync"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
)

// messageUpdates makes a message end on the newest position. Each press is
// answered at once, and Discord may apply the answers in any order, so after
// answers that overlapped the last to finish sends the newest board again.
type messageUpdates struct {
	mu       sync.Mutex
	tickets  uint64
	underWay map[discord.ID]*updateBurst
}

// updateBurst is the answers under way for one message.
type updateBurst struct {
	open       int
	overlapped bool
	newest     reply
	// token is that of an answer that Discord took, so it can edit the message.
	token discord.Token
}

// ticket numbers a position. Call it while the game is locked. If the position
// is to replace the pressed message, the request joins that message's burst
// until settleUpdates.
func (u *messageUpdates) ticket(r *request, inPlace bool) uint64 {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.tickets++
	if inPlace && r.burst == nil {
		if u.underWay == nil {
			u.underWay = map[discord.ID]*updateBurst{}
		}
		if r.burst = u.underWay[r.pressed().ID]; r.burst == nil {
			r.burst = &updateBurst{}
			u.underWay[r.pressed().ID] = r.burst
		}
		r.burst.overlapped = r.burst.overlapped || r.burst.open > 0
		r.burst.open++
	}
	return u.tickets
}

// sent notes an answer that was tried.
func (u *messageUpdates) sent(r *request, out reply, taken bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if out.ticket > r.burst.newest.ticket {
		r.burst.newest = out
	}
	if taken {
		r.burst.token = r.interaction.Token()
	}
}

// leave takes the request out of its burst, unless it must first send a correction.
func (u *messageUpdates) leave(r *request) (token discord.Token, correction *discord.Message) {
	u.mu.Lock()
	defer u.mu.Unlock()
	burst := r.burst
	if burst.open == 1 && burst.overlapped && burst.token != (discord.Token{}) {
		burst.overlapped = false
		return burst.token, new(burst.newest.message)
	}
	if burst.open--; burst.open == 0 {
		delete(u.underWay, r.pressed().ID)
	}
	return discord.Token{}, nil
}

func (b *Bot) settleUpdates(r *request) {
	if r.burst == nil {
		return
	}
	for token, correction := b.updates.leave(r); correction != nil; token, correction = b.updates.leave(r) {
		_, err := b.client.EditOriginal(r.ctx, token, *correction)
		b.logUndelivered("show the newest position", err)
	}
}
