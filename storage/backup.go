package storage

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Backup writes a consistent copy of the database while play goes on. The file
// at path appears, or is replaced, only once the copy is whole and on disk.
func (s *Store) Backup(path string) error {
	if err := s.backup(path); err != nil {
		return fmt.Errorf("back up to %s: %w", path, err)
	}
	return nil
}

func (s *Store) backup(path string) error {
	if target, err := os.Stat(path); err == nil {
		if own, err := os.Stat(s.path); err == nil && os.SameFile(own, target) {
			return errors.New("that is the database itself")
		}
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*.part")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	buffer := bufio.NewWriterSize(draft, 1<<18)
	_, err = read(s, func(t *txn) (int64, error) { return t.tx.WriteTo(buffer) })
	if err := errors.Join(err, buffer.Flush(), draft.Sync(), draft.Close()); err != nil {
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
