package bot

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/internal/locale"
)

// longestTurn bounds a turn's calls to Discord, and so how long a shutdown waits.
const longestTurn = 20 * time.Second

// receive runs on the gateway's goroutine, so it only hands the request on.
func (b *Bot) receive(ctx context.Context, r *request) {
	if b.seen.update(r.id, func(*struct{}) {}) {
		return
	}
	route, handle := r.route()
	slots := b.turns
	if !take(slots) {
		slots, handle = b.excuses, func(*Bot, *request) (reply, error) { return reply{}, errBusy }
		if !take(slots) {
			b.observe(r, route, "undelivered")
			return
		}
	}
	b.inHand.Go(func() {
		defer func() { <-slots }()
		// A turn that has begun is finished, even while the bot stops.
		var cancel context.CancelFunc
		r.ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), longestTurn)
		defer cancel()
		b.observe(r, route, b.serve(r, route, handle))
	})
}

func take(slots chan struct{}) bool {
	select {
	case slots <- struct{}{}:
		return true
	default:
		return false
	}
}

func (b *Bot) observe(r *request, route, outcome string) {
	took := time.Since(r.received)
	b.log.Debug("turn", "route", route, "outcome", outcome, "took", took)
	if b.config.Observe != nil {
		b.config.Observe(Turn{route, outcome, took})
	}
}

// serve answers a request, whatever its handler does, and gives the Turn's outcome.
func (b *Bot) serve(r *request, route string, handle handler) (outcome string) {
	stopDeferring := r.answer.deferAfter(r.ctx, b.deferAfter-time.Since(r.received))
	var out reply
	err := guard(func() (err error) {
		out, err = handle(b, r)
		return err
	})
	stopDeferring()
	defer b.settleUpdates(r)

	if outcome = "ok"; out.refused {
		outcome = "refused"
	}
	if errors.Is(err, errRepeated) {
		return outcome
	} else if err != nil {
		var text string
		if text, outcome = explain(r.words, err); outcome == "failed" {
			b.log.Error("turn failed", "route", route, "game", r.path.Game, "error", err)
		}
		out = reply{message: screen.Notice(text)}
	}
	if err := guard(func() error { return b.deliver(r, out) }); err != nil {
		b.logUndelivered("reply not delivered", err)
		if discord.IsRejected(err) {
			text := r.words.Say("fault.rejected")
			if out.game != 0 {
				text = locale.Sentences(text, r.words.Say("fault.game-kept"))
			}
			_, err = r.answer.post(r.ctx, screen.Notice(text), false)
			b.logUndelivered("say that a reply was rejected", err)
		}
		return "undelivered"
	}
	return outcome
}

// guard turns a panic into an error.
func guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}

// logUndelivered is quiet about what players cause by deleting a message.
func (b *Bot) logUndelivered(what string, err error) {
	if discord.IsGone(err) {
		b.log.Debug(what, "error", err)
	} else if err != nil {
		b.log.Warn(what, "error", err)
	}
}
