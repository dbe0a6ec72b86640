package storage

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/testing/diskfault"
)

// together queues the writes in order while the writer is held, and gives their errors.
func (w *world) together(writes ...func() error) []error {
	held, release := make(chan struct{}), make(chan struct{})
	var all sync.WaitGroup
	all.Go(func() { w.tamper(func(*txn) { close(held); <-release }) })
	<-held
	errs := make([]error, len(writes))
	for i, write := range writes {
		all.Go(func() { errs[i] = write() })
		for len(w.queue) <= i {
			runtime.Gosched()
		}
	}
	close(release)
	all.Wait()
	return errs
}

// winning gives a write that saves a win.
func (w *world) winning(by Actor) func() error {
	g := w.start(by, mini)
	w.wait(time.Second)
	w.move(by, g, engine.Flag, g.Match.Record().Mines...)
	return func() error { return failure(w.Save(by, g)) }
}

func (w *world) countCommits() *atomic.Int64 {
	var commits atomic.Int64
	w.t.Cleanup(diskfault.Set(w.path, func() error { commits.Add(1); return nil }))
	return &commits
}

func TestAFailingWriteHarmsNoOtherInItsCommit(t *testing.T) {
	w := newWorld(t)
	taken, halfway := w.start(carol, mini), w.unsaved(carol, mini)
	clash := w.unsaved(carol, mini)
	clash.ID = taken.ID
	writes := []func() error{
		w.winning(alice),
		func() error { return failure(w.Save(carol, clash)) },
		func() error { return failure(w.Save(carol, halfway, clash)) },
		w.winning(bob),
		func() error { return failure(w.ChangePreferences(carol, func(*Preferences) { panic("a bug") })) },
		w.winning(alice),
	}
	commits := w.countCommits()
	errs := w.together(writes...)
	for i, want := range []error{nil, ErrConflict, ErrConflict, nil, ErrDamaged, nil} {
		refused(t, "write", errs[i], want)
	}
	same(t, "commits", commits.Load(), 1)
	w.wantRecord(alice, match.Solo, 2, 2)
	w.wantRecord(bob, match.Solo, 1, 1)
	refused(t, "the first half of a failed save", failure(w.Game(halfway.ID)), ErrNotFound)
}

// In the bubble, time passes only while every goroutine waits for it.
func TestALoneWriterWaitsOnlyForTheDisk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t)
		defer diskfault.SlowSync(w.path, 5*time.Millisecond)()
		began := time.Now()
		w.start(alice, mini)
		same(t, "time for a save of two syncs", time.Since(began), 10*time.Millisecond)
	})
}

func TestAWriteThatChangesNothingSyncsNothing(t *testing.T) {
	w := newWorld(t)
	g := w.start(alice, mini)
	commits := w.countCommits()
	must(t, w.Attend(alice, g.ID))
	w.sweep()
	same(t, "commits", commits.Load(), 0)
}

func TestAFullDiskLosesNothingAndTheSaveCanBeMadeAgain(t *testing.T) {
	w := newWorld(t)
	writes := []func() error{w.winning(alice), w.winning(bob)}
	before, undo := w.contents(), diskfault.Full(w.path)
	for _, err := range w.together(writes...) {
		refused(t, "a save", err, syscall.ENOSPC)
	}
	same(t, "contents", w.contents(), before)
	undo()
	must(t, errors.Join(w.together(writes...)...))
	w.wantRecord(alice, match.Solo, 1, 1)
}

func TestACommitThatFailsInsideBboltLeavesASoundFile(t *testing.T) {
	w := newWorld(t)
	w.db.MaxSize = 1 // the file may not grow, so this fails once the free pages run out
	var g *Game
	var err error
	for player := alice; err == nil; player.Player++ {
		g = w.unsaved(player, mini)
		_, err = w.Save(player, g)
	}
	refused(t, "the failed game", failure(w.Game(g.ID)), ErrNotFound)
	w.db.MaxSize = 0
	w.save(alice, g)
	same(t, "games", w.check().Games, int(g.ID))
}

func TestRacingMovesOnOneGameAllCount(t *testing.T) {
	w := newWorld(t)
	g := w.start(alice, settings(match.Coop, engine.Intermediate))
	var players sync.WaitGroup
	for i, mine := range g.Match.Record().Mines[:20] {
		players.Go(func() {
			by := Actor{Player: match.Player(1 + i), Channel: lobby}
			err := ErrConflict
			for errors.Is(err, ErrConflict) {
				own := w.load(g.ID)
				w.move(by, own, engine.ToggleFlag, mine)
				_, err = w.Save(by, own)
			}
			refused(t, "save", err, nil)
		})
	}
	players.Wait()
	same(t, "flags", w.load(g.ID).Match.View().Flags(), 20)
}

func TestCloseKeepsEveryWriteThatItDoesNotRefuse(t *testing.T) {
	w := newWorld(t)
	var writers sync.WaitGroup
	var kept atomic.Int64
	for i := range match.Player(50) {
		by := Actor{Player: 1 + i}
		g, store := w.unsaved(by, mini), w.Store
		writers.Go(func() {
			if failure(store.Save(by, g)) == nil {
				kept.Add(1)
			}
		})
		if i == 25 {
			writers.Go(func() { refused(t, "close", store.Close(), nil) })
		}
	}
	writers.Wait()
	if failure(w.Save(alice, w.unsaved(alice, mini))) == nil {
		t.Error("a closed store took a save")
	}
	w.restart()
	same(t, "games", w.check().Games, int(kept.Load()))
}
