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

// backUpBeforeUpgrade leaves a copy that the previous release can open. An upgrade that was cut short has had one.
func backUpBeforeUpgrade(db *bolt.DB, format int, options Options) error {
	var begun bool
	var size uint64
	err := db.View(func(tx *bolt.Tx) error {
		begun, size = upgradeBegun(tx), uint64(tx.Size())
		return nil
	})
	log := options.Log.With("from_format", format, "to_format", len(migrations))
	if begun {
		log.Info("finishing an upgrade of the database that was cut short")
	}
	if err != nil || begun || options.SafetyCopy == nil {
		return err
	}
	path := options.SafetyCopy()
	err = os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = writeCopy(context.Background(), db, path, size) // an upgrade can rewrite every page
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

// roomToUpgrade is enough for a copy, and as much again for what an upgrade adds.
func roomToUpgrade(tx *bolt.Tx) uint64 { return 2 * uint64(tx.Size()) }

// olderFile reads a file in an older format without changing it, by upgrading a
// temporary copy when first asked.
type olderFile struct {
	original *bolt.DB
	format   int

	once   sync.Once
	folder string
	copy   *bolt.DB
	err    error
}

func (o *olderFile) upgraded() (*bolt.DB, error) {
	o.once.Do(func() {
		o.err = o.original.View(func(tx *bolt.Tx) error { return verifyPages(tx, true) })
		if o.err != nil {
			return
		}
		// A container may have no temporary folder, or a small one.
		for _, parent := range []string{os.TempDir(), filepath.Dir(o.original.Path())} {
			if o.err = o.upgradeCopyIn(parent); o.err == nil || errors.Is(o.err, ErrDamaged) {
				return
			}
			o.err = fmt.Errorf("format %d is read through a temporary copy, for which TMPDIR may name a folder: %w", o.format, remedy.ForFolder(parent, o.err))
		}
	})
	return o.copy, o.err
}

func (o *olderFile) upgradeCopyIn(parent string) error {
	folder, err := os.MkdirTemp(parent, ".minesweeper-")
	if err != nil {
		return err
	}
	path := filepath.Join(folder, "upgraded.db")
	var db *bolt.DB
	err = o.original.View(func(tx *bolt.Tx) error {
		if err := needRoom(parent, roomToUpgrade(tx)); err != nil {
			return err
		}
		return tx.CopyFile(path, 0o600)
	})
	if err == nil {
		db, err = openUpgraded(path, bolt.Options{NoSync: true, NoGrowSync: true})
	}
	if err != nil {
		_ = os.RemoveAll(folder) // at worst it wastes space
		return err
	}
	o.folder, o.copy = folder, db
	return nil
}

func (o *olderFile) discardCopy() error {
	o.once.Do(func() { o.err = os.ErrClosed })
	if o.copy == nil {
		return nil
	}
	return errors.Join(o.copy.Close(), os.RemoveAll(o.folder))
}
