package bot

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
)

// answer picks the route to Discord for a request's messages, which depends on
// what has been sent for it so far.
type answer struct {
	client      *discord.Client
	interaction *discord.Interaction // nil for a DM
	channel     discord.ID
	// expectPublic is a handler's forecast. A deferral fixes privacy before the reply is known.
	expectPublic atomic.Bool

	mu sync.Mutex
	// placeholder holds while a deferral shows "thinking".
	responded, placeholder, placeholderPrivate bool
}

// deferAfter buys time from Discord unless stop is called first. Once stop
// returns, no deferral is under way.
func (a *answer) deferAfter(ctx context.Context, wait time.Duration) (stop func()) {
	if a.interaction == nil {
		return func() {}
	}
	deferred := make(chan struct{})
	timer := time.AfterFunc(wait, func() {
		defer close(deferred)
		// After a failure the reply itself is tried, and reports it.
		if a.interaction.Message != nil {
			_ = a.acknowledge(ctx)
		} else {
			_ = a.think(ctx, !a.expectPublic.Load())
		}
	})
	return func() {
		if !timer.Stop() {
			<-deferred
		}
	}
}

// respond sends the first response. It reports false if there has been one.
func (a *answer) respond(ctx context.Context, response discord.Response) (id discord.ID, first bool, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.responded {
		return 0, false, nil
	}
	if id, err = a.client.Respond(ctx, a.interaction, response); err == nil {
		a.responded = true
		a.placeholder, a.placeholderPrivate = response.Callback == discord.DeferredNew, response.Message.Private
	}
	return id, true, err
}

// acknowledge answers a press without changing anything yet.
func (a *answer) acknowledge(ctx context.Context) error {
	_, _, err := a.respond(ctx, discord.Response{Callback: discord.DeferredUpdate})
	return err
}

// think shows that a new message is on its way.
func (a *answer) think(ctx context.Context, private bool) error {
	_, _, err := a.respond(ctx, discord.Response{Callback: discord.DeferredNew, Message: discord.Message{Private: private}})
	return err
}

// form opens a form, which cannot follow a deferral; then it posts the excuse.
func (a *answer) form(ctx context.Context, form discord.Modal, excuse discord.Message) error {
	_, first, err := a.respond(ctx, discord.Response{Callback: discord.OpenModal, Modal: form})
	if !first {
		_, err = a.post(ctx, excuse, false)
	}
	return err
}

// update replaces the pressed message.
func (a *answer) update(ctx context.Context, m discord.Message) error {
	_, first, err := a.respond(ctx, discord.Response{Callback: discord.UpdateMessage, Message: m})
	if !first {
		_, err = a.client.EditOriginal(ctx, a.interaction.Token(), m)
	}
	return err
}

// post sends a new message, and says how to find it again.
func (a *answer) post(ctx context.Context, m discord.Message, wantID bool) (boardCopy, error) {
	if a.interaction == nil {
		id, err := a.client.Send(ctx, a.channel, m)
		return boardCopy{message: id}, err
	}
	id, first, err := a.respond(ctx, discord.Response{Callback: discord.NewMessage, Message: m, WantID: wantID})
	if first {
		return boardCopy{message: id, private: m.Private}, err
	}
	token, placeholder := a.interaction.Token(), a.placeholder
	a.placeholder = false
	if placeholder && a.placeholderPrivate == m.Private {
		id, err = a.client.EditOriginal(ctx, token, m)
		return boardCopy{message: id, private: m.Private}, err
	}
	if placeholder {
		// Until it is edited, the placeholder would swallow a follow-up and give it the wrong privacy.
		if _, err = a.client.EditOriginal(ctx, token, discord.Message{Content: "…"}); err != nil {
			return boardCopy{}, err
		}
		defer a.client.DeleteOriginal(ctx, token) //nolint:errcheck // at worst an ellipsis stays
	}
	id, err = a.client.FollowUp(ctx, token, m)
	return boardCopy{message: id, private: m.Private, followUp: true}, err
}
