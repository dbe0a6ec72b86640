package storage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"syscall"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/internal/support/remedy"
)

// Backup copies the live data while play goes on, so nothing that was erased before
// it began is in the copy. The file at path appears, or is replaced, only once it
// is whole and on disk. Its records are not read: see Check.
func (s *Store) Backup(ctx context.Context, path string) error {
	if target, err := os.Stat(path); err == nil && os.SameFile(s.opened, target) {
		return fmt.Errorf("back up to %s: that is the database itself", path)
	}
	meanwhile := s.record()
	defer meanwhile.end()
	err := s.writeCopy(ctx, path, s.roomToGrow, func(copied *bolt.DB) error {
		reached := s.cutJournal(meanwhile)
		if s.format < journalledFormat {
			return nil
		}
		if err := meanwhile.changes.commitTo(copied, reached); err != nil {
			return err
		}
		return seal(copied, reached)
	})
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case s.failure() != nil:
		err = s.failure()
	case errors.Is(err, ErrDamaged), errors.Is(err, errForeign):
		s.doubtPages()
		err = explain(s.path, err)
	default:
		err = remedy.ForFile(path, err)
	}
	return fmt.Errorf("back up to %s: %w", path, err)
}

// cutJournal ends the journal's file at the same commit as the recording.
func (s *Store) cutJournal(r *recording) (reached Label) {
	s.committing.Lock()
	defer s.committing.Unlock()
	s.journal.cut()
	return r.endBetweenCommits()
}

// seal puts the digest of a finished copy in its label.
func seal(copied *bolt.DB, label Label) (err error) {
	if label.digest, err = viewer(copied.View).digest(); err != nil {
		return err
	}
	return copied.Update(label.put)
}

// Changes rises whenever something is stored that an earlier backup lacks.
func (s *Store) Changes() uint64 { return s.changes.Load() }

// pretendedRoom is zero outside tests, which set it in place of a disk's free bytes.
var pretendedRoom atomic.Uint64

// needRoom comes before any copy, since filling the disk would fail a running bot's saves.
func needRoom(folder string, room uint64) error {
	if free := cmp.Or(pretendedRoom.Load(), freeBytes(folder)); free < room {
		return fmt.Errorf("%w (%d bytes are needed, and %d are free)", syscall.ENOSPC, room, free)
	}
	return nil
}

// roomToGrow is what a backup leaves free, for a database of the given size. One that is not being played on needs none.
func (s *Store) roomToGrow(size uint64) uint64 {
	if s.db.IsReadOnly() {
		return 0
	}
	return 16*growthStep + size/4
}

// writeCopy copies the file in its own format, and has finish complete the copy before that gets its name.
// spare says how much room must be left over, given the file's size.
func (s *Store) writeCopy(ctx context.Context, path string, spare func(size uint64) uint64, finish func(*bolt.DB) error) error {
	draft := NewDraft(filepath.Dir(path))
	defer os.Remove(draft)
	err := s.viewFile(func(tx *bolt.Tx) error {
		size := uint64(tx.Size())
		return needRoom(filepath.Dir(path), size+spare(size))
	})
	if err != nil {
		return err
	}
	copied, err := bolt.Open(draft, 0o600, &bolt.Options{NoSync: true, NoGrowSync: true, OpenFile: openOwnerOnly})
	if err != nil {
		return err
	}
	err = guard(func() error {
		if err := s.copyInto(ctx, copied); err != nil {
			return err
		}
		return finish(copied)
	})
	if err := cmp.Or(err, copied.Sync()); err != nil {
		return errors.Join(err, copied.Close())
	}
	if err := copied.Close(); err != nil {
		return err
	}
	return Rename(draft, path)
}

func (s *Store) copyInto(ctx context.Context, copied *bolt.DB) error {
	err := s.viewFile(func(source *bolt.Tx) error {
		return copied.Update(func(tx *bolt.Tx) error { return copyOutline(source, tx) })
	})
	if err != nil {
		return err
	}
	for pairs, err := range viewer(s.viewFile).stretches() {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if err := copied.Update(func(tx *bolt.Tx) error { return putInOrder(tx, pairs) }); err != nil {
			return err
		}
	}
	return nil
}

// copyOutline makes each of the source's buckets, and fills that of the format.
func copyOutline(source, tx *bolt.Tx) error {
	if _, err := readFormat(source); err != nil {
		return err
	}
	err := source.ForEach(func(name []byte, _ *bolt.Bucket) error {
		_, err := tx.CreateBucket(name)
		return err
	})
	if err != nil {
		return err
	}
	return source.Bucket(formatBucket).ForEach(tx.Bucket(formatBucket).Put)
}

func putInOrder(tx *bolt.Tx, pairs []pair) error {
	b := tx.Bucket([]byte(bucketNames[pairs[0].bucket]))
	b.FillPercent = 1
	for _, p := range pairs {
		if err := b.Put(p.key, p.value); err != nil {
			return err
		}
	}
	return nil
}
