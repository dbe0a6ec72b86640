package bot

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/storage"
)

// What the small file of BenchmarkRoutes holds, beside the games that its trials act on.
const (
	rankedPlayers = 100
	gamesPerAsker = 10
)

// crowd is the past that fills a file: others' ranked wins, and copies of two finished games for each asker.
type crowd struct {
	askers    []match.Player
	won, lost *storage.Game
}

func askersOf(trials []trial) (askers []match.Player) {
	for _, t := range trials {
		askers = append(askers, match.Player(t.by.ID))
	}
	slices.Sort(askers)
	return slices.Compact(askers)
}

// addTo gives the file with so many times the small file's past. The bot must be stopped.
func (c crowd) addTo(w *world, file []byte, times int) []byte {
	w.writeFile(file)
	store, err := storage.Open(w.path, storage.Options{})
	if err != nil {
		w.t.Fatal(err)
	}
	games := play.New(store, play.Config{})
	var filling errgroup.Group
	filling.SetLimit(200) // saves that arrive together share a commit
	firstID := play.NewID(noon.Add(-time.Second))
	for n := range uint64(times * rankedPlayers) {
		who := play.Request{Player: match.Player(1 + n), Name: fmt.Sprint("Player ", n), At: w.Now(), Guild: uint64(w.server.GuildID)}
		who.ID = firstID + n
		filling.Go(func() error { return winBeginner(games, store, who) })
	}
	for i, asker := range c.askers {
		count := times * gamesPerAsker
		filling.Go(func() error { return c.saveHistory(store, asker, uint64(1+i*count), count) })
	}
	err = filling.Wait()
	games.Close()
	if err := errors.Join(err, store.Close()); err != nil {
		w.t.Fatal(err)
	}
	return w.readFile()
}

func winBeginner(games *play.Service, store *storage.Store, who play.Request) error {
	id := who.ID
	if _, err := games.Start(who, play.Order{}); err != nil {
		return err
	}
	if _, err := games.Move(context.Background(), who.Another(), id, play.Batch{Moves: []engine.Move{{Action: engine.Open}}}); err != nil {
		return err
	}
	game, err := store.Game(id)
	if err != nil || game.Match.Over() {
		return err
	}
	var rest play.Batch
	view, mines := game.Match.View(), game.Match.Record().Mines
	for i := range view.Tiles {
		if cell := view.CellAt(i); !slices.Contains(mines, cell) {
			rest.Moves = append(rest.Moves, engine.Move{Action: engine.Open, Cell: cell})
		}
	}
	who.At = who.At.Add(time.Minute + time.Duration(who.Player)*time.Millisecond)
	_, err = games.Move(context.Background(), who.Another(), id, rest)
	return err
}

// saveHistory makes one game in ten a loss, so that a search for losses has far to go.
func (c crowd) saveHistory(store *storage.Store, asker match.Player, firstID uint64, count int) error {
	var history []*storage.Game
	for n := range uint64(count) {
		record := c.won.Match.Record()
		if n%10 == 0 {
			record = c.lost.Match.Record()
		}
		record.Players, record.Touched = []match.Player{asker}, c.lost.Match.Record().Touched
		copied, err := match.Restore(record)
		if err != nil {
			return err
		}
		history = append(history, &storage.Game{ID: firstID + n, Match: copied})
	}
	_, err := store.Save(storage.Actor{Player: asker}, history...)
	return err
}

func (w *world) readFile() []byte {
	file, err := os.ReadFile(w.path)
	if err != nil {
		w.t.Fatal(err)
	}
	return file
}

// writeFile syncs, or the first commit would be charged with writing out the whole file.
func (w *world) writeFile(content []byte) {
	file, err := os.Create(w.path)
	if err != nil {
		w.t.Fatal(err)
	}
	_, err = file.Write(content)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) restoreSynced(file []byte) {
	w.life.Stop()
	w.writeFile(file)
	w.life.Start()
}

// runUnchecked is run without the check at the end, which replays every game in the file.
func (w *world) runUnchecked(ctx context.Context) error {
	store, err := storage.Open(w.path, storage.Options{})
	if err != nil {
		return err
	}
	defer store.Close()
	w.store.Store(store)
	log := slog.New(slog.NewTextHandler(&w.log, &slog.HandlerOptions{Level: slog.LevelWarn}))
	random := func() *rand.Rand { return rand.New(rand.NewPCG(w.seed.Add(1), 0)) }
	games := play.New(store, play.Config{Log: log, HostTime: w.Now, Patience: time.Minute, Random: random})
	defer games.Close()
	b, err := New(games, store, Config{Token: w.Token(), APIURL: w.APIURL(), Log: log, Observe: func(turn Turn) { w.turns <- turn }})
	if err != nil {
		return err
	}
	b.now = func() (time.Time, bool) { return w.Now(), true }
	b.uploadsArt = false
	b.followEvery = 5 * time.Millisecond
	w.tune(b)
	return b.Run(ctx)
}
