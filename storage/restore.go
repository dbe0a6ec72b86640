package storage

import (
	"context"
	"math"
	"path/filepath"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/internal/support/remedy"
)

// Rebuilt says how far a backup and the journal took a database.
type Rebuilt struct {
	// Reached is zero for a backup that an earlier release made.
	Reached Commit
	// Replayed counts the commits that came from the journal.
	Replayed uint64
	// WentBack says that later commits are known to have been made, or may have been, and are not in the file.
	WentBack bool
}

// Rebuild writes the backup, and the commits that follow it in the journal, as a new file at path.
// The journal is in the folder, or beside the backup if the two were copied elsewhere.
//
// replacing labels the database whose place the file is to take, at the highest commit of which the caller knows.
// It is zero if there is none. A file that falls short of that commit is numbered past it, and so becomes the newest.
func Rebuild(ctx context.Context, backup, folder, path string, replacing Label) (done Rebuilt, err error) {
	source, err := OpenReadOnly(backup)
	if err != nil {
		return done, err
	}
	defer source.Close()
	label := source.label
	r := journalFiles{folder, label.Database}.replay(label.Commit, math.MaxUint64)
	latest := max(r.latest, replacing.Commit.Number)
	if beside := (journalFiles{filepath.Dir(backup), label.Database}).replay(label.Commit, math.MaxUint64); beside.reached.Number > r.reached.Number {
		r, latest = beside, max(latest, beside.latest)
	}
	if source.format < journalledFormat {
		r.cutShort = true
	} else {
		done.Reached, done.Replayed = r.reached, r.reached.Number-label.Commit.Number
		label.Commit = r.reached
	}
	if replacing.Database != 0 && replacing.Database != label.Database {
		label, r.cutShort = replacing, true
		latest = max(latest, journalFiles{folder, label.Database}.replay(label.Commit, math.MaxUint64).latest)
	}
	done.WentBack = r.cutShort || latest > label.Commit.Number
	if done.WentBack {
		label.Commit = commitAfter(latest)
	}
	err = source.writeCopy(ctx, path, source.roomToGrow, func(copied *bolt.DB) error {
		if label.Database == 0 {
			return nil
		}
		return r.changes.commitTo(copied, label.at(label.Commit))
	})
	if err != nil && ctx.Err() == nil {
		err = remedy.ForFile(path, err)
	}
	return done, err
}
