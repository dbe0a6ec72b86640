// Package bot plays Minesweeper on Discord. Each command, press, form or DM is
// one turn: route, load, play, save, reply.
package bot

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"runtime"
	"sync"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/delivery"
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/recent"
	"github.com/minesweeper/minesweeper/storage"
)

// Config is what a host supplies. Only Token is required.
type Config struct {
	Token string
	// APIURL stands in for https://discord.com/api.
	APIURL string
	// GuildID registers the commands in one server alone, for development.
	GuildID uint64
	Log     *slog.Logger
	// Observe is told of each turn as it ends, from any goroutine.
	Observe func(Turn)
}

// Turn reports on one answered command, press, form or DM.
type Turn struct {
	// Route is the command or control, from a small fixed set.
	Route string
	// Outcome is "ok", "refused" (a player's mistake), "busy", "failed" (a fault
	// of ours) or "undelivered" (Discord did not take the reply).
	Outcome string
	Took    time.Duration
}

// Bot is one connection to Discord over one store.
type Bot struct {
	store   *storage.Store
	client  *discord.Client
	courier *delivery.Courier
	config  Config
	// app is read at the start, before any turn.
	app    discord.Application
	log    *slog.Logger
	dealer *dealer

	// turns and busyReplies bound the turns in hand and the "busy" replies beyond them.
	turns, busyReplies *quota
	// replays bounds the animations being drawn or waiting to be.
	replays *quota
	// animating is full while one is drawn.
	animating               chan struct{}
	inHand                  sync.WaitGroup
	deferAfter, longestWork time.Duration
	// now dates the sweep alone. A turn's time is its snowflake's.
	now func() time.Time

	seen              recent.Map[discord.ID, struct{}]
	locks, dailyLocks keyedLocks
}

const (
	mostTurns     = 512
	mostTurnsEach = 32
	mostReplays   = 8
)

// New prepares a bot. It makes no request.
func New(store *storage.Store, config Config) (*Bot, error) {
	log := cmp.Or(config.Log, slog.Default())
	client, err := discord.NewClient(config.Token, cmp.Or(config.APIURL, "https://discord.com/api"), log)
	if err != nil {
		return nil, err
	}
	return &Bot{
		store: store, client: client, config: config, log: log, dealer: newDealer(max(1, runtime.GOMAXPROCS(0)/2)),
		courier: delivery.New(client, storedBoards{store}, log),
		turns:   newQuota(mostTurns, mostTurnsEach), busyReplies: newQuota(4*mostTurns, 4*mostTurnsEach),
		replays: newQuota(mostReplays, 1), animating: make(chan struct{}, 1),
		// A deferral has two of Discord's three seconds to get there.
		deferAfter: time.Second, longestWork: longestWork, now: time.Now,
	}, nil
}

// storedBoards is the store as the courier reads it, to which a missing board is no error.
type storedBoards struct{ *storage.Store }

func (s storedBoards) Board(game, channel uint64) (uint64, error) {
	message, err := s.Store.Board(game, channel)
	if errors.Is(err, storage.ErrNotFound) {
		return 0, nil
	}
	return message, err
}

// Run registers the commands and serves players until ctx ends, when it
// finishes the turns in hand and returns nil. It returns an error if Discord
// refuses the bot. It leaves the store open.
func (b *Bot) Run(ctx context.Context) error {
	if err := b.register(ctx); err != nil {
		if ctx.Err() != nil {
			return nil //nolint:nilerr // stopping during the start is no failure
		}
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer b.courier.Close()
	defer b.inHand.Wait()
	defer stop()
	b.inHand.Go(func() { b.sweepUntil(ctx) })
	return b.client.Listen(ctx, discord.Handlers{
		Interaction: func(i *discord.Interaction) { b.receive(ctx, b.fromInteraction(i)) },
		Message:     func(m *discord.DirectMessage) { b.receive(ctx, b.fromDirectMessage(m)) },
	})
}

// Healthy reports whether every shard is connected.
func (b *Bot) Healthy() bool { return b.client.Healthy() }

// sweepUntil retires idle games and deletes what nobody can reach, in steps
// small enough that moves are saved between them.
func (b *Bot) sweepUntil(ctx context.Context) {
	for {
		pause := time.Minute
		if more, err := b.store.Sweep(b.now()); err != nil {
			b.log.Error("sweep old games", "error", err)
		} else if more {
			pause = 50 * time.Millisecond
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}
