package delivery

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
)

const game = 7

// world is a courier on the stand-in. The test plays the part of the handlers.
type world struct {
	*simtest.Discord
	t          *testing.T
	client     *discord.Client
	courier    *Courier
	store      memoryStore
	received   chan *discord.Interaction
	alice, bob simtest.Client
}

func newWorld(t *testing.T) *world {
	t.Helper()
	t.Parallel()
	w := &world{t: t, received: make(chan *discord.Interaction, 1)}
	w.Discord = simtest.New(t, discordsim.Options{StillAt: time.Date(2026, time.March, 4, 12, 0, 0, 0, time.UTC)})
	var err error
	if w.client, err = discord.NewClient(w.Token(), w.APIURL(), slog.New(slog.DiscardHandler)); err != nil {
		t.Fatal(err)
	}
	w.RunBot(func(ctx context.Context) error {
		app, err := w.client.Application(ctx)
		if err == nil {
			err = w.client.RegisterCommands(ctx, app, 0, []discord.Command{{Name: "show", Description: "Show a board"}})
		}
		if err != nil {
			return err
		}
		return w.client.Listen(ctx, discord.Handlers{
			Interaction: func(i *discord.Interaction) { w.received <- i }, Message: func(*discord.DirectMessage) {},
		})
	})
	w.restart()
	server := w.NewServer()
	w.alice, w.bob = w.Client(w.NewUser("Alice"), server), w.Client(w.NewUser("Bob"), server)
	return w
}

// restart loses all that the courier had in memory.
func (w *world) restart() {
	w.courier = New(w.client, &w.store, slog.New(slog.DiscardHandler))
	w.t.Cleanup(w.courier.Close)
}

func (w *world) ask(by simtest.Client, action discordsim.Action) *Answer {
	w.Advance(time.Second)
	by.Start(action)
	return w.courier.Answer(<-w.received)
}

func (w *world) command(by simtest.Client) *Answer { return w.ask(by, discordsim.Slash("/show")) }

func (w *world) press(by simtest.Client, m discordsim.Message) *Answer {
	return w.ask(by, discordsim.Click(m, "Press"))
}

func (w *world) send(a *Answer, reply Reply) {
	w.t.Helper()
	if outcome, err := a.Send(w.t.Context(), reply); outcome != Delivered || err != nil {
		w.t.Errorf("the outcome is %d: %v", outcome, err)
	}
}

// post answers a command, and gives the newest message.
func (w *world) post(by simtest.Client, reply Reply) discordsim.Message {
	w.t.Helper()
	w.send(w.command(by), reply)
	return by.Last()
}

func (w *world) sees(by simtest.Client, want ...string) {
	w.t.Helper()
	var got []string
	for _, m := range by.Messages() {
		got = append(got, m.Text())
	}
	if !slices.Equal(got, want) {
		w.t.Errorf("%s sees %q, want %q", by.Name, got, want)
	}
}

func withControls(text string) discord.Message {
	return discord.Message{Content: text, Components: []discord.Component{
		discord.Row(discord.Button("press", discord.Grey, "", "Press")),
		discord.Row(discord.Menu("menu", "Menu", 1, []discord.MenuOption{{Label: "A", Value: "a"}})),
	}}
}

func board(revision uint64) Reply {
	return Reply{Message: withControls("board " + strconv.FormatUint(revision, 10)), InPlace: true, Game: game, Revision: revision}
}

func private(reply Reply) Reply {
	reply.Message.Private = true
	return reply
}

func panel(revision uint64) Reply {
	reply := board(revision)
	reply.Message.Content, reply.Panel = "panel "+strconv.FormatUint(revision, 10), true
	return reply
}

// following draws whatever revision stands when it is asked.
func following(revision *atomic.Uint64) Follow {
	return Follow{Game: game, Revision: revision.Load(), Draw: func(c Copy) (*Drawing, error) {
		reply := board(revision.Load())
		if c.Panel {
			reply = panel(reply.Revision)
		}
		return &Drawing{reply.Message, reply.Revision}, nil
	}}
}

// follow makes one round of edits, and waits for it.
func (w *world) follow(revision uint64, stored Copy) {
	var current atomic.Uint64
	current.Store(revision)
	f := following(&current)
	f.Stored = stored
	w.courier.Follow(f)
	w.courier.followers.Wait()
}

type memoryStore struct {
	mu     sync.Mutex
	boards map[uint64]uint64 // by channel
}

func (s *memoryStore) Boards(uint64) (map[uint64]uint64, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.boards), nil
}

func (s *memoryStore) ReplaceBoard(_, channel, message uint64) (uint64, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.boards == nil {
		s.boards = map[uint64]uint64{}
	}
	stored := s.boards[channel]
	s.boards[channel] = max(stored, message)
	return min(stored, message), nil
}

func channelOf(c simtest.Client) discord.ID { return discord.ID(c.Place.ID) }

func (s *memoryStore) DropBoard(_, channel uint64) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.boards, channel)
	return nil
}
