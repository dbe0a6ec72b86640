package discord

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

// patience bounds every wait. Only a failing test uses it up.
const patience = 30 * time.Second

// TestMain fails if any test has left a goroutine behind.
func TestMain(m *testing.M) {
	status := m.Run()
	// discordgo sleeps for a second after each session.
	leak := goleak.Find()
	for start := time.Now(); leak != nil && status == 0; leak = goleak.Find() {
		if time.Since(start) > patience {
			fmt.Println(leak)
			status = 1
		}
	}
	os.Exit(status)
}

// journal is a client's log.
type journal struct{ testkit.Log }

type logLine struct {
	Msg     string        `json:"msg"`
	Error   string        `json:"error"`
	RetryIn time.Duration `json:"retry_in"`
}

// saying gives the lines whose message starts this way.
func (j *journal) saying(start string) (lines []logLine) {
	for text := range strings.Lines(j.String()) {
		var line logLine
		if json.Unmarshal([]byte(text), &line) == nil && strings.HasPrefix(line.Msg, start) {
			lines = append(lines, line)
		}
	}
	return lines
}

// probe is a client with short pauses, whose log and errors must hold no token.
// Its time-outs stay long, so that a busy machine cannot set one off.
type probe struct {
	*Client
	t       *testing.T
	journal journal
	secrets []string
}

func newProbe(t *testing.T, token, apiURL string) *probe {
	t.Helper()
	p := &probe{t: t, secrets: []string{token}}
	var err error
	if p.Client, err = NewClient(token, apiURL, slog.New(slog.NewJSONHandler(&p.journal, &slog.HandlerOptions{Level: slog.LevelDebug}))); err != nil {
		t.Fatal(err)
	}
	p.timing.callbackTry, p.timing.requestTry = patience, patience
	p.timing.firstRetry, p.timing.identifyGap = time.Millisecond, time.Millisecond
	p.timing.firstReconnect, p.timing.lastReconnect = time.Millisecond, 20*time.Millisecond
	t.Cleanup(func() {
		p.wantNoSecret(p.journal.String())
		if t.Failed() {
			t.Log(p.journal.String())
		}
	})
	return p
}

func (p *probe) wantNoSecret(text string) {
	p.t.Helper()
	if slices.ContainsFunc(p.secrets, func(secret string) bool { return strings.Contains(text, secret) }) {
		p.t.Errorf("a token shows in %q", text)
	}
}

func (p *probe) wantError(err error, want string) {
	p.t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
		p.t.Fatalf("got error %v, want one line with %q", err, want)
	}
	p.wantNoSecret(err.Error())
}

func (p *probe) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *probe) until(what string, condition func() bool) {
	p.t.Helper()
	for start := time.Now(); !condition(); time.Sleep(time.Millisecond) {
		if time.Since(start) > patience {
			p.t.Fatalf("waited in vain until %s", what)
		}
	}
}

// listener is a call of Listen.
type listener struct {
	t      *testing.T
	cancel func()
	result chan error
}

// start listens until the test ends.
func (p *probe) start(handlers Handlers) listener {
	ctx, cancel := context.WithCancel(context.Background())
	l := listener{p.t, cancel, make(chan error, 1)}
	go func() {
		l.result <- p.Listen(ctx, handlers)
		close(l.result)
	}()
	p.t.Cleanup(l.stop)
	return l
}

func (l listener) stop() {
	l.t.Helper()
	l.cancel()
	if err := receive(l.t, l.result); err != nil {
		l.t.Errorf("Listen ended with %v", err)
	}
}

func receive[T any](t *testing.T, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(patience):
		t.Fatalf("waited in vain for a %T", value)
	}
	return value
}

// rig is a probe on the stand-in, with one command and one player.
type rig struct {
	*probe
	sim          *simtest.Discord
	alice        simtest.Client
	interactions chan *Interaction
	messages     chan *DirectMessage
}

var testCommands = []Command{{Name: "open", Description: "Open cells", Parameters: []Parameter{
	{Type: StringParameter, Name: "cells", Description: "Which"},
	{Type: IntegerParameter, Name: "mines", Description: "How many", MinValue: 1},
}}}

func newRig(t *testing.T, options discordsim.Options) *rig {
	t.Helper()
	sim := simtest.New(t, options)
	return &rig{
		probe: newProbe(t, sim.Token(), sim.APIURL()), sim: sim, alice: sim.Client(sim.NewUser("Alice"), sim.NewServer()),
		interactions: make(chan *Interaction, 100), messages: make(chan *DirectMessage, 100),
	}
}

func connectedRig(t *testing.T) *rig {
	t.Helper()
	r := newRig(t, discordsim.Options{})
	r.connect()
	return r
}

func (r *rig) register(guild ID) error {
	app, err := r.Application(r.t.Context())
	if err != nil {
		return err
	}
	return r.RegisterCommands(r.t.Context(), app, guild, testCommands)
}

// begin is connect without the wait.
func (r *rig) begin() listener {
	r.t.Helper()
	r.must(r.register(0))
	return r.start(Handlers{
		Interaction: func(i *Interaction) { r.interactions <- i },
		Message:     func(m *DirectMessage) { r.messages <- m },
	})
}

func (r *rig) connect() listener {
	r.t.Helper()
	l := r.begin()
	r.until("it is healthy", r.Healthy)
	return l
}

func (r *rig) next() *Interaction {
	r.t.Helper()
	i := receive(r.t, r.interactions)
	r.secrets = append(r.secrets, i.Secret)
	return i
}

// command has a player run the command, and leaves it unanswered.
func (r *rig) command(player simtest.Client) (simtest.Pending, *Interaction) {
	r.t.Helper()
	pending := player.Start(discordsim.Slash("/open a1"))
	i := r.next()
	if i.ID != ID(pending.ID) {
		r.t.Fatalf("got interaction %v, want %v", i.ID, pending.ID)
	}
	return pending, i
}

// answered is command, and an answer that must reach the player.
func (r *rig) answered(player simtest.Client) (discordsim.Message, Token) {
	r.t.Helper()
	pending, i := r.command(player)
	_, err := r.Answer(r.t.Context(), i, saying("first"))
	r.must(err)
	message := pending.Wait().Message
	if message.Content != "first" {
		r.t.Fatalf("the player sees %v", message)
	}
	return message, i.Token()
}

func saying(text string) Response {
	return Response{Callback: NewMessage, Message: Message{Content: text}}
}

// arrivals gives the times of the requests on a route, once n have finished.
func (r *rig) arrivals(route discordsim.Route, n int) (times []time.Time) {
	r.t.Helper()
	r.until(fmt.Sprintf("%d requests came to %s", n, route), func() bool {
		times = nil
		for _, request := range r.sim.Requests() {
			if request.Route == route {
				times = append(times, request.At)
			}
		}
		return len(times) >= n
	})
	if len(times) != n {
		r.t.Errorf("%d requests came to %s, want %d", len(times), route, n)
	}
	return times
}

func (r *rig) wantSeen(want ...string) {
	r.t.Helper()
	var got []string
	for _, message := range r.alice.Messages() {
		got = append(got, message.Content)
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("the channel shows %q, want %q", got, want)
	}
}
