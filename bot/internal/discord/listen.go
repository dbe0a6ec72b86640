package discord

import (
	"context"
	"encoding/json"
	"errors"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Handlers receive what users do. Each shard calls them in the gateway's order
// and reads nothing more until they return, so they must hand slow work on.
// Different shards call them at the same time.
type Handlers struct {
	Interaction func(*Interaction)
	// Message receives what people type in the bot's DM.
	Message func(*DirectMessage)
}

// Listen holds as many gateway connections as Discord recommends, and mends
// them when they break. It returns nil once ctx ends, or an error when Discord
// refuses the bot for good. No handler is running or called after that.
func (c *Client) Listen(ctx context.Context, handlers Handlers) error {
	err := c.listen(ctx, handlers)
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return nil
	}
	return err
}

func (c *Client) listen(ctx context.Context, handlers Handlers) error {
	gate, err := c.newIdentifyGate(ctx)
	if err != nil {
		return err
	}
	down := new(atomic.Int64)
	down.Store(int64(gate.shards))
	c.shardsDown.Store(down)
	defer c.hangUpIfIdle()
	defer c.shardsDown.Store(nil)

	group, ctx := errgroup.WithContext(ctx)
	for id := range gate.shards {
		s := &shard{client: c, id: id, gate: gate, handlers: handlers, down: down, log: c.log.With("shard", id)}
		group.Go(func() error { return s.run(ctx) })
	}
	return group.Wait()
}

// Healthy reports whether Listen is running with every shard connected.
func (c *Client) Healthy() bool {
	down := c.shardsDown.Load()
	return down != nil && down.Load() == 0
}

// hangUpIfIdle closes the kept connections unless Listen is running.
func (c *Client) hangUpIfIdle() {
	if c.shardsDown.Load() == nil {
		c.transport.CloseIdleConnections()
	}
}

// deliver passes an event to its handler. Neither a strange event nor a panic
// costs the connection.
func (s *shard) deliver(event string, data []byte) {
	var secret string
	defer func() {
		if cause := recover(); cause != nil {
			s.log.Error("a handler panicked", "event", event, "panic", describe(cause, s.client.token, secret), "stack", string(debug.Stack()))
		}
	}()
	var err error
	switch {
	case event == "INTERACTION_CREATE" && s.handlers.Interaction != nil:
		var i Interaction
		err = json.Unmarshal(data, &i)
		secret = i.Secret
		// One that can be answered deserves an answer, even with a field missing.
		if i.ID != 0 && i.Secret != "" {
			s.client.clock.learnFromEvent(i.ID)
			s.handlers.Interaction(&i)
		}
	case event == "MESSAGE_CREATE" && s.handlers.Message != nil:
		var m DirectMessage
		if err = json.Unmarshal(data, &m); err == nil && m.GuildID == 0 && m.typedByAPerson() {
			s.client.clock.learnFromEvent(m.ID)
			s.handlers.Message(&m)
		}
	}
	if err != nil {
		s.log.Warn("could not read all of an event", "event", event, "error", describe(err, secret))
	}
}
