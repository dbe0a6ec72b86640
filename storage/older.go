package storage

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/internal/support/remedy"
)

// backUpBeforeUpgrade leaves a labelled copy that the previous release can open. An upgrade that was cut short has had one.
func (s *Store) backUpBeforeUpgrade(label Label) error {
	var begun bool
	err := s.viewFile(func(tx *bolt.Tx) error {
		begun = upgradeBegun(tx)
		return nil
	})
	log := s.options.Log.With("from_format", s.format, "to_format", len(migrations))
	if begun {
		log.Info("finishing an upgrade of the database that was cut short")
	}
	if err != nil || begun || s.options.SafetyCopy == nil {
		return err
	}
	path, err := s.options.SafetyCopy()
	if err == nil {
		err = s.writeCopy(context.Background(), path, roomToUpgrade, func(copied *bolt.DB) error { return copied.Update(label.put) })
	}
	if err != nil {
		return &SafetyCopyError{remedy.ForFile(path, err)}
	}
	log.Info("backed up the database, and upgrading it", "backup", path)
	return nil
}

// SafetyCopyError is an upgrade that was not begun, since the file could not be copied first.
type SafetyCopyError struct{ Cause error }

func (e *SafetyCopyError) Error() string {
	return "it was not upgraded, since it could not be backed up first: " + e.Cause.Error()
}

func (e *SafetyCopyError) Unwrap() error { return e.Cause }

// roomToUpgrade allows for an upgrade that rewrites every page.
func roomToUpgrade(size uint64) uint64 { return size + growthStep }

// olderFile is a temporary copy of a file in an older format, upgraded when first asked for, so that the file need not change.
type olderFile struct {
	once sync.Once
	copy *bolt.DB
	err  error
}

// upgraded gives the data in this release's format.
func (s *Store) upgraded() (*bolt.DB, error) {
	o := s.older
	if o == nil {
		return s.db, nil
	}
	o.once.Do(func() {
		o.err = s.viewFile(func(tx *bolt.Tx) error { return verifyPages(tx, true) })
		if o.err != nil {
			return
		}
		// A container may have no temporary folder, or a small one.
		for _, parent := range []string{os.TempDir(), filepath.Dir(s.path)} {
			if o.copy, o.err = s.upgradeCopyIn(parent); o.err == nil || errors.Is(o.err, ErrDamaged) {
				return
			}
			o.err = fmt.Errorf("format %d is read through a temporary copy, for which TMPDIR may name a folder: %w", s.format, remedy.ForFolder(parent, o.err))
		}
	})
	return o.copy, o.err
}

func (s *Store) upgradeCopyIn(folder string) (*bolt.DB, error) {
	path := NewDraft(folder)
	if err := s.writeCopy(context.Background(), path, roomToUpgrade, func(*bolt.DB) error { return nil }); err != nil {
		return nil, err
	}
	db, err := openPrepared(path, bolt.Options{NoSync: true, NoGrowSync: true}, func(db *bolt.DB) error { return migrate(db, s.format, Label{}) })
	if err != nil {
		_ = os.Remove(path) // at worst it is cleared later
		return nil, err
	}
	return db, nil
}

func (o *olderFile) discardCopy() error {
	o.once.Do(func() { o.err = os.ErrClosed })
	if o.copy == nil {
		return nil
	}
	path := o.copy.Path()
	return errors.Join(o.copy.Close(), os.Remove(path))
}
