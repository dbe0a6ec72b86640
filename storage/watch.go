package storage

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	bolt "go.etcd.io/bbolt"
)

const watchEvery = time.Second

var (
	errGone        = errors.New("it was deleted or moved while the bot ran")
	errOverwritten = fmt.Errorf("%w: it was emptied or overwritten while the bot ran", ErrDamaged)
)

// Watch fails the store soon after its file is ruined, even if nobody is playing, and
// asks for a backup if the journal or its backup is deleted. It returns when ctx ends.
func (s *Store) Watch(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(watchEvery):
		}
		s.journal.checkFiles()
		known := s.Label()
		_ = s.viewFile(func(tx *bolt.Tx) error { // which fails the store for each of these faults
			if label, err := readLabel(tx); err != nil || label.Database != known.Database || label.Commit.Number < known.Commit.Number {
				return errOverwritten
			}
			return s.checkPlace(tx.Size())
		})
	}
}

// checkPlace makes sure that the next start would find the file that is being written, and at least so many bytes of it.
func (s *Store) checkPlace(size int64) error {
	switch info, err := os.Stat(s.path); {
	case errors.Is(err, fs.ErrNotExist):
		return errGone
	case err == nil && (!os.SameFile(info, s.opened) || info.Size() < size):
		return errOverwritten
	}
	return nil
}
