package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/minesweeper/minesweeper/bot"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
	"github.com/minesweeper/minesweeper/internal/testing/browsertest"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
	"github.com/minesweeper/minesweeper/storage"
)

// patience bounds every wait. Only a failing test uses it up.
const patience = 30 * time.Second

// world is a tap board on loopback, with a real database and a stand-in for Discord.
type world struct {
	t *testing.T
	options
	discord    *simtest.Discord
	alice, bob simtest.Client
	database   string
	// address is the public one, and listening the server's own.
	address, listening string
	relay              *browsertest.Relay
	log                testkit.Log
	seeds              atomic.Uint64

	store  *storage.Store
	games  *play.Service
	server *Server
	stop   func()
	// sockets holds those that the test has opened.
	sockets []*websocket.Conn
}

type options struct {
	// withBot runs the chat front end too, and lets Discord's clock run.
	withBot  bool
	activity bool
	relayed  bool
	// path is that of the public address.
	path   string
	limits func(*limits)
}

// newWorld fails the test for any warning in the log that the test has not taken.
func newWorld(t *testing.T, o options) *world {
	t.Helper()
	simOptions := discordsim.Options{Portal: discordsim.Portal{Activities: o.activity}, Light: !o.withBot}
	if !o.withBot {
		simOptions.StillAt = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)
	}
	w := &world{t: t, options: o, discord: simtest.New(t, simOptions), database: filepath.Join(t.TempDir(), "test.db")}
	channel := w.discord.NewServer()
	w.alice, w.bob = w.discord.Client(w.discord.NewUser("Alice"), channel), w.discord.Client(w.discord.NewUser("Bob"), channel)
	w.start()
	t.Cleanup(func() {
		w.stop()
		if logged := w.log.Take(); logged != "" {
			t.Errorf("the log says:\n%s", logged)
		}
	})
	return w
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// start keeps the address of any earlier start.
func (w *world) start() {
	t := w.t
	t.Helper()
	listener := must(net.Listen("tcp", cmp.Or(w.listening, "127.0.0.1:0")))(t)
	w.listening, w.store = listener.Addr().String(), must(storage.Open(w.database, storage.Options{}))(t)
	if w.relayed && w.relay == nil {
		w.relay = browsertest.NewRelay(t, w.listening)
		w.address = w.relay.Address()
	}
	w.address = cmp.Or(w.address, w.listening)
	log := slog.New(slog.NewTextHandler(&w.log, &slog.HandlerOptions{Level: slog.LevelWarn}))
	w.games = play.New(w.store, play.Config{
		Patience: patience, // or a slow machine would deal another board
		Log:      log, HostTime: w.discord.Now, Random: func() *rand.Rand { return rand.New(rand.NewPCG(1, w.seeds.Add(1))) },
	})
	config := Config{URL: w.url(), Token: w.discord.Token(), APIURL: w.discord.APIURL(), Log: log}
	if w.activity {
		config.ClientSecret = w.discord.ClientSecret()
	}
	w.server = must(New(w.games, config))(t)
	// No limit may depend on how fast the machine is, so no burst is ever restored.
	l, still := &w.server.limits, time.Now()
	l.now, l.helloWithin, l.goodbyeWithin = func() time.Time { return still }, 2*patience, 2*patience
	l.messages.burst = 10_000
	if w.limits != nil {
		w.limits(l)
	}

	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	run := func(serve func(context.Context) error) {
		running.Go(func() {
			if err := serve(ctx); err != nil {
				t.Error(err)
			}
		})
	}
	w.stop = sync.OnceFunc(func() {
		cancel()
		running.Wait()
		w.games.Close()
		if err := w.store.Close(); err != nil {
			t.Error(err)
		}
	})
	run(func(ctx context.Context) error { return w.server.Serve(ctx, listener) })
	if !w.withBot {
		w.games.TrustClock(func() (time.Time, bool) { return w.discord.Now(), true }, func() bool { return true })
		return
	}
	run(must(bot.New(w.games, w.store, bot.Config{Token: config.Token, APIURL: config.APIURL, Log: log, TapBoard: w.server}))(t).Run)
	w.discord.Until("the bot is connected", w.discord.Ready)
}

func (w *world) restart() {
	w.t.Helper()
	for _, conn := range w.sockets {
		conn.Close() // nobody would read its farewell
	}
	w.stop()
	w.start()
}

// eventually waits for something of which no message tells.
func (w *world) eventually(what string, condition func() bool) {
	w.t.Helper()
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.t.Fatalf("waited in vain until %s", what)
		}
	}
}

func (w *world) url() string { return "http://" + w.address + w.path }

// press is a request that a player makes in chat.
func (w *world) press(c simtest.Client) play.Request {
	now := w.discord.Now()
	return play.Request{
		Player: match.Player(c.ID), Name: c.Name, Locale: c.Locale, ID: play.NewID(now), At: now,
		Guild: uint64(c.Place.GuildID), Channel: uint64(c.Place.ID),
	}
}

func (w *world) newGame(c simtest.Client, mode match.Mode, level engine.Level) uint64 {
	w.t.Helper()
	return must(w.games.Start(w.press(c), play.Order{Settings: match.Settings{Mode: mode, Level: level}}))(w.t).ID
}

func (w *world) newThinkGame(c simtest.Client) uint64 {
	w.t.Helper()
	return must(w.games.Start(w.press(c), play.Order{Settings: match.Settings{Level: engine.Expert, Board: match.Think}}))(w.t).ID
}

func (w *world) link(c simtest.Client, game uint64) string {
	w.t.Helper()
	return must(w.server.Link(w.press(c), game))(w.t)
}

func secretOf(link string) string { return link[strings.Index(link, "#")+1:] }

func (w *world) stored(game uint64) play.Snapshot {
	w.t.Helper()
	return must(w.games.Game(game))(w.t)
}

// hidden lists a game's covered mines and covered safe cells, which only the database knows.
func (w *world) hidden(game uint64) (mines, safe []int) {
	w.t.Helper()
	m := must(w.store.Game(game))(w.t).Match
	view := m.View()
	layout := must(engine.NewLayout(view.Size, m.Record().Mines))(w.t)
	for i, tile := range view.Tiles {
		if tile == engine.Covered && layout.IsMine(view.CellAt(i)) {
			mines = append(mines, i)
		} else if tile == engine.Covered {
			safe = append(safe, i)
		}
	}
	return mines, safe
}

// move plays from chat.
func (w *world) move(c simtest.Client, game uint64, action engine.Action, cells ...int) {
	w.t.Helper()
	var batch play.Batch
	for _, cell := range cells {
		batch.Moves = append(batch.Moves, engine.Move{Action: action, Cell: w.stored(game).View.CellAt(cell)})
	}
	must(w.games.Move(w.t.Context(), w.press(c), game, batch))(w.t)
}

// lose opens the last mine, far from where play began.
func (w *world) lose(c simtest.Client, game uint64) {
	w.t.Helper()
	mines, _ := w.hidden(game)
	w.move(c, game, engine.Open, mines[len(mines)-1])
}

// startRace gives a race that has begun.
func (w *world) startRace(host simtest.Client, level engine.Level) uint64 {
	w.t.Helper()
	race := must(w.games.OpenRace(w.press(host), level, match.NoGuess, time.Hour))(w.t).ID
	must(0, w.games.StartRace(w.t.Context(), w.press(host), race))(w.t)
	return race
}

// fillUp gives a player as many games with progress as they may have, and returns the last.
func (w *world) fillUp(c simtest.Client) (game uint64) {
	w.t.Helper()
	for _, running := range must(w.games.Games(w.press(c)))(w.t) {
		must(w.games.Resign(w.press(c), running.ID, true))(w.t)
	}
	for range storage.MaxRunning {
		game = w.newGame(c, match.Coop, engine.Intermediate)
		w.move(c, game, engine.Open, 0)
		_, safe := w.hidden(game)
		w.move(c, game, engine.Open, safe[0])
	}
	return game
}

func tilesOf(view engine.View) string { return strings.Join(strings.Fields(view.Text(""))[1:], "") }

// client speaks the page's half of the protocol.
type client struct {
	*world
	conn *websocket.Conn
	// board and pass are the latest, and first the answer to the hello.
	board       board
	pass        string
	first       update
	stream, seq uint32
	// received holds everything that the server has sent.
	received [][]byte
}

// dial gives the HTTP status where the socket is refused.
func (w *world) dial(header http.Header) (*client, int) {
	w.t.Helper()
	conn, answer, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(w.url(), "http")+"/socket", header)
	if answer == nil {
		w.t.Fatal(err)
	}
	defer answer.Body.Close()
	if err != nil {
		return nil, answer.StatusCode
	}
	c := &client{world: w, conn: conn, stream: uint32(w.seeds.Add(1))}
	w.sockets = append(w.sockets, conn)
	context.AfterFunc(w.t.Context(), func() { conn.Close() })
	return c, answer.StatusCode
}

// greet says hello, from inside Discord if it has a code.
func (w *world) greet(hello message) *client {
	w.t.Helper()
	origin := "http://" + w.address
	if hello.Code != "" && w.activity {
		origin = w.discord.ActivityOrigin()
	}
	c, status := w.dial(http.Header{"Origin": {origin}})
	if c == nil {
		w.t.Fatalf("the socket was refused with %d", status)
	}
	hello.Do = "hello"
	c.send(hello)
	return c
}

func (w *world) signIn(hello message) *client {
	w.t.Helper()
	c := w.greet(hello)
	c.first = c.read()
	return c
}

func (w *world) open(player simtest.Client, game uint64) *client {
	w.t.Helper()
	return w.signIn(message{Link: secretOf(w.link(player, game))})
}

func (c *client) send(m message) {
	c.t.Helper()
	c.sendText(string(must(json.Marshal(m))(c.t)))
}

func (c *client) sendText(text string) {
	c.t.Helper()
	if err := c.conn.WriteMessage(websocket.TextMessage, []byte(text)); err != nil {
		c.t.Fatal(err)
	}
}

func (c *client) tryRead() (u update, err error) {
	if err := c.conn.SetReadDeadline(time.Now().Add(patience)); err != nil {
		return u, err
	}
	_, data, err := c.conn.ReadMessage()
	if err != nil {
		c.conn.Close()
		return u, err
	}
	c.received = append(c.received, data)
	if err = json.Unmarshal(data, &u); u.Board != nil {
		c.board = *u.Board
	}
	c.pass = cmp.Or(u.Pass, c.pass)
	return u, err
}

func (c *client) read() update {
	c.t.Helper()
	return must(c.tryRead())(c.t)
}

func (c *client) readUntil(wanted func(update) bool) update {
	c.t.Helper()
	for {
		if u := c.read(); wanted(u) {
			return u
		}
	}
}

// wantFarewell reads until the socket closes.
func (c *client) wantFarewell(want farewell) {
	c.t.Helper()
	var err error
	for err == nil {
		_, err = c.tryRead()
	}
	if closed, ok := errors.AsType[*websocket.CloseError](err); !ok || (farewell{closed.Code, closed.Text}) != want {
		c.t.Fatalf("the socket ended with %v, want %d %q", err, want.code, want.reason)
	}
}

func (c *client) nextTap(move string, cell int) message {
	c.seq++
	return message{Do: move, Game: c.board.Game, Cell: uint16(cell), Stream: c.stream, Seq: c.seq}
}

// await sends a tap or a command, and gives its answer.
func (c *client) await(m message) update {
	c.t.Helper()
	c.send(m)
	return c.readUntil(func(u update) bool { return u.Done || m.Seq != 0 && u.Ack == m.Seq })
}

// tap takes a second of Discord's time.
func (c *client) tap(move string, cell int) update {
	c.t.Helper()
	c.discord.Advance(time.Second)
	return c.await(c.nextTap(move, cell))
}

func (c *client) do(command string) update {
	c.t.Helper()
	return c.await(message{Do: command, Game: c.board.Game})
}

func (c *client) confirmed(command string) update {
	c.t.Helper()
	return c.await(message{Do: command, Game: c.board.Game, Confirmed: true})
}

func (c *client) openMiddle() {
	c.t.Helper()
	c.tap("open", c.board.Rows/2*c.board.Columns+c.board.Columns/2)
}

func (c *client) clear() {
	c.t.Helper()
	for c.board.State == "running" {
		_, safe := c.hidden(c.board.Game)
		c.tap("open", safe[0])
	}
}

func (c *client) hitMine() update {
	c.t.Helper()
	mines, _ := c.hidden(c.board.Game)
	return c.tap("open", mines[0])
}

// said joins the words of an update.
func said(u update) string {
	var lines []string
	if u.Board != nil {
		lines = append(lines, u.Board.Caption)
		lines = append(lines, u.Board.Lines...)
	}
	if u.Note != nil {
		lines = append(lines, u.Note.Lines...)
	}
	if u.Question != nil {
		lines = append(lines, u.Question.Text)
	}
	return strings.Join(lines, "\n")
}

func wantSaid(t *testing.T, u update, text string) {
	t.Helper()
	if !strings.Contains(said(u), text) {
		t.Errorf("the page was told %q, which lacks %q", said(u), text)
	}
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
