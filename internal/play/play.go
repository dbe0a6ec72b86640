package play

import (
	"cmp"
	"context"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// Config holds what tests and the demo replace. Its zero value is right for real play.
type Config struct {
	Log *slog.Logger
	// Random gives a fresh source of chance for each use.
	Random func() *rand.Rand
	// Patience bounds the search for a custom board, and the work on a review. The default is a second.
	Patience time.Duration
	// HostTime reads the machine's own clock.
	HostTime func() time.Time
}

// Service plays the games in one store. It is safe for concurrent use.
type Service struct {
	store  *storage.Store
	log    *slog.Logger
	dealer *dealer
	clock  clock
	uptime uptime

	// gameLocks is held while a game changes, and playerLocks while a player's one attempt is made.
	gameLocks, playerLocks keyedLocks
	lastSaved              lastSaved
	watchers               watchers

	// studies bounds the reviews that are being worked out, and studyLocks lets each player queue for one at a time.
	studies    chan struct{}
	studyLocks keyedLocks
	// reading is full while a picture is read.
	reading chan struct{}

	timers     sync.WaitGroup
	stopTimers context.CancelFunc
}

// New starts a service. Its timers do nothing until it is given a clock: see TrustClock.
func New(store *storage.Store, config Config) *Service {
	s := &Service{store: store, log: cmp.Or(config.Log, slog.Default()), dealer: newDealer(config)}
	s.studies = make(chan struct{}, cap(s.dealer.custom))
	s.reading = make(chan struct{}, 1)
	s.clock.host = time.Now
	if config.HostTime != nil {
		s.clock.host = config.HostTime
	}
	ctx, stop := context.WithCancel(context.Background())
	s.stopTimers = stop
	finishes := s.NewFeed(func(c Change) bool { return c.Race != 0 && c.Game.Over() })
	s.timers.Go(func() { finishes.Each(ctx, func(c Change) { s.settleAndTell(c.Race, c.By.At) }) })
	s.timers.Go(func() { s.endDueRaces(ctx) })
	s.timers.Go(func() { s.keepUptime(ctx) })
	s.timers.Go(func() { s.keepHouse(ctx) })
	return s
}

// Close stops the timers. Call it after the front ends have stopped, and before the store is closed.
func (s *Service) Close() {
	s.stopTimers()
	s.timers.Wait()
}

// Request says who asks, where and when.
type Request struct {
	Player match.Player
	// An empty Name or Locale leaves the one that is stored.
	Name, Locale string
	// ID makes a second delivery of the request harmless, and becomes the ID of
	// any game that it starts. Later requests have higher IDs: see NewID.
	ID uint64
	At time.Time
	// Guild is zero outside a server.
	Guild, Channel uint64
	Input          match.Input
	// Pressed marks the use of a control, whose answer changes the board where it stands.
	Pressed bool
	// OwnDM marks the player's DM with the bot, FromPrivate a press on a message
	// that only they see, and CannotPost a channel that is closed to the bot.
	OwnDM, FromPrivate, CannotPost bool
	// GiveUp is the game that the player picked when the request met *TooManyGames.
	GiveUp uint64
}

func (r Request) actor() storage.Actor {
	by := storage.Actor{Player: r.Player, Name: r.Name, Locale: r.Locale, Request: r.ID, Posts: !r.Pressed, GiveUp: r.GiveUp}
	// The tap board is in no channel, so it does not change which game typed moves mean.
	if r.Input == match.Chat {
		by.Channel = r.Channel
	}
	return by
}

// Another gives the request a new ID, so that a second change made for it is not taken for a repeat.
func (r Request) Another() Request {
	r.ID = NewID(r.At)
	return r
}

// NewID gives an ID for a request that brings none. It sorts by time among Discord's snowflakes.
func NewID(at time.Time) uint64 {
	return uint64(at.UnixMilli()-epochMillis)<<randomBits | rand.Uint64N(1<<randomBits)
}

const epochMillis, randomBits = 1_420_070_400_000, 22

func timeOfID(id uint64) time.Time { return time.UnixMilli(int64(id>>randomBits) + epochMillis) }
