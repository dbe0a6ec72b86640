// Package discordsim is a Discord on loopback, for tests, the demo and the load
// benchmark. It speaks the real gateway and REST protocols, refuses what Discord
// refuses with Discord's codes, and keeps each refusal as a Violation.
//
// A User does an Action in a Place, which starts an Exchange; the exchange
// collects the bot's Reply. Package simtest wraps this for tests.
//
// It shares no type with the bot, so a mistake in one cannot hide in the other.
package discordsim

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"
)

// Options set up a Sim. The zero value is a Discord with one shard and a running clock.
type Options struct {
	// Schema, if set, judges the JSON of every accepted request, when Violations
	// is called. Package simtest supplies Discord's OpenAPI description this way.
	Schema func(route Route, payload []byte) error
	// StillAt stops the clock at this time, so that only Advance moves it and
	// times on boards are exact. Deadlines run in real time even so.
	StillAt time.Time
	// History is how many exchanges, messages and requests are remembered. The default is 50,000.
	History int
	// Light is for load: no schema, no drawing checks, no global rate limit,
	// no file bodies, and a History of 4,096 unless set.
	Light bool
	// RateLimits gives routes their buckets, with Discord's headers, and keeps the global
	// limit on in Light mode. Buckets refill in real time, and by Advance. Without
	// it, a test can play faster than any person.
	RateLimits bool
	// FixedIDs gives the bot, users, channels and roles the same IDs in every run
	// that makes them in the same order, so that a database can outlast the sim.
	FixedIDs bool
	// NoUserInstall leaves user installs switched off in the application's settings.
	NoUserInstall bool
	// Portal holds the rest of those settings, until SetPortal changes them.
	Portal Portal

	// Shards is the number that Discord recommends and requires. The default is 1.
	Shards int
	// MaxConcurrency is how many shards may identify in five seconds. The default is 1.
	MaxConcurrency int
	// Heartbeat is the interval that HELLO asks for. The default is 41.25 s.
	Heartbeat time.Duration
}

// Sim is a running Discord. It is safe for concurrent use.
type Sim struct {
	options Options
	address string
	token   string
	// signature is in every attachment's address, and must come back with it.
	signature string
	bot       User
	server    *http.Server
	closing   chan struct{}
	running   sync.WaitGroup

	mu           sync.Mutex
	closed       bool
	changed      chan struct{} // made when someone waits, closed at the next change
	clock        clock
	portal       Portal
	fixedIDs     int // given so far
	users        map[ID]User
	places       map[ID]*Place
	dms          map[ID]*Place // by user
	guilds       map[ID]*server
	instances    map[string]*instance
	emoji        []ApplicationEmoji
	removedEmoji []ID             // on the portal
	commands     map[ID][]Command // by guild; 0 holds the global ones
	creates      window           // of new commands
	messages     map[ID]*posting
	postings     recent[*posting]
	forgotten    ID // no message up to this one is remembered
	exchanges    map[ID]*Exchange
	started      recent[*Exchange]
	requests     recent[Request]
	violations   []Violation
	unjudged     []acceptedPayload
	traffic      traffic
	gateway      gateway
	oauth        oauth
}

// Start listens on a free loopback port.
func Start(options Options) (*Sim, error) {
	if options.Light {
		options.Schema, options.History = nil, cmp.Or(options.History, 4096)
	}
	options.History = cmp.Or(options.History, 50_000)
	options.Shards = cmp.Or(options.Shards, 1)
	options.MaxConcurrency = cmp.Or(options.MaxConcurrency, 1)
	options.Heartbeat = cmp.Or(options.Heartbeat, 41250*time.Millisecond)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the Discord stand-in: %w", err)
	}
	s := &Sim{
		options: options, address: listener.Addr().String(),
		token:     rand.Text() + ".sim." + rand.Text(),
		signature: rand.Text(),
		closing:   make(chan struct{}),
		clock:     clock{stillAt: options.StillAt},
		users:     map[ID]User{}, places: map[ID]*Place{}, dms: map[ID]*Place{}, guilds: map[ID]*server{},
		commands: map[ID][]Command{}, messages: map[ID]*posting{}, exchanges: map[ID]*Exchange{},
		instances: map[string]*instance{},
		gateway:   newGateway(), oauth: newOAuth(),
	}
	s.bot = User{ID: s.lastingID(), Name: "Minesweeper", Bot: true}
	s.users[s.bot.ID] = s.bot
	s.SetPortal(options.Portal)
	s.server = &http.Server{Handler: s.handler(), ReadHeaderTimeout: time.Minute}
	s.running.Go(func() { _ = s.server.Serve(listener) }) // It returns only when closed.
	return s, nil
}

// APIURL stands in for https://discord.com/api.
func (s *Sim) APIURL() string { return "http://" + s.address + "/api" }

// Token is the one bot token that the sim accepts.
func (s *Sim) Token() string { return s.token }

// Bot is the bot's account. Its ID is also the application's.
func (s *Sim) Bot() User { return s.bot }

// Close hangs up on the bot and waits for the sim's goroutines. Interactions
// that still lack an answer become violations.
func (s *Sim) Close() {
	s.mu.Lock()
	if !s.closed {
		s.closed = true
		close(s.closing)
		for _, exchange := range s.started.all() {
			exchange.giveUp()
		}
		for link := range s.gateway.links {
			link.drop()
		}
	}
	s.mu.Unlock()
	_ = s.server.Close() // Nothing is left to do about a listener that will not close.
	s.running.Wait()
}

// enter counts a handler in, so that Close waits for it. It is false once closed.
func (s *Sim) enter() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed {
		s.running.Add(1)
	}
	return !s.closed
}

// Changed gives a channel that closes at the next request, message or gateway change.
func (s *Sim) Changed() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.changed == nil {
		s.changed = make(chan struct{})
	}
	return s.changed
}

func (s *Sim) notify() {
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}

// Until waits for a condition on the sim, trying it again after each change.
// It is the way to wait for what the bot does after its answer.
func (s *Sim) Until(ctx context.Context, condition func() bool) error {
	for {
		changed := s.Changed()
		if condition() {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// Settle waits until no request is in flight and nothing has happened for the
// quiet time. It suits showing that the bot does nothing more; otherwise use Until.
func (s *Sim) Settle(ctx context.Context, quiet time.Duration) error {
	for {
		select {
		case <-s.Changed():
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(quiet):
			if s.traffic.inFlight.Load() == 0 {
				return nil
			}
		}
	}
}

// Ready reports whether every shard is connected and commands are registered.
func (s *Sim) Ready() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.commands) > 0 && s.gateway.shardCount > 0 && s.gateway.connected() == s.gateway.shardCount
}
