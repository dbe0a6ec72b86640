package storage

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/internal/remedy"
)

// Backup writes a consistent copy of the database while play goes on. The file
// at path appears, or is replaced, only once the copy is whole and on disk, and
// its pages are sound. Check also reads its records.
func (s *Store) Backup(path string) error {
	if target, err := os.Stat(path); err == nil {
		if own, err := os.Stat(s.path); err == nil && os.SameFile(own, target) {
			return fmt.Errorf("back up to %s: that is the database itself", path)
		}
	}
	err := guard(func() error {
		return s.db.View(func(tx *bolt.Tx) error { return writeCopy(tx, path, uint64(tx.Size())) })
	})
	switch {
	case err == nil:
		return nil
	case errors.Is(err, ErrDamaged), errors.Is(err, errForeign):
		s.doubtPages()
		err = explain(s.path, err)
	default:
		err = remedy.ForFile(path, err)
	}
	return fmt.Errorf("back up to %s: %w", path, err)
}

// removeDrafts deletes what a killed writeCopy to path has left.
func removeDrafts(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path)) // at worst they waste space
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, "."+filepath.Base(path)+".") && strings.HasSuffix(name, ".part") {
			_ = os.Remove(filepath.Join(filepath.Dir(path), name))
		}
	}
}

// roomIn is freeBytes, but for tests.
var roomIn = freeBytes

// needRoom comes before any copy, since filling the disk would fail a running bot's saves.
func needRoom(folder string, room uint64) error {
	if free := roomIn(folder); free < room {
		return fmt.Errorf("%w (%d bytes are needed, and %d are free)", syscall.ENOSPC, room, free)
	}
	return nil
}

func writeCopy(tx *bolt.Tx, path string, room uint64) error {
	if err := needRoom(filepath.Dir(path), room); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*.part")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	buffer := bufio.NewWriterSize(draft, 1<<18)
	err = guard(func() error { _, err := tx.WriteTo(buffer); return err })
	if err := errors.Join(err, buffer.Flush(), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	copied, _, err := inspect(draft.Name(), true)
	if err != nil {
		return err
	}
	if err := copied.Close(); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync() // not every system can sync a folder
		_ = folder.Close()
	}
	return nil
}
