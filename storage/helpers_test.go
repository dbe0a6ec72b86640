package storage

import (
	"errors"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"sync"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

const (
	server, otherServer = 7001, 7002
	lobby, otherChannel = 8001, 8002
	day                 = 24 * time.Hour
)

var (
	alice = Actor{Player: 0x0a11ce0a11ce0a11, Name: "Alice", Locale: "en-GB", Channel: lobby}
	bob   = Actor{Player: 0x0b0b0b0b0b0b0b0b, Name: "Bob", Locale: "zh-CN", Channel: lobby}
	carol = Actor{Player: 0x0ca401ca401ca401, Name: "Carol", Channel: lobby}

	noon = time.Date(2026, time.March, 4, 12, 0, 0, 0, time.UTC)
)

// world is a store with a clock. Its games begin in guild.
type world struct {
	*Store
	t      testing.TB
	now    time.Time
	guild  uint64
	lastID uint64
	// damaged spares the file its closing Check.
	damaged bool
	// hosting is what the file is opened with.
	hosting Options
}

func newWorld(t testing.TB) *world {
	t.Helper()
	return worldAt(t, filepath.Join(t.TempDir(), "test.db"))
}

func worldAt(t testing.TB, path string) *world {
	t.Helper()
	w := &world{t: t, now: noon, guild: server}
	w.open(path)
	must(t, w.db.View(func(tx *bolt.Tx) error {
		last, _ := (&txn{tx: tx}).bucket(gamesBucket).Cursor().Last()
		w.lastID = number(last)
		return nil
	}))
	t.Cleanup(func() {
		if !w.closed && !w.damaged {
			w.check()
		}
		must(t, w.Close())
	})
	return w
}

// open turns syncing off, since no test can cut the power.
func (w *world) open(path string) {
	w.t.Helper()
	store, err := Open(path, w.hosting)
	must(w.t, err)
	w.Store, store.db.NoSync, store.db.NoGrowSync = store, true, true
}

func (w *world) restart() {
	w.t.Helper()
	must(w.t, w.Close())
	w.open(w.path)
}

func (w *world) check() Report {
	w.t.Helper()
	report, err := w.Check()
	if err != nil {
		w.t.Errorf("%v\n%v", err, report)
	}
	return report
}

func (w *world) wait(d time.Duration) time.Time {
	w.now = w.now.Add(d)
	return w.now
}

func (w *world) wrap(by Actor, m *match.Match, err error) *Game {
	w.t.Helper()
	must(w.t, err)
	w.lastID++
	return &Game{ID: w.lastID, Match: m, Guild: w.guild, Channel: by.Channel}
}

func (w *world) save(by Actor, g *Game) *Game {
	w.t.Helper()
	_, err := w.Save(by, g)
	must(w.t, err)
	return g
}

func (w *world) load(id uint64) *Game {
	w.t.Helper()
	g, err := w.Game(id)
	must(w.t, err)
	return g
}

func settings(mode match.Mode, level engine.Level) match.Settings {
	return match.Settings{Mode: mode, Level: level, Spec: level.Spec(), Board: match.Classic}
}

var mini, miniCoop = settings(match.Solo, engine.Mini), settings(match.Coop, engine.Mini)

func (w *world) unsaved(by Actor, s match.Settings) *Game {
	w.t.Helper()
	m, err := match.New(s, by.Player, w.wait(time.Millisecond))
	return w.wrap(by, m, err)
}

// start saves a game with its first cell open.
func (w *world) start(by Actor, s match.Settings) *Game {
	w.t.Helper()
	g := w.unsaved(by, s)
	w.move(by, g, engine.Open, engine.Cell{})
	return w.save(by, g)
}

func (w *world) unsavedDaily(by Actor) *Game {
	w.t.Helper()
	m, err := match.NewDaily(by.Player, layoutOf(engine.Intermediate.Spec()), engine.Cell{}, w.wait(time.Millisecond))
	return w.wrap(by, m, err)
}

func (w *world) daily(by Actor) *Game {
	w.t.Helper()
	return w.save(by, w.unsavedDaily(by))
}

func (w *world) challenge(by Actor, opponent match.Player, againstBot bool) *Game {
	w.t.Helper()
	m, err := match.Challenge(engine.Mini, by.Player, opponent, againstBot, w.wait(time.Millisecond))
	return w.save(by, w.wrap(by, m, err))
}

func (w *world) accept(by Actor, g *Game) *Game {
	w.t.Helper()
	must(w.t, g.Match.Accept(by.Player, w.now, seeded(g.ID)))
	return w.save(by, g)
}

func (w *world) duel(challenger, opponent Actor) *Game {
	w.t.Helper()
	return w.accept(opponent, w.challenge(challenger, opponent.Player, false))
}

const botPlayer match.Player = 0x0b07b07b07b07b07

func (w *world) botDuel(by Actor) *Game {
	w.t.Helper()
	g := w.challenge(by, botPlayer, true)
	must(w.t, g.Match.Accept(botPlayer, w.now, seeded(g.ID)))
	return w.save(by, g)
}

// move plays a turn and does not save it.
func (w *world) move(by Actor, g *Game, action engine.Action, cells ...engine.Cell) {
	w.t.Helper()
	must(w.t, failure(g.Match.Play(match.Chat, by.Player, w.now, movesOf(action, cells), deal)))
}

func movesOf(action engine.Action, cells []engine.Cell) (moves []engine.Move) {
	for _, c := range cells {
		moves = append(moves, engine.Move{Action: action, Cell: c})
	}
	return moves
}

func (w *world) win(by Actor, g *Game, after time.Duration) *Game {
	w.t.Helper()
	return w.winFrom(match.Chat, by, g, after)
}

func (w *world) winFrom(input match.Input, by Actor, g *Game, after time.Duration) *Game {
	w.t.Helper()
	must(w.t, failure(g.Match.Play(input, by.Player, w.wait(after), movesOf(engine.Flag, g.Match.Record().Mines), deal)))
	return w.save(by, g)
}

func (w *world) lose(by Actor, g *Game) *Game {
	w.t.Helper()
	w.move(by, g, engine.Open, g.Match.Record().Mines[0])
	return w.save(by, g)
}

func (w *world) resign(by Actor, g *Game) *Game {
	w.t.Helper()
	must(w.t, g.Match.Resign(by.Player, w.now))
	return w.save(by, g)
}

func (w *world) tally(by Actor, mode match.Mode) match.Tally {
	w.t.Helper()
	career, err := w.Career(by.Player)
	must(w.t, err)
	return career.Tally(mode, engine.Mini, match.Classic)
}

func (w *world) wantRecord(by Actor, mode match.Mode, games, wins int) {
	w.t.Helper()
	tally := w.tally(by, mode)
	same(w.t, by.Name+"'s games and wins", [2]int{tally.Games, tally.Wins}, [2]int{games, wins})
}

func miniTimes(guild uint64) Table {
	return Table{Contest: match.Times, Guild: guild, Level: engine.Mini, Board: match.Classic}
}

// row is what a table has always shown of an Entry.
type row struct {
	rank   int
	player match.Player
	name   string
	value  int64
}

func (w *world) page(table Table, asker match.Player) Page {
	w.t.Helper()
	page, err := w.Leaderboard(table, asker, 0, 1000)
	must(w.t, err)
	return page
}

func (w *world) entries(table Table) (rows []row) {
	w.t.Helper()
	for _, e := range w.page(table, 0).Entries {
		rows = append(rows, row{e.Rank, e.Player, e.Name, e.Value})
	}
	return rows
}

func (w *world) sweep() (steps int) {
	w.t.Helper()
	for more := true; more; steps++ {
		var err error
		_, more, err = w.Expire(w.now)
		must(w.t, err)
	}
	return steps
}

// tamper changes the file behind the store's back.
func (w *world) tamper(change func(*txn)) {
	w.t.Helper()
	must(w.t, w.write(func(t *txn) error { change(t); return nil }))
}

// rot changes the file as a bad disk does, so that the journal knows nothing of it.
func (w *world) rot(change func(*txn)) {
	w.t.Helper()
	must(w.t, w.db.Update(func(tx *bolt.Tx) error {
		t := &txn{tx: tx}
		change(t)
		return t.err
	}))
}

func (w *world) flipBit(b bucket, k key) {
	w.t.Helper()
	w.rot(func(t *txn) {
		record := key(t.get(b, k)).add()
		record[len(record)/2] ^= 1
		t.put(b, k, record)
	})
}

// contents lists each bucket's keys, with their values joined on.
func (w *world) contents() map[string][]key {
	w.t.Helper()
	all, err := read(w.Store, func(t *txn) (map[string][]key, error) {
		all := map[string][]key{}
		for b := range bucketCount {
			for k, value := range t.scan(b, nil) {
				all[bucketNames[b]] = append(all[bucketNames[b]], k.add(value...))
			}
		}
		return all, nil
	})
	must(w.t, err)
	return all
}

var layouts sync.Map // a Spec to its Layout

// layoutOf is always the same for a spec. It opens at A1, and its 3BV ranks at any level.
func layoutOf(spec engine.Spec) engine.Layout {
	if known, ok := layouts.Load(spec); ok {
		return known.(engine.Layout)
	}
	for seed := uint64(0); ; seed++ {
		if layout := engine.Deal(seeded(seed), spec, engine.Cell{}); layout.ThreeBV() > spec.Mines {
			layouts.Store(spec, layout)
			return layout
		}
	}
}

func deal(s match.Settings, _ engine.Cell) (engine.Layout, match.Board) {
	return layoutOf(s.Spec), s.Board
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func must(t testing.TB, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}

func same[T any](t testing.TB, what string, got, want T) {
	if !reflect.DeepEqual(got, want) {
		t.Helper()
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func refused(t testing.TB, what string, err, want error) {
	if !errors.Is(err, want) {
		t.Helper()
		t.Errorf("%s: got the error %v, want %v", what, err, want)
	}
}

// failure keeps only a call's error.
func failure[T any](_ T, err error) error { return err }

// found gives a look-up's game, or zero for ErrNotFound.
func (w *world) found(id uint64, err error) uint64 {
	w.t.Helper()
	if !errors.Is(err, ErrNotFound) {
		must(w.t, err)
	}
	return id
}
