//go:build unix

package storage

import (
	"bytes"
	"fmt"
	"path/filepath"
	"sync"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/testing/diskfault"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

// cost adds up the time that some operations took, and the process's CPU time meanwhile.
type cost struct {
	wall, cpu  time.Duration
	operations int
}

// measure has each worker do the operation so many times.
func (c *cost) measure(b *testing.B, workers, each int, operation func(worker int)) {
	cpu, began := testkit.CPUTime(b), time.Now()
	var all sync.WaitGroup
	for worker := range workers {
		all.Go(func() {
			for range each {
				operation(worker)
			}
		})
	}
	all.Wait()
	c.wall, c.cpu, c.operations = c.wall+time.Since(began), c.cpu+testkit.CPUTime(b)-cpu, c.operations+workers*each
}

func (c cost) micros() float64    { return float64(c.wall.Microseconds()) / float64(c.operations) }
func (c cost) cpuMicros() float64 { return float64(c.cpu.Microseconds()) / float64(c.operations) }

// busyWorld has running games that are half flagged, and one table of ranked players. It syncs.
func busyWorld(b *testing.B, level engine.Level, games, ranked int) *world {
	w := newWorld(b)
	template := w.unsaved(alice, settings(match.Solo, level))
	w.move(alice, template, engine.Open, engine.Cell{})
	for _, mine := range template.Match.Record().Mines[:level.Spec().Mines/2] {
		w.wait(time.Second)
		w.move(alice, template, engine.Flag, mine)
		w.move(alice, template, engine.Sweep, engine.Cell{})
	}
	w.fill(games, func(t *txn, n int) {
		by, record := actorOf(uint64(n)), template.Match.Record()
		record.Players = []match.Player{by.Player}
		m, err := match.Restore(record)
		must(b, err)
		must(b, failure(t.saveAll(by, []Game{{ID: uint64(n), Match: m, Guild: server, Channel: by.Channel}})))
	})

	w.fillRanking(miniTimes(0), ranked)
	must(b, w.db.Sync())
	w.reopen()
	return w
}

func (w *world) reopen() {
	path := w.path
	must(w.t, w.Close())
	var err error
	w.Store, err = Open(path, Options{})
	must(w.t, err)
}

// playOn is the store's share of a turn: load, play, save.
func (w *world) playOn(id uint64) {
	g, by := w.load(id), actorOf(id)
	mines := g.Match.Record().Mines
	w.move(by, g, engine.ToggleFlag, mines[len(mines)-1])
	w.save(by, g)
}

// BenchmarkMoves compares whole moves with a lone bbolt Update that rewrites one game's record.
func BenchmarkMoves(b *testing.B) {
	for _, c := range []struct {
		level         engine.Level
		writers, each int
		sync          time.Duration
	}{
		{engine.Mini, 1, 10, 0}, {engine.Mini, 20, 20, 0}, {engine.Mini, 200, 10, 0}, {engine.Expert, 200, 10, 0},
		{engine.Mini, 1, 10, 5 * time.Millisecond}, {engine.Mini, 200, 10, 5 * time.Millisecond},
	} {
		b.Run(fmt.Sprintf("%s/writers=%d/added-sync=%v", c.level, c.writers, c.sync), func(b *testing.B) {
			const games = 2000
			w, plain := busyWorld(b, c.level, games, 0), busyWorld(b, c.level, games, 0)
			defer diskfault.SlowSync(w.path, c.sync)()
			var moves, updates cost
			turns := make([]int, c.writers)
			for b.Loop() {
				moves.measure(b, c.writers, c.each, func(writer int) {
					turns[writer]++
					w.playOn(uint64(1 + (turns[writer]*c.writers+writer)%games))
				})
				updates.measure(b, 1, c.each, func(int) {
					must(b, plain.db.Update(func(tx *bolt.Tx) error {
						time.Sleep(2 * c.sync)
						records, k := (&txn{tx: tx}).bucket(gamesBucket), key{}.id(1+uint64(tx.ID()%games))
						return records.Put(k, bytes.Clone(records.Get(k)))
					}))
				})
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1e6/moves.micros(), "moves/s")
			b.ReportMetric(moves.cpuMicros(), "cpu-µs/move")
			b.ReportMetric(updates.micros()/moves.micros(), "x-rate-of-plain-Update")
		})
	}
}

// BenchmarkScale compares 100,000 running games and 1,000,000 ranked players with a hundredth of that.
func BenchmarkScale(b *testing.B) {
	type size struct {
		*world
		games, ranked int
	}
	sizes := [2]size{{games: 1000, ranked: 10_000}, {games: 100_000, ranked: 1_000_000}}
	for i, s := range sizes {
		sizes[i].world = busyWorld(b, engine.Beginner, s.games, s.ranked)
	}
	random := seeded(2)
	page := func(s size, asker, offset int) {
		page, err := s.Leaderboard(miniTimes(0), match.Player(asker), offset, 10)
		if err != nil || page.Total != s.ranked || len(page.Entries) != 10 || (page.Own.Rank > 0) != (asker > 0) {
			b.Errorf("read %+v, %v", page, err)
		}
	}
	for _, c := range []struct {
		name      string
		each      int
		operation func(size)
	}{
		{"move", 50, func(s size) { s.playOn(1 + random.Uint64N(uint64(s.games))) }},
		{"first-page", 500, func(s size) { page(s, 0, 0) }},
		{"first-page-with-own-rank", 500, func(s size) { page(s, 1+random.IntN(s.ranked), 0) }},
		{"any-page", 500, func(s size) { page(s, 0, random.IntN(s.ranked-10)) }},
		{"open", 5, func(s size) { s.reopen() }},
	} {
		b.Run(c.name, func(b *testing.B) {
			var costs [2]cost
			for b.Loop() {
				for i, s := range sizes {
					costs[i].measure(b, 1, c.each, func(int) { c.operation(s) })
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(costs[1].micros(), "µs-large")
			b.ReportMetric(costs[1].micros()/costs[0].micros(), "x-time-of-small")
			b.ReportMetric(costs[1].cpuMicros()/costs[0].cpuMicros(), "x-cpu-of-small")
		})
	}
}

// BenchmarkForget has one player move without pause while another's 32,000 games are erased.
func BenchmarkForget(b *testing.B) {
	for b.Loop() {
		w := busyWorld(b, engine.Mini, 1, 0)
		w.lastID = 1 // the other player's game
		w.fillLostGames(alice, 32_000)
		var forgetting, longest time.Duration
		done := make(chan error, 1)
		go func() {
			began := time.Now()
			_, err := w.Forget(alice.Player, noon)
			forgetting = time.Since(began)
			done <- err
		}()
		for len(done) == 0 {
			began := time.Now()
			w.playOn(1)
			longest = max(longest, time.Since(began))
		}
		must(b, <-done)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(forgetting.Seconds(), "s/forget")
		b.ReportMetric(longest.Seconds()*1000, "ms-longest-move")
		b.ReportMetric(longest.Seconds()/forgetting.Seconds(), "x-time-of-forget")
	}
}

// BenchmarkKeeping times what a host waits for, at the two sizes of BenchmarkScale, with 10,000 saves in the journal.
func BenchmarkKeeping(b *testing.B) {
	for _, games := range []int{1000, 100_000} {
		b.Run(fmt.Sprint("games=", games), func(b *testing.B) {
			w := &hosted{world: busyWorld(b, engine.Beginner, games, 10*games)}
			w.host()
			seconds := func(name string, work func()) {
				began := time.Now()
				work()
				b.ReportMetric(time.Since(began).Seconds(), "s/"+name)
			}
			for b.Loop() {
				seconds("backup", w.backUp)
				seconds("check", func() { must(b, failure(checkFile(b, w.backups[0]))) })
				for i := range 10_000 {
					w.playOn(uint64(1 + i%games))
				}
				seconds("start", func() { w.restart(); must(b, w.Mend()) })
				seconds("rebuild", func() {
					must(b, failure(Rebuild(b.Context(), w.backups[0], w.hosting.Folder, filepath.Join(b.TempDir(), "rebuilt.db"), Label{})))
				})
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(len(readFile(b, w.backups[0])))/1e6, "MB-backup")
		})
	}
}
