package delivery

import (
	"context"
	"errors"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
)

// Reply is what a request is answered with.
type Reply struct {
	Message discord.Message
	// InPlace puts the message where the pressed one is.
	InPlace bool
	// Game and Revision are set for a message that shows a game's position.
	Game, Revision uint64
	// Panel marks a player's own controls for the game. A panel is private, and
	// replaces only that player's earlier panel, never a board.
	Panel bool
	// Aside follows the message, if that was delivered.
	Aside *discord.Message
}

// Outcome is what became of a reply's message.
type Outcome int

const (
	// Uncertain is a message that may or may not be showing.
	Uncertain Outcome = iota
	// Delivered is a message that Discord took, or that a newer position had overtaken.
	Delivered
	// Refused is a message that surely nobody saw.
	Refused
)

// notSent is a failure that came before the message itself was tried.
type notSent struct{ error }

func (e notSent) Unwrap() error { return e.error }

// Send delivers a reply. The outcome is the message's alone, so Delivered comes
// with an error if the aside failed.
func (a *Answer) Send(ctx context.Context, reply Reply) (Outcome, error) {
	reply.Message.Private = reply.Message.Private || reply.Panel
	defer a.resetMenu(ctx)
	err := a.courier.withEmojiFallback(reply.Message, func(m discord.Message) error {
		reply.Message = m
		return a.show(ctx, reply)
	})
	if errors.As(err, &notSent{}) || discord.IsSurelyRefused(err) {
		return Refused, err
	} else if err != nil {
		return Uncertain, err
	}
	if reply.Aside == nil {
		return Delivered, nil
	}
	_, _, err = a.post(ctx, *reply.Aside, false)
	return Delivered, err
}

// DoNothing answers a press so that the client stops waiting, and changes
// nothing. Discord has no such answer to a command.
func (a *Answer) DoNothing(ctx context.Context) error {
	if a.pressed() == nil {
		return nil
	}
	defer a.resetMenu(ctx)
	return a.acknowledge(ctx)
}

// Form opens a form. Discord allows none after a deferral, and then tooLate is posted.
func (a *Answer) Form(ctx context.Context, form discord.Modal, tooLate discord.Message) error {
	_, first, err := a.respond(ctx, discord.Response{Callback: discord.OpenModal, Modal: form})
	if !first {
		_, _, err = a.post(ctx, tooLate, false)
	}
	return err
}

// Launch opens the application's Activity, and reports whether Discord agreed. It cannot follow a deferral.
func (a *Answer) Launch(ctx context.Context) bool {
	_, first, err := a.respond(ctx, discord.Response{Callback: discord.LaunchActivity})
	a.courier.LogFailure("open the Activity", err)
	return first && err == nil
}

// resetMenu follows a pick that left its message as it was. Until that message
// is updated, a client keeps showing the pick and will not send it again. The
// edit changes nothing, so it cannot put an old position back.
func (a *Answer) resetMenu(ctx context.Context) {
	if a.usedMenu() && a.responded && !a.pressedIsDone {
		a.pressedIsDone = true
		a.courier.LogFailure("reset a menu", a.courier.client.TouchOriginal(ctx, a.interaction.Token()))
	}
}

func (a *Answer) show(ctx context.Context, reply Reply) error {
	pressed := a.pressed()
	switch {
	case !reply.InPlace, pressed == nil, reply.Panel && !a.pressedMayBePanel(reply.Game):
		return a.postAnew(ctx, reply)
	case pressed.V2() != reply.Message.V2:
		return a.swap(ctx, reply)
	case reply.Game != 0:
		return a.updateBoard(ctx, reply)
	}
	err := a.update(ctx, reply.Message)
	a.pressedIsDone = err == nil
	return err
}

func (a *Answer) postAnew(ctx context.Context, reply Reply) error {
	// Only an acknowledgement leaves the token able to reach a menu's message.
	if a.usedMenu() && !a.pressedIsDone {
		if err := a.acknowledge(ctx); err != nil {
			return notSent{err}
		}
	}
	// The receipt that gives a board's ID also says whether a public message stayed public.
	id, via, err := a.post(ctx, reply.Message, reply.Game != 0 || !reply.Message.Private)
	if err == nil && reply.Game != 0 && id != 0 {
		a.removeEarlier(ctx, reply, id, via)
	}
	return err
}

// swap stands in for an update between a legacy and a V2 message, which Discord does not allow both ways.
func (a *Answer) swap(ctx context.Context, reply Reply) error {
	reply.Message.Private = a.pressed().Private()
	if err := a.acknowledge(ctx); err != nil {
		return notSent{err}
	}
	id, via, err := a.post(ctx, reply.Message, reply.Game != 0)
	if err != nil {
		return err
	}
	if a.pressedIsDone = true; reply.Game == 0 || a.courier.forget(ctx, reply.Game, a.pressed().ID) {
		a.courier.LogFailure("remove a replaced board", a.courier.client.DeleteOriginal(ctx, a.interaction.Token()))
	}
	if reply.Game != 0 && id != 0 {
		a.removeEarlier(ctx, reply, id, via)
	}
	return nil
}
