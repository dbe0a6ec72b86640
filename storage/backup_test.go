package storage

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
	bolt "go.etcd.io/bbolt"
)

func (w *world) backedUp() (path string) {
	w.t.Helper()
	path = filepath.Join(w.t.TempDir(), "backup.db")
	must(w.t, w.Backup(w.t.Context(), path))
	return path
}

func TestABackupTakenDuringPlayRestoresAndPlaysOn(t *testing.T) {
	w := newWorld(t)
	halfway := w.start(bob, mini)
	var stop atomic.Bool
	var player sync.WaitGroup
	var wins atomic.Int64
	player.Go(func() {
		for !stop.Load() {
			w.win(alice, w.start(alice, mini), time.Second)
			wins.Add(1)
		}
	})
	defer player.Wait()
	defer stop.Store(true)
	for range 20 {
		shown := int(wins.Load())
		restored := worldAt(t, w.backedUp())
		report, counted := restored.check(), restored.tally(alice, match.Solo).Wins
		if counted < shown || counted != report.Games-report.Running {
			t.Errorf("%d wins were shown before the backup, which counts %d and holds %v", shown, counted, report)
		}
		restored.win(bob, restored.load(halfway.ID), time.Second)
		restored.wantRecord(bob, match.Solo, 1, 1)
	}
}

func TestAFailedBackupLeavesNothingBehind(t *testing.T) {
	w := newWorld(t)
	folder := filepath.Dir(w.path)
	must(t, os.Mkdir(filepath.Join(folder, "folder"), 0o700))
	for _, name := range []string{"test.db", "folder", "missing/backup.db"} {
		if w.Backup(w.t.Context(), filepath.Join(folder, name)) == nil {
			t.Errorf("backed up to %s", name)
		}
	}
	files, err := os.ReadDir(folder)
	must(t, err)
	same(t, "files", len(files), 2)
}

func TestABackupHoldsNothingThatWasErased(t *testing.T) {
	w := newWorld(t)
	for range 50 {
		w.win(alice, w.start(alice, mini), time.Second)
	}
	w.start(bob, mini)
	must(t, failure(w.Forget(alice.Player, w.now)))
	copies := func(path string) int {
		data := readFile(t, path)
		return bytes.Count(data, idKey(alice.Player)) + bytes.Count(data, binary.AppendUvarint(nil, uint64(alice.Player)))
	}
	same(t, "the database's free pages have the ID", copies(w.path) > 0, true)
	same(t, "copies of the ID in a backup", copies(w.backedUp()), 0)
}

func TestABackupLeavesTheDatabaseRoomToGrow(t *testing.T) {
	w := newWorld(t)
	pretendedRoom.Store(4 * uint64(len(readFile(t, w.path))))
	defer pretendedRoom.Store(0)
	refused(t, "a backup that would nearly fill the disk", w.Backup(t.Context(), filepath.Join(t.TempDir(), "copy.db")), syscall.ENOSPC)
}

func TestACopyOfAStoppedDatabaseNeedsOnlyItsOwnRoom(t *testing.T) {
	backup := fileOf(t, soundFile(t))
	pretendedRoom.Store(uint64(len(readFile(t, backup))))
	defer pretendedRoom.Store(0)
	must(t, failure(Rebuild(t.Context(), backup, "", filepath.Join(t.TempDir(), "restored.db"), Label{})))
}

// saving is a context that saves each time that it is asked whether it is done, as a backup does between its stretches.
type saving struct {
	context.Context
	save func()
}

func (s saving) Err() error {
	s.save()
	return nil
}

// With no addresses set aside, as on Windows and in 32 bits, a save that outgrows the mapping waits for every open read.
func TestABackupHoldsUpNoSaveAndMissesNone(t *testing.T) {
	w := newWorld(t)
	w.playHistory(1200)
	must(t, w.Close())
	s := newStore(w.path, Options{})
	var err error
	s.db, err = openPrepared(w.path, bolt.Options{NoSync: true}, func(*bolt.DB) error { return nil })
	must(t, err)
	s.label, s.format, s.opened = w.label, w.format, w.opened
	s.writer.Go(s.commitQueue)
	w.Store, w.lastID = s, 1200

	before, stretches := len(readFile(t, w.path)), 0
	path := filepath.Join(t.TempDir(), "backup.db")
	must(t, w.Backup(saving{t.Context(), func() {
		stretches++
		w.win(alice, w.start(alice, mini), time.Second)
		must(t, failure(w.Forget(match.Player(stretches), w.now)))
		must(t, failure(w.ChangeProfile(bob, func(p *Profile) { p.Theme = strings.Repeat("x", 2*before) })))
	}}, path))
	same(t, "the file doubled meanwhile", len(readFile(t, w.path)) > 2*before, true)
	same(t, "the backup", worldAt(t, path).digest(), w.digest())
}

func TestOnlyADraftThatNobodyIsWritingIsCleared(t *testing.T) {
	folder := t.TempDir()
	live := worldAt(t, NewDraft(folder))
	dead, other := NewDraft(folder), filepath.Join(folder, ".download.part")
	must(t, errors.Join(os.WriteFile(dead, nil, 0o600), os.WriteFile(other, nil, 0o600)))
	ClearDrafts(folder)
	left, err := filepath.Glob(filepath.Join(folder, ".*"))
	must(t, err)
	same(t, "files", left, []string{other, live.path})
}
