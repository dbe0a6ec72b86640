package storage

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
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
	roomIn = func(string) uint64 { return 4 * uint64(len(readFile(t, w.path))) }
	defer func() { roomIn = freeBytes }()
	refused(t, "a backup that would nearly fill the disk", w.Backup(t.Context(), filepath.Join(t.TempDir(), "copy.db")), syscall.ENOSPC)
}

func TestABackupSpansSeveralCommits(t *testing.T) {
	open := func(path string) *bolt.DB {
		db, err := bolt.Open(path, 0o600, &bolt.Options{NoSync: true})
		must(t, err)
		t.Cleanup(func() { db.Close() })
		return db
	}
	const keys = 9
	source, path := open(filepath.Join(t.TempDir(), "source.db")), filepath.Join(t.TempDir(), "copy.db")
	must(t, source.Update(func(tx *bolt.Tx) error {
		b, err := tx.CreateBucket([]byte("b"))
		for i := range byte(keys) {
			err = errors.Join(err, b.Put([]byte{i}, make([]byte, 1<<20)))
		}
		return errors.Join(err, b.SetSequence(7))
	}))
	must(t, compact(t.Context(), source, path))
	must(t, open(path).View(func(tx *bolt.Tx) error {
		if b := tx.Bucket([]byte("b")); b.Stats().KeyN != keys || b.Sequence() != 7 {
			t.Errorf("the copy has %d keys and the sequence %d", b.Stats().KeyN, b.Sequence())
		}
		return nil
	}))
}
