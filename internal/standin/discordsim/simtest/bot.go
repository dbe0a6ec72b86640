package simtest

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Bot is a bot that a test can stop and start against the same Discord.
type Bot struct {
	d    *Discord
	run  func(context.Context) error
	stop func() error // nil while stopped
}

// RunBot calls run in a goroutine, and waits until the bot is ready. Each call of
// run is one life of the bot, and must return when its context ends. The bot is
// stopped when the test ends, so make its t.TempDir first.
func (d *Discord) RunBot(run func(context.Context) error) *Bot {
	d.t.Helper()
	b := &Bot{d: d, run: run}
	d.t.Cleanup(b.Stop)
	b.Start()
	return b
}

// Start runs a stopped bot, and waits until it is ready.
func (b *Bot) Start() {
	b.d.t.Helper()
	if b.stop != nil {
		b.d.t.Fatal("the bot is already running")
	}
	life, end := context.WithCancel(context.Background())
	alive, died := context.WithCancelCause(context.Background())
	result := make(chan error, 1)
	go func() {
		err := b.run(life)
		result <- err
		died(errors.Join(errors.New("the bot returned"), err))
	}()
	b.stop = func() error {
		end()
		select {
		case err := <-result:
			return err
		case <-time.After(patience):
			return fmt.Errorf("still running after %v", patience)
		}
	}
	ctx, cancel := context.WithTimeout(alive, patience)
	defer cancel()
	if err := b.d.Sim.Until(ctx, b.d.Ready); err != nil {
		b.d.t.Fatalf("the bot never became ready: %v", err)
	}
}

// Stop ends the bot, if it runs, and waits until it has left the gateway.
func (b *Bot) Stop() {
	b.d.t.Helper()
	if b.stop == nil {
		return
	}
	err := b.stop()
	b.stop = nil
	if err != nil && !errors.Is(err, context.Canceled) {
		b.d.t.Errorf("stop the bot: %v", err)
	}
	b.d.Until("the bot has left the gateway", func() bool { return b.d.Gateway().Connected == 0 })
}

// Restart is Stop, then Start.
func (b *Bot) Restart() {
	b.d.t.Helper()
	b.Stop()
	b.Start()
}
