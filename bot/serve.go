package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/delivery"
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

const (
	// longestTurn bounds a turn's calls to Discord, and so how long a shutdown waits.
	longestTurn = 20 * time.Second
	// longestWork bounds a handler, so that one that runs out of time can still say so.
	longestWork = 15 * time.Second
)

// receive runs on the gateway's goroutine, so it only hands the request on.
func (b *Bot) receive(ctx context.Context, r *request) {
	if b.seen.Update(r.id, func(*struct{}) {}) {
		return
	}
	b.games.Tick()
	route, handle := r.route()
	release, admitted := b.turns.take(r.player())
	if admitted {
		r.press = b.doubleTaps.note(r)
	} else {
		r.turnedAway = true
		handle = func(*Bot, *request) (reply, error) { return reply{}, errBusy }
		if release, admitted = b.busyReplies.take(r.player()); !admitted {
			b.observe(r, route, "undelivered")
			return
		}
	}
	b.inHand.Go(func() {
		// A turn that has begun is finished, even while the bot stops.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), longestTurn)
		defer cancel()
		outcome := b.serve(ctx, r, route, handle)
		b.rememberLanguage(r)
		release()
		b.observe(r, route, outcome)
	})
}

func (b *Bot) observe(r *request, route, outcome string) {
	took := time.Since(r.received)
	b.log.Debug("turn", "route", route, "outcome", outcome, "took", took)
	if b.config.Observe != nil {
		b.config.Observe(Turn{route, outcome, took})
	}
}

// serve answers a request, whatever its handler does, and gives the Turn's outcome.
func (b *Bot) serve(ctx context.Context, r *request, route string, handle handler) (outcome string) {
	var cancel context.CancelFunc
	r.replyCtx = ctx
	r.ctx, cancel = context.WithTimeout(ctx, b.longestWork)
	defer cancel()
	stopDeferring := r.answer.DeferAfter(ctx, b.deferAfter-time.Since(r.received))
	var out reply
	err := guard(func() (err error) {
		if r.press.isSecond() {
			out.nothing = true
			return nil
		}
		out, err = handle(b, r)
		b.attend(r, out.game)
		return err
	})
	r.press.finish(out, err)
	stopDeferring()

	if outcome = "ok"; out.refused {
		outcome = "refused"
	}
	if errors.Is(err, play.ErrRepeated) {
		return outcome
	} else if err != nil {
		var text string
		if text, outcome = explain(r, err); outcome == "failed" {
			b.log.Error("turn failed", "route", route, "game", r.path.Game, "error", err)
		}
		out = reply{message: screen.Notice(text)}
	}
	if err := guard(func() error { return deliver(ctx, r, out) }); err != nil {
		b.courier.LogFailure("reply not delivered", err)
		if discord.IsRejected(err) {
			text := r.words.Say("fault.rejected")
			if out.game != 0 {
				text = locale.Sentences(text, r.words.Say("fault.game-kept"))
			}
			_, err = r.answer.Send(ctx, delivery.Reply{Message: screen.Notice(text)})
			b.courier.LogFailure("say that a reply was rejected", err)
		}
		return "undelivered"
	}
	if out.form == nil {
		b.tellOfDamage(ctx, r)
	}
	return outcome
}

// attend makes the game that was shown or pressed the one that the player's typed moves mean.
func (b *Bot) attend(r *request, shown uint64) {
	if game := cmp.Or(shown, r.path.Game); game != 0 && !r.turnedAway {
		if err := b.games.Attend(r.who, game); err != nil {
			b.log.Warn("note a player's current game", "game", game, "error", err)
		}
	}
}

func deliver(ctx context.Context, r *request, out reply) error {
	switch {
	case out.nothing:
		return r.answer.DoNothing(ctx)
	case out.form != nil:
		return r.answer.Form(ctx, *out.form, screen.Notice(r.words.Say("refuse.busy")))
	}
	if out.before != nil {
		_, _ = r.answer.Send(ctx, *out.before) // at worst a used button stays, and the reply itself reports any failure
	}
	outcome, err := r.answer.Send(ctx, out.forDelivery())
	if out.after != nil {
		out.after(ctx, outcome)
	}
	// The permissions do not always foretell that Discord will make a reply private.
	if err == nil && r.ifHidden != nil && !out.message.Private && r.answer.ForcedPrivate() {
		_, err = r.answer.Send(ctx, delivery.Reply{Message: screen.Notice(r.words.Say(r.ifHidden.key))})
	}
	return err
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
