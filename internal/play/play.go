// Package play is the game service. It locks, loads, deals, plays and saves, and
// tells those who watch. It knows nothing of Discord or of drawing: a front end
// says who asks, and gets a Snapshot, which cannot hold a hidden mine.
//
// Start reading at Service.change, which every change to a game goes through.
package play

import (
	"cmp"
	"log/slog"
	"math/rand/v2"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// Config holds what tests and the demo replace. Its zero value is right for real play.
type Config struct {
	Log *slog.Logger
	// Random gives a fresh source of chance for each use.
	Random func() *rand.Rand
	// Patience bounds the search for a guess-free board. The default is a second.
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

	// gameLocks is held while a game changes, and playerLocks while a player's one attempt is made.
	gameLocks, playerLocks keyedLocks
	lastSaved              lastSaved
	watchers               watchers
}

// New prepares a service. It starts nothing: see Run.
func New(store *storage.Store, config Config) *Service {
	s := &Service{store: store, log: cmp.Or(config.Log, slog.Default()), dealer: newDealer(config)}
	if s.clock.host = config.HostTime; s.clock.host == nil {
		s.clock.host = time.Now
	}
	return s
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
	// Guild is zero outside a server. A zero Channel leaves the player's current games as they are.
	Guild, Channel uint64
	Input          match.Input
}

func (r Request) actor() storage.Actor {
	return storage.Actor{Player: r.Player, Name: r.Name, Locale: r.Locale, Channel: r.Channel}
}

// Another gives the request a new ID, so that a second change made for it is not taken for a repeat.
func (r Request) Another() Request {
	r.ID = NewID(r.At)
	return r
}

// NewID gives an ID for a request that brings none. It sorts by time among Discord's snowflakes.
func NewID(at time.Time) uint64 {
	const epochMillis, randomBits = 1_420_070_400_000, 22
	return uint64(at.UnixMilli()-epochMillis)<<randomBits | rand.Uint64N(1<<randomBits)
}
