package delivery

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
)

// Answer is the bot's side of one interaction or DM. The route of each message
// depends on what has been sent for the request so far.
type Answer struct {
	courier                 *Courier
	interaction             *discord.Interaction // nil for a DM
	request, channel, asker discord.ID
	expectPublic            atomic.Bool

	mu sync.Mutex
	// failed is the last first response that failed. Discord may have counted it all the same.
	failed *discord.Response
	// placeholder holds while a deferral shows "thinking".
	responded, placeholder, placeholderPrivate bool
	// madePrivate holds if Discord said that it had made a public response private.
	madePrivate bool
	// pressedIsDone holds once the pressed message has been updated, overtaken or removed.
	pressedIsDone bool
}

// Answer begins the answer to an interaction.
func (c *Courier) Answer(i *discord.Interaction) *Answer {
	return &Answer{courier: c, interaction: i, request: i.ID, channel: i.ChannelID, asker: i.Asker().ID}
}

// AnswerDM begins the answer to a plain message.
func (c *Courier) AnswerDM(m *discord.DirectMessage) *Answer {
	return &Answer{courier: c, request: m.ID, channel: m.ChannelID, asker: m.Author.ID}
}

// ExpectPublic forecasts the reply's privacy, which a deferral fixes before the reply is known.
func (a *Answer) ExpectPublic(public bool) { a.expectPublic.Store(public) }

// ForcedPrivate reports whether Discord shows every reply to the asker alone.
// It is a forecast until a public message has been sent.
func (a *Answer) ForcedPrivate() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.madePrivate || a.interaction != nil && a.interaction.ForcesPrivate()
}

// DeferAfter buys time from Discord unless stop is called first. Once stop
// returns, no deferral is under way.
func (a *Answer) DeferAfter(ctx context.Context, wait time.Duration) (stop func()) {
	if a.interaction == nil {
		return func() {}
	}
	deferred := make(chan struct{})
	timer := time.AfterFunc(wait, func() {
		defer close(deferred)
		// After a failure the reply itself is tried, and reports it.
		if a.pressed() != nil {
			_ = a.acknowledge(ctx)
		} else {
			_ = a.Think(ctx, !a.expectPublic.Load())
		}
	})
	return func() {
		if !timer.Stop() {
			<-deferred
		}
	}
}

// Think shows that a new message is on its way. A pick is only acknowledged,
// since the token must still reach the menu's message, to reset it.
func (a *Answer) Think(ctx context.Context, private bool) error {
	if a.usedMenu() {
		return a.acknowledge(ctx)
	}
	_, _, err := a.respond(ctx, discord.Response{Callback: discord.DeferredNew, Message: discord.Message{Private: private}, WantID: !private})
	return err
}

func (a *Answer) pressed() *discord.Posted {
	if a.interaction == nil {
		return nil
	}
	return a.interaction.Message
}

func (a *Answer) usedMenu() bool { return a.pressed() != nil && len(a.interaction.Data.Values) > 0 }

// route is how to reach the message that this answer's response made or updated.
func (a *Answer) route() route {
	if a.interaction == nil {
		return route{seesChannel: true}
	}
	return route{token: a.interaction.Token(), issued: a.request.Time(), seesChannel: a.interaction.ReachesChannel()}
}

// respond sends the first response. It reports false if there has been one.
func (a *Answer) respond(ctx context.Context, response discord.Response) (id discord.ID, first bool, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.responded {
		return 0, false, nil
	}
	receipt, err := a.courier.client.Answer(ctx, a.interaction, response)
	switch {
	case err == nil:
		first, a.madePrivate = true, receipt.Private && !response.Message.Private
	case a.failed != nil && discord.IsAlreadyAcknowledged(err):
		response = *a.failed
	default:
		a.failed = &response
		return 0, true, err
	}
	a.responded, a.placeholder, a.placeholderPrivate = true, response.Callback == discord.DeferredNew, response.Message.Private
	return receipt.Message, first, nil
}

// acknowledge answers a press without changing anything yet.
func (a *Answer) acknowledge(ctx context.Context) error {
	_, _, err := a.respond(ctx, discord.Response{Callback: discord.DeferredUpdate})
	return err
}

// update replaces the pressed message.
func (a *Answer) update(ctx context.Context, m discord.Message) error {
	_, first, err := a.respond(ctx, discord.Response{Callback: discord.UpdateMessage, Message: m})
	if !first {
		_, err = a.courier.client.EditOriginal(ctx, a.interaction.Token(), m)
	}
	return err
}

// post sends a new message, and says how to reach it again.
func (a *Answer) post(ctx context.Context, m discord.Message, wantID bool) (id discord.ID, via route, err error) {
	client, via := a.courier.client, a.route()
	m.PingRole = 0 // no member's press may notify a role
	if a.interaction == nil {
		id, err = client.Send(ctx, a.channel, m)
		return id, via, err
	}
	id, first, err := a.respond(ctx, discord.Response{Callback: discord.NewMessage, Message: m, WantID: wantID})
	if first {
		return id, via, err
	}
	if a.placeholder && a.placeholderPrivate == m.Private {
		id, err = client.EditOriginal(ctx, via.token, m)
		a.placeholder = err != nil
		return id, via, err
	}
	if a.placeholder {
		// Until it is edited, the placeholder would swallow a follow-up and give it the wrong privacy.
		if _, err = client.EditOriginal(ctx, via.token, discord.Message{Content: "…"}); err != nil {
			return 0, via, notSent{err}
		}
		a.placeholder = false
		defer client.DeleteOriginal(ctx, via.token) //nolint:errcheck // at worst an ellipsis stays
	}
	via.followUp = true
	receipt, err := client.FollowUp(ctx, via.token, m)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.madePrivate = a.madePrivate || receipt.Private && !m.Private
	return receipt.Message, via, err
}
