package storage

import (
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

func (w *world) backedUp() (path string) {
	w.t.Helper()
	path = filepath.Join(w.t.TempDir(), "backup.db")
	must(w.t, w.Backup(path))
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
	for range 5 {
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
		if w.Backup(filepath.Join(folder, name)) == nil {
			t.Errorf("backed up to %s", name)
		}
	}
	files, err := os.ReadDir(folder)
	must(t, err)
	same(t, "files", len(files), 2)
}
