package bot

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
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

	outcome = "ok"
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
			_, err = r.answer.post(r.ctx, screen.Notice(r.words.Say("fault.rejected")), false)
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

func (b *Bot) deliver(r *request, out reply) error {
	if out.form != nil {
		return r.answer.form(r.ctx, *out.form, screen.Notice(r.words.Say("refuse.busy")))
	}
	var err error
	if out.inPlace && r.pressed().V2() == out.message.V2 {
		err = b.updateInPlace(r, out)
	} else {
		err = b.postAnew(r, out)
	}
	if err == nil && out.aside != nil {
		_, err = r.answer.post(r.ctx, *out.aside, false)
	}
	return err
}

func (b *Bot) updateInPlace(r *request, out reply) error {
	err := r.answer.update(r.ctx, out.message)
	if out.game != 0 {
		b.updates.sent(r, out, err == nil)
	}
	if out.game != 0 && err == nil {
		b.boards.refresh(r, out, boardCopy{message: r.pressed().ID, private: r.pressedPrivately()})
	}
	return err
}

// postAnew also stands in for an update between a legacy and a V2 message, which Discord does not allow both ways.
func (b *Bot) postAnew(r *request, out reply) error {
	if out.inPlace {
		out.message.Private = r.pressedPrivately()
		if err := r.answer.acknowledge(r.ctx); err != nil {
			return err
		}
	}
	posted, err := r.answer.post(r.ctx, out.message, out.game != 0)
	if err != nil {
		return err
	}
	var removed discord.ID
	if out.inPlace {
		removed = r.pressed().ID
		b.logUndelivered("remove a replaced board", b.client.DeleteOriginal(r.ctx, r.interaction.Token()))
	}
	if out.game != 0 {
		b.removeEarlierBoards(r, out, posted, removed)
	}
	return nil
}
