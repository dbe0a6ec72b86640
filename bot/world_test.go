package bot

import (
	"context"
	"errors"
	"flag"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
	"github.com/minesweeper/minesweeper/storage"
)

type (
	message  = discordsim.Message
	answered = discordsim.Reply
)

// world is the real bot, on a real database, in a Discord whose clock moves only when told.
type world struct {
	*simtest.Discord
	t       testing.TB
	path    string
	keeping storage.Options
	server  *discordsim.Place
	life    *simtest.Bot
	// tune and tunePlay adjust the bot and its game service at each start.
	tunePlay func(*play.Config)
	tune     func(*Bot)
	store    atomic.Pointer[storage.Store]
	seed     atomic.Uint64
	turns    chan Turn
	log      testkit.Log
	// expectsFaults lets the bot log errors and warnings.
	expectsFaults bool
}

// TestMain runs more tests at once than there are cores, since many of them spend their time waiting.
func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", strconv.Itoa(2*runtime.GOMAXPROCS(0))) // the command line, which is read later, overrides it
	m.Run()
}

var noon = time.Date(2026, time.March, 4, 12, 0, 0, 0, time.UTC)

func newWorld(t *testing.T) *world {
	t.Helper()
	t.Parallel()
	return prepareWorld(t, discordsim.Options{StillAt: noon}).start()
}

func prepareWorld(t testing.TB, options discordsim.Options) *world {
	t.Helper()
	w := &world{t: t, path: filepath.Join(t.TempDir(), "test.db"), turns: make(chan Turn, 1<<14), tune: func(*Bot) {}, tunePlay: func(*play.Config) {}}
	w.Discord = simtest.New(t, options)
	w.server = w.NewServer()
	t.Cleanup(func() {
		log := w.log.String()
		if strings.Contains(log, w.Token()) || !w.expectsFaults && (strings.Contains(log, "level=ERROR") || strings.Contains(log, "level=WARN")) {
			t.Errorf("the bot logged:\n%s", log)
		}
	})
	return w
}

func (w *world) start() *world {
	w.t.Helper()
	w.life = w.RunBot(w.run)
	return w
}

func (w *world) run(ctx context.Context) (err error) {
	store, err := storage.Open(w.path, w.keeping)
	if err != nil {
		return err
	}
	defer func() {
		if report, damage := store.Check(); damage != nil && !w.expectsFaults {
			err = errors.Join(err, damage, errors.New(report.String()))
		}
		err = errors.Join(err, store.Close())
	}()
	w.store.Store(store)
	log := slog.New(slog.NewTextHandler(&w.log, nil))
	rules := play.Config{
		Log: log, HostTime: w.Now, Patience: time.Minute, // a loaded machine must not change the boards
		Random: func() *rand.Rand { return rand.New(rand.NewPCG(w.seed.Add(1), 0)) },
	}
	w.tunePlay(&rules)
	games := play.New(store, rules)
	defer games.Close()
	b, err := New(games, store, Config{
		Token: w.Token(), APIURL: w.APIURL(), Log: log,
		Observe: func(turn Turn) { w.turns <- turn },
	})
	if err != nil {
		return err
	}
	b.now = func() (time.Time, bool) { return w.Now(), true }
	b.uploadsArt = false
	b.followEvery = 5 * time.Millisecond
	b.deferAfter = 2 * time.Second // nor may it change the routes
	w.tune(b)
	return b.Run(ctx)
}

// restart waits until the new start has counted its downtime, so that a later jump of the clock is not part of it.
func (w *world) restart() {
	w.t.Helper()
	w.life.Stop()
	w.Advance(time.Millisecond)
	w.life.Start()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(5 * time.Millisecond) {
		if uptime, _ := w.store.Load().Uptime(); !uptime.Seen.Before(w.Now()) {
			return
		} else if time.Now().After(deadline) {
			w.t.Fatal("the bot never noted that it is running")
		}
	}
}

// turnEnds waits until a turn has made its last call to Discord.
func (w *world) turnEnds() Turn {
	w.t.Helper()
	select {
	case turn := <-w.turns:
		return turn
	case <-time.After(30 * time.Second):
		w.t.Fatalf("no turn ended; the bot logged:\n%s", w.log.String())
		return Turn{}
	}
}

// now gives a message as it stands.
func (w *world) now(m message) message {
	w.t.Helper()
	current, exists := w.Current(m)
	if !exists {
		w.t.Fatalf("this message was deleted:\n%s", m)
	}
	return current
}

// comesToShow waits for an edit that no request is answered with.
func (w *world) comesToShow(m message, text string) message {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(w.t.Context(), 30*time.Second)
	defer cancel()
	if w.Sim.Until(ctx, func() bool { now, _ := w.Current(m); return strings.Contains(now.String(), text) }) != nil {
		w.shows(w.now(m), text)
	}
	return w.now(m)
}
