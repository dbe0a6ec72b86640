package play

import (
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

const alice, bob, carol match.Player = 1, 2, 3

const guild, channel = 70, 71

var noon = time.Date(2026, time.March, 4, 12, 0, 0, 0, time.UTC)

// fixture is a service on a real database, whose requests come a second apart.
type fixture struct {
	*Service
	t       *testing.T
	path    string
	seconds atomic.Int64
	config  Config
}

func newFixture(t *testing.T, tune ...func(*Config)) *fixture {
	t.Helper()
	t.Parallel()
	f := &fixture{t: t, path: filepath.Join(t.TempDir(), "play.db")}
	store, err := storage.Open(f.path, storage.Options{})
	must(t, err)
	t.Cleanup(func() {
		_, damage := store.Check()
		must(t, errors.Join(damage, store.Close()))
	})
	var seed atomic.Uint64
	config := Config{
		Patience: time.Minute, HostTime: f.time, Log: slog.New(slog.DiscardHandler),
		Random: func() *rand.Rand { return rand.New(rand.NewPCG(seed.Add(1), 0)) },
	}
	for _, change := range tune {
		change(&config)
	}
	f.Service, f.config = New(store, config), config
	t.Cleanup(func() { f.Close() })
	return f
}

func (f *fixture) time() time.Time { return noon.Add(time.Duration(f.seconds.Load()) * time.Second) }

// until wakes the timers until the condition holds.
func (f *fixture) until(what string, condition func() bool) {
	f.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !condition(); time.Sleep(time.Millisecond) {
		if f.Tick(); time.Now().After(deadline) {
			f.t.Fatalf("waited in vain until %s", what)
		}
	}
}

// stopFor stops the bot cleanly, and starts it again later on the same database.
func (f *fixture) stopFor(d time.Duration) {
	f.t.Helper()
	f.Close()
	must(f.t, f.noteUptime(f.time()))
	f.pass(d)
	f.Service = New(f.store, f.config)
}

func (f *fixture) state(id uint64) match.State {
	f.t.Helper()
	game, err := f.Game(id)
	must(f.t, err)
	return game.State
}

func (f *fixture) tally(p match.Player, mode match.Mode, level engine.Level) match.Tally {
	f.t.Helper()
	career, err := f.Career(p)
	must(f.t, err)
	return career.Tally(mode, level, match.NoGuess)
}

// played is opened, with a flag on a mine too.
func (f *fixture) played(p match.Player, mode match.Mode, level engine.Level) uint64 {
	f.t.Helper()
	id := f.opened(p, mode, level)
	_, mines := f.covered(id)
	f.ok(f.act(p, id, engine.Flag, mines[0]))
	return id
}

func (f *fixture) pass(d time.Duration) { f.seconds.Add(int64(d / time.Second)) }

func (f *fixture) by(p match.Player) Request {
	at := noon.Add(time.Duration(f.seconds.Add(1)) * time.Second)
	return Request{Player: p, Name: fmt.Sprint("Player ", p), ID: NewID(at), At: at, Guild: guild, Channel: channel}
}

func (f *fixture) ok(turn Turn, err error) Turn {
	f.t.Helper()
	must(f.t, err)
	return turn
}

// opened starts a game and opens C3.
func (f *fixture) opened(p match.Player, mode match.Mode, level engine.Level) uint64 {
	f.t.Helper()
	id := f.ok(f.Start(f.by(p), Order{Settings: match.Settings{Mode: mode, Level: level}})).ID
	f.ok(f.act(p, id, engine.Open, engine.Cell{Column: 2, Row: 2}))
	return id
}

func batchOf(action engine.Action, cells ...engine.Cell) (batch Batch) {
	for _, c := range cells {
		batch.Moves = append(batch.Moves, engine.Move{Action: action, Cell: c})
	}
	return batch
}

func (f *fixture) act(p match.Player, id uint64, action engine.Action, cells ...engine.Cell) (Turn, error) {
	return f.Move(f.t.Context(), f.by(p), id, batchOf(action, cells...))
}

// covered reads the stored game, to know what no player can.
func (f *fixture) covered(id uint64) (safe, mines []engine.Cell) {
	f.t.Helper()
	game, err := f.store.Game(id)
	must(f.t, err)
	view := game.Match.View()
	for i, tile := range view.Tiles {
		if c := view.CellAt(i); tile == engine.Covered && slices.Contains(game.Match.Record().Mines, c) {
			mines = append(mines, c)
		} else if tile == engine.Covered {
			safe = append(safe, c)
		}
	}
	return safe, mines
}

func (f *fixture) win(p match.Player, id uint64) Turn {
	f.t.Helper()
	f.pass(time.Minute)
	safe, _ := f.covered(id)
	return f.ok(f.act(p, id, engine.Open, safe...))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func refused(t *testing.T, what string, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("%s: got the error %v, want %v", what, err, want)
	}
}
