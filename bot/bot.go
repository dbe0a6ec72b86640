// Package bot plays Minesweeper on Discord. Each command, press, form or DM is
// one turn: it is parsed, handed to the game service, and answered with a drawing.
package bot

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/minesweeper/minesweeper/render"

	"github.com/minesweeper/minesweeper/bot/internal/delivery"
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/support/recent"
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
	// TapBoard is nil where the host serves no page.
	TapBoard tapBoard
	// BeforePlay is called once Discord has accepted the bot, and before any turn.
	BeforePlay func()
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
	games *play.Service
	// store is for what the bot keeps of its own: its commands and its messages. Games go through games.
	store   *storage.Store
	client  *discord.Client
	courier *delivery.Courier
	config  Config
	// app is read at the start, before any turn.
	app discord.Application
	log *slog.Logger
	// art is our emoji, once they are all uploaded.
	art        atomic.Pointer[render.EmojiSet]
	uploadsArt bool
	artTiming  artTiming
	// artRefused is full from when Discord refuses one of them until they are looked over.
	artRefused chan struct{}

	// turns and busyReplies bound the turns in hand and the "busy" replies beyond them.
	turns, busyReplies *quota
	// replays bounds the animations being drawn or waiting to be.
	replays *quota
	// pictures bounds those being downloaded or read, and so the memory that their files take.
	pictures *quota
	// animating is full while one is drawn.
	animating               chan struct{}
	inHand                  sync.WaitGroup
	deferAfter, longestWork time.Duration
	// followEvery is the least time between edits of a board that nobody has pressed.
	followEvery time.Duration
	// now is Discord's time, for what no request dates. A turn's time is its snowflake's.
	now func() (time.Time, bool)

	// postsInHand counts the servers whose daily post or cup is being sent.
	postsInHand atomic.Int64

	seen       recent.Map[discord.ID, struct{}]
	doubleTaps doubleTaps
	unplayed   recent.Map[match.Player, unplayed]
	needRoom   recent.Map[match.Player, needsRoom]
}

const (
	mostTurns     = 512
	mostTurnsEach = 32
	mostReplays   = 8
	mostPictures  = 8
)

// New prepares a bot. It makes no request.
func New(games *play.Service, store *storage.Store, config Config) (*Bot, error) {
	log := cmp.Or(config.Log, slog.Default())
	client, err := discord.NewClient(config.Token, config.APIURL, log)
	if err != nil {
		return nil, err
	}
	b := &Bot{
		store: store, client: client, config: config, log: log, games: games,
		courier: delivery.New(client, store, log),
		turns:   newQuota(mostTurns, mostTurnsEach), busyReplies: newQuota(4*mostTurns, 4*mostTurnsEach),
		replays: newQuota(mostReplays, 1), animating: make(chan struct{}, 1), pictures: newQuota(mostPictures, 1),
		// A deferral has two of Discord's three seconds to get there.
		deferAfter: time.Second, longestWork: longestWork, followEvery: 2 * time.Second, now: client.Now, uploadsArt: true,
		artTiming: artTiming{least: 5 * time.Second, most: time.Hour}, artRefused: make(chan struct{}, 1),
	}
	if config.TapBoard != nil {
		b.now = client.ExactNow // taps carry no time of their own
	}
	b.courier.OnUnknownEmoji = b.dropArt
	return b, nil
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
	if b.config.BeforePlay != nil {
		b.config.BeforePlay()
	}
	ctx, stop := context.WithCancel(ctx)
	defer b.courier.Close()
	defer b.inHand.Wait()
	defer stop()
	// Each feed opens before the first turn, so that it misses nothing.
	changes := b.games.NewFeed(madeElsewhere)
	races := b.games.NewFeed(func(c play.Change) bool { return c.Race != 0 })
	results := b.games.NewFeed(func(c play.Change) bool { return c.Game.OwesResult })
	b.games.TrustClock(b.now, b.Healthy)
	if b.config.TapBoard != nil {
		b.inHand.Go(func() {
			b.client.SetClock(ctx)
			b.games.Tick()
		})
	}
	b.inHand.Go(func() { races.Each(ctx, func(c play.Change) { b.followRace(c.Race) }) })
	b.inHand.Go(func() { changes.Each(ctx, b.followChange) })
	b.inHand.Go(func() { b.postResultLines(discord.Background(ctx), results) })
	for _, f := range features {
		if f.run != nil {
			b.inHand.Go(func() { f.run(b, ctx) })
		}
	}
	return b.client.Listen(ctx, discord.Handlers{
		Interaction: func(i *discord.Interaction) { b.receive(ctx, b.fromInteraction(i)) },
		Message:     func(m *discord.DirectMessage) { b.receive(ctx, b.fromDirectMessage(m)) },
	})
}

// Healthy reports whether every shard is connected.
func (b *Bot) Healthy() bool { return b.client.Healthy() }
