package discordsim

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	answerDeadline = 3 * time.Second
	tokenLife      = 15 * time.Minute
	// updatePatience is how long Wait expects more after a deferred update,
	// which is also the way to say that nothing changes.
	updatePatience = 2 * time.Second
)

// ErrNoAnswer is an action that the bot did not answer within three seconds.
var ErrNoAnswer = errors.New("the application did not respond")

// Callback is the kind of an interaction's first response.
type Callback int

// The callbacks that a command, a control or a form can get.
const (
	NewMessage     Callback = 4
	DeferredNew    Callback = 5
	DeferredUpdate Callback = 6
	UpdateMessage  Callback = 7
	OpenForm       Callback = 9
	LaunchActivity Callback = 12
)

// Reply is what the bot has done about an action so far.
type Reply struct {
	// Callback is zero for DM text, and before an answer.
	Callback Callback
	// Rejected is a callback that was refused and still counted. Only follow-ups can come after it.
	Rejected bool
	// Message is the one that the answer made or updated, as it is now.
	Message Message
	// Updated is that message as an UpdateMessage callback left it, whatever has edited it since.
	Updated Message
	// FollowUps are the further messages, as they are now, less any deleted.
	FollowUps []Message
	Form      Form
	// Activity is the frame that was opened for the user, if any.
	Activity Activity
	// Requests counts those made with the interaction's token, or the posts that answered DM text.
	Requests int
	// Took is the real time until the first answer.
	Took time.Duration
}

// Last gives the newest follow-up, or else the message.
func (r Reply) Last() Message {
	if n := len(r.FollowUps); n > 0 {
		return r.FollowUps[n-1]
	}
	return r.Message
}

// Exchange is one action and the bot's answer to it.
type Exchange struct {
	// ID is the interaction's, or for DM text the message's.
	ID ID

	sim    *Sim
	user   User
	place  *Place
	kind   interactionType // zero for DM text
	title  string          // the command's name or the custom ID
	token  string
	source *posting // holds the control that was used
	target ID       // the message that a message command was used on
	// uploads came with the interaction. unplaced are the user's files that nothing has taken yet.
	uploads, unplaced []File
	event             []byte // kept for Redeliver
	sent              time.Time
	created           time.Time // by the sim's running clock

	// The rest is guarded by sim.mu.
	callback    Callback
	original    *posting
	updated     Message
	followUps   []*posting
	form        Form
	activity    Activity
	requests    int
	took        time.Duration
	rejected    bool // its callback was refused, yet counted
	expired     bool // by ExpireTokens
	excused     bool // a fault stood in the bot's way
	redelivered bool
	reported    bool
	answered    latch
	finished    latch
}

// latch is a channel that may be closed more than once, under sim.mu.
type latch chan struct{}

func (l latch) isOpen() bool {
	select {
	case <-l:
		return true
	default:
		return false
	}
}

func (l latch) open() {
	if !l.isOpen() {
		close(l)
	}
}

// Reply gives the state of the exchange without waiting.
func (e *Exchange) Reply() Reply {
	e.sim.mu.Lock()
	defer e.sim.mu.Unlock()
	reply := Reply{Callback: e.callback, Rejected: e.rejected, Updated: e.updated, Form: e.form, Activity: e.activity, Requests: e.requests, Took: e.took}
	if e.original != nil {
		reply.Message = e.original.current
	}
	for _, p := range e.followUps {
		if !p.deleted {
			reply.FollowUps = append(reply.FollowUps, p.current)
		}
	}
	return reply
}

// First waits for the first response, even if it only defers.
func (e *Exchange) First(ctx context.Context) (Reply, error) {
	deadline := time.NewTimer(answerDeadline - time.Since(e.sent))
	defer deadline.Stop()
	select {
	case <-e.answered:
	case <-ctx.Done():
		return Reply{}, context.Cause(ctx)
	case <-deadline.C:
		if e.Reply().Took == 0 {
			return Reply{}, ErrNoAnswer
		}
	}
	return e.Reply(), nil
}

// Wait waits for the answer that the user is meant to see: the first response
// or, after a deferral, the edit or follow-up that completes it. A deferred
// update that nothing follows counts as complete after two seconds.
func (e *Exchange) Wait(ctx context.Context) (Reply, error) {
	reply, err := e.First(ctx)
	if err != nil || !reply.Rejected && reply.Callback != DeferredNew && reply.Callback != DeferredUpdate {
		return reply, err
	}
	var patience <-chan time.Time
	if reply.Callback == DeferredUpdate {
		patience = time.After(updatePatience)
	}
	select {
	case <-e.finished:
	case <-patience:
	case <-ctx.Done():
		return reply, fmt.Errorf("the bot deferred and never finished: %w", context.Cause(ctx))
	}
	return e.Reply(), nil
}

// Redeliver sends the same event again. A second callback gets error 40060,
// which is not a violation. Light mode keeps no events to send.
func (e *Exchange) Redeliver() error {
	e.sim.mu.Lock()
	defer e.sim.mu.Unlock()
	if e.event == nil {
		return errors.New("the event was not kept")
	}
	e.redelivered = true
	return e.deliver(e.event)
}

func (e *Exchange) deliver(event []byte) error {
	name, intent := "INTERACTION_CREATE", 0
	if e.kind == 0 {
		name, intent = "MESSAGE_CREATE", intentDirectMessages
	} else if e.sim.portal.EndpointURL != "" {
		e.excused = true
		return nil
	}
	if !e.sim.gateway.dispatch(e.place.GuildID, intent, name, event) {
		return ErrOffline
	}
	return nil
}

func (e *Exchange) acknowledged() bool { return e.callback != 0 || e.rejected }

func (e *Exchange) age() time.Duration { return e.sim.clock.running().Sub(e.created) }

func (e *Exchange) noteAnswer() { e.took = max(time.Since(e.sent), 1) }

func (e *Exchange) finish() { e.finished.open() }

func (e *Exchange) thinking() bool {
	return e.callback == DeferredNew && e.original.current.Loading && !e.original.deleted
}

func (e *Exchange) overdue() bool {
	return e.callback == 0 && e.age() > answerDeadline || e.thinking() && e.age() > tokenLife
}

// giveUp records the violation if the user is still left waiting.
func (e *Exchange) giveUp() {
	if e.kind == 0 || e.excused || e.reported {
		return
	}
	switch {
	case e.callback == 0:
		e.sim.violate(Unanswered, "interaction "+e.title, "got no callback within 3 s")
	case e.thinking():
		e.sim.violate(Unanswered, "interaction "+e.title, "was deferred and never finished")
	default:
		return
	}
	e.reported = true
}
