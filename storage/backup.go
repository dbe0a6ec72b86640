package storage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/internal/support/remedy"
)

// Backup copies the live data while play goes on, so nothing that was erased is
// in the copy. The file at path appears, or is replaced, only once it is whole
// and on disk. Its records are not read: see Check.
func (s *Store) Backup(ctx context.Context, path string) error {
	if target, err := os.Stat(path); err == nil {
		if own, err := os.Stat(s.path); err == nil && os.SameFile(own, target) {
			return fmt.Errorf("back up to %s: that is the database itself", path)
		}
	}
	err := writeCopy(ctx, s.db, path, 0)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, ErrDamaged), errors.Is(err, errForeign):
		s.doubtPages()
		err = explain(s.path, err)
	default:
		err = remedy.ForFile(path, err)
	}
	return fmt.Errorf("back up to %s: %w", path, err)
}

// Changes rises whenever something is stored that an earlier backup lacks.
func (s *Store) Changes() uint64 { return s.changes.Load() }

// roomIn is freeBytes, but for tests.
var roomIn = freeBytes

// needRoom comes before any copy, since filling the disk would fail a running bot's saves.
func needRoom(folder string, room uint64) error {
	if free := roomIn(folder); free < room {
		return fmt.Errorf("%w (%d bytes are needed, and %d are free)", syscall.ENOSPC, room, free)
	}
	return nil
}

// roomToGrow is what a copy leaves free, for a database of the given size.
func roomToGrow(size uint64) uint64 { return 16*growthStep + size/4 }

// writeCopy needs room for the copy, for the database to grow, and for extra bytes.
func writeCopy(ctx context.Context, db *bolt.DB, path string, extra uint64) error {
	err := guard(func() error {
		return db.View(func(tx *bolt.Tx) error {
			size := uint64(tx.Size())
			return cmp.Or(needRoom(filepath.Dir(path), size+roomToGrow(size)+extra), verifyTree(tx))
		})
	})
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*.part")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	err = compact(ctx, db, draft.Name())
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return Rename(draft.Name(), path)
}

func compact(ctx context.Context, db *bolt.DB, path string) error {
	target, err := bolt.Open(path, 0o600, &bolt.Options{NoSync: true, NoGrowSync: true})
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { target.Close() })() // which stops the copying at its next commit
	err = guard(func() error {
		return db.View(func(tx *bolt.Tx) error {
			return tx.ForEach(func(name []byte, source *bolt.Bucket) error { return copyBucket(target, name, source) })
		})
	})
	return errors.Join(err, target.Close())
}

// copyBucket has committed everything when it returns. bolt.Compact will not do: its last commit
// comes after its read has ended, and so can copy pages that a save has reused meanwhile.
func copyBucket(target *bolt.DB, name []byte, source *bolt.Bucket) error {
	const bytesPerCommit = 1 << 20
	cursor := source.Cursor()
	k, v := cursor.First()
	for {
		err := target.Update(func(tx *bolt.Tx) error {
			copied, err := tx.CreateBucketIfNotExists(name)
			if err != nil {
				return err
			}
			copied.FillPercent = 1 // the keys come in order
			for size := 0; k != nil && size < bytesPerCommit; k, v = cursor.Next() {
				if err := copied.Put(k, v); err != nil {
					return err
				}
				size += len(k) + len(v)
			}
			return copied.SetSequence(source.Sequence())
		})
		if err != nil || k == nil {
			return err
		}
	}
}

// Rename is os.Rename, after which a power cut cannot bring the old name back.
func Rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(to)); err == nil {
		_ = folder.Sync() // not every system can sync a folder
		_ = folder.Close()
	}
	return nil
}
