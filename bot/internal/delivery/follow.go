package delivery

import (
	"cmp"
	"context"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
)

// Follow asks for a game's copies to be brought up to date, with no interaction in hand.
type Follow struct {
	Game uint64
	// Revision spares the copies that already show it or a later one. Zero spares none.
	Revision uint64
	// Every is the least time between one round of edits and the next. A later Follow can shorten it.
	Every time.Duration
	// AfterPresses keeps that time after an update that answered a press, too.
	AfterPresses bool
	// Stored names a channel whose stored public board is edited if memory knows
	// of none there, as after a restart, and says whether that board is V2.
	Stored Copy
	// Draw is called for each copy in turn just before it is edited, and should
	// read the game then. It returns nil to leave a copy as it is.
	Draw func(Copy) (*Drawing, error)
}

// Drawing is a game at one revision. It is dropped unless its message is V2 exactly when the copy is.
type Drawing struct {
	Message  discord.Message
	Revision uint64
}

const (
	// longestRound bounds a round's calls to Discord, and so how long Close waits.
	longestRound = 5 * time.Second
	// mostFailedRounds is how many rounds in a row may fail before a follower waits for the next change.
	mostFailedRounds = 3
)

// Follow returns at once. The first round of edits starts now, and all the
// calls made during a round or the pause after it share the next.
func (c *Courier) Follow(f Follow) {
	hasWork, now := f.Stored.Channel != 0, c.discordNow()
	c.games.Update(f.Game, func(g *gameCopies) {
		g.followed = max(g.followed, f.Revision)
		hasWork = hasWork || slices.ContainsFunc(g.live, func(live *liveCopy) bool { return g.isBehind(live, f, now) })
	})
	c.mu.Lock()
	defer c.mu.Unlock()
	due, running := c.following[f.Game]
	if c.isClosed() || !running && !hasWork {
		return
	}
	if due != nil {
		if f.Stored = cmp.Or(f.Stored, due.Stored); f.Revision != 0 && due.Revision != 0 {
			f.Revision = max(f.Revision, due.Revision)
		} else {
			f.Revision = 0
		}
	}
	if c.following[f.Game] = &f; !running {
		c.followers.Go(func() { c.runFollower(f.Game) })
	}
}

// Close makes the edits that are due without their pause, and waits for them. Follow then does nothing.
func (c *Courier) Close() {
	c.mu.Lock()
	if !c.isClosed() {
		close(c.closed)
	}
	c.mu.Unlock()
	c.followers.Wait()
}

func (c *Courier) isClosed() bool {
	select {
	case <-c.closed:
		return true
	default:
		return false
	}
}

func (c *Courier) runFollower(game uint64) {
	failures := 0
	for f := c.nextRound(game, nil); f != nil; {
		if f.AfterPresses {
			c.awaitQuiet(*f)
			f = c.nextRound(game, f)
		}
		var retry *Follow
		if c.editCopies(*f) {
			failures = 0
		} else if failures++; failures < mostFailedRounds {
			retry = f
		}
		if c.pause(*f); c.isClosed() {
			retry = nil
		}
		f = c.nextRound(game, retry)
	}
}

// pause waits for f.Every, or for that of the round that is due if it is shorter.
func (c *Courier) pause(f Follow) {
	const lookEvery = time.Second
	began := time.Now()
	for {
		every := f.Every
		c.mu.Lock()
		if due := c.following[f.Game]; due != nil {
			every = min(every, due.Every)
		}
		c.mu.Unlock()
		left := every - time.Since(began)
		if left <= 0 {
			return
		}
		select {
		case <-time.After(min(left, lookEvery)):
		case <-c.closed:
			return
		}
	}
}

// awaitTurnToDraw keeps followers to about a third of one core. Nobody is waiting
// for their pictures, and hundreds drawn at once would hold up moves.
func (c *Courier) awaitTurnToDraw() (drawn func()) {
	const longestRest = 20 * time.Millisecond
	select {
	case c.drawing <- struct{}{}:
	case <-c.closed:
		return func() {}
	}
	began := time.Now()
	return func() { time.AfterFunc(min(2*time.Since(began), longestRest), func() { <-c.drawing }) }
}

// awaitQuiet waits until f.Every has passed since the latest update of any copy.
func (c *Courier) awaitQuiet(f Follow) {
	for {
		var wait time.Duration
		c.games.Update(f.Game, func(g *gameCopies) {
			for _, live := range g.live {
				wait = max(wait, time.Until(live.updated.Add(f.Every)))
			}
		})
		if wait <= 0 {
			return
		}
		select {
		case <-time.After(wait):
		case <-c.closed:
			return
		}
	}
}

// nextRound takes the round that is due, or else retry. With neither, the follower has ended.
func (c *Courier) nextRound(game uint64, retry *Follow) *Follow {
	c.mu.Lock()
	defer c.mu.Unlock()
	next := cmp.Or(c.following[game], retry)
	if c.following[game] = nil; next == nil {
		delete(c.following, game)
	}
	return next
}

// editCopies is one round. It reports false if another try could do better.
func (c *Courier) editCopies(f Follow) (done bool) {
	drawn := c.awaitTurnToDraw()
	ctx, cancel := context.WithTimeout(context.Background(), longestRound)
	defer cancel()
	var failed atomic.Bool
	var edits sync.WaitGroup
	for target, described := range c.copiesBehind(f) {
		drawing := c.draw(f, described)
		if drawing == nil || drawing.Message.V2 != described.V2 {
			continue
		}
		edits.Go(func() {
			err := c.editInOrder(ctx, f.Game, target, drawing)
			if c.LogFailure("bring a board up to date", err); err != nil && !discord.IsGone(err) && !discord.IsRejected(err) {
				failed.Store(true)
			}
		})
	}
	drawn()
	edits.Wait()
	return !failed.Load()
}

func (c *Courier) copiesBehind(f Follow) map[*liveCopy]Copy {
	if f.Stored.Channel != 0 {
		message := c.storedBoards(f.Game)[uint64(f.Stored.Channel)]
		c.Remember(f.Game, Copy{Channel: f.Stored.Channel, V2: f.Stored.V2}, discord.ID(message))
	}
	behind, now := map[*liveCopy]Copy{}, c.discordNow()
	c.games.Update(f.Game, func(g *gameCopies) {
		for _, live := range g.live {
			if g.isBehind(live, f, now) {
				behind[live] = live.Copy
			}
		}
	})
	return behind
}

func (g *gameCopies) isBehind(live *liveCopy, f Follow, now time.Time) bool {
	return live.inReach(now) && (f.Revision == 0 || live.position.revision < max(f.Revision, g.followed) || live.behind)
}

// draw runs on a follower's goroutine, where a panic would end the process.
func (c *Courier) draw(f Follow, described Copy) *Drawing {
	defer func() {
		if cause := recover(); cause != nil {
			c.log.Error("draw a followed board", "game", f.Game, "panic", cause, "stack", string(debug.Stack()))
		}
	}()
	drawing, err := f.Draw(described)
	if err != nil {
		c.log.Error("draw a followed board", "game", f.Game, "error", err)
		return nil
	}
	return drawing
}

func (c *Courier) editInOrder(ctx context.Context, game uint64, target *liveCopy, drawing *Drawing) error {
	var claimed *liveCopy
	c.games.Update(game, func(g *gameCopies) {
		p := position{revision: drawing.Revision}
		if p.revision == target.position.revision {
			p = target.position
		}
		if g.lookUp(target.message) != nil && target.claim(p, &drawing.Message) {
			claimed = new(*target)
		}
	})
	if claimed == nil {
		return nil
	}
	err := c.edit(ctx, *claimed, drawing.Message)
	if discord.IsNoAccess(err) {
		// Discord bans a bot that meets too many refusals. The next press shows whether the channel is back.
		c.games.Update(game, func(*gameCopies) { target.route.seesChannel = false })
	}
	c.settle(ctx, game, target, err)
	return err
}
