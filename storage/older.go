package storage

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/internal/remedy"
)

// backUpBeforeUpgrade leaves a copy that the previous release can open. The
// upgrade is safe without one, so a failure here does not stop it.
func backUpBeforeUpgrade(db *bolt.DB, format int, log *slog.Logger) {
	path := fmt.Sprintf("%s.format%d.bak", db.Path(), format)
	removeDrafts(path)
	log = log.With("from_format", format, "to_format", len(migrations))
	err := db.View(func(tx *bolt.Tx) error {
		if upgradeBegun(tx) {
			log.Info("finishing an upgrade of the database that was cut short")
			return nil
		}
		if err := writeCopy(tx, path, roomToUpgrade(tx)); err != nil {
			return err
		}
		log.Info("backed up the database, and upgrading it", "backup", path)
		return nil
	})
	if err != nil {
		log.Warn("upgrading the database without a backup", "error", remedy.ForFile(path, err))
	}
}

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
