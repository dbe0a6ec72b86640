package storage

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// errBehind is a file that lacks commits which the journal cannot supply. Played on, it would undo them.
var errBehind = errors.New("it is older than its backups")

func claimPath(folder string, database uint64) string {
	return filepath.Join(folder, fmt.Sprintf(".minesweeper-%016x.lock", database))
}

// Claimed reports whether a bot is running on the database with a label's number, and keeps its backups in the folder.
// Unlike the lock on the file, that shows even if the file has been deleted or ruined.
func Claimed(folder string, database uint64) bool { return isLocked(claimPath(folder, database)) }

func (s *Store) claim(database uint64) error {
	if s.options.Folder == "" {
		return nil
	}
	s.claimed = flock.New(claimPath(s.options.Folder, database))
	// The folder may be missing while backups are off. If they are on, the journal reports what is wrong with it.
	if got, err := s.claimed.TryLock(); err == nil && !got {
		return ErrInUse
	}
	return nil
}

func (s *Store) releaseClaim() {
	if s.claimed != nil && s.claimed.Locked() {
		_ = errors.Join(s.claimed.Close(), os.Remove(s.claimed.Path())) // one that is left behind does no harm
	}
}

func (s *Store) backups(database uint64) []string {
	if s.options.Backups == nil {
		return nil
	}
	return s.options.Backups(database)
}

// newestBackup gives the zero Label if the database has none that can be read.
func (s *Store) newestBackup(database uint64) Label {
	for _, path := range s.backups(database) {
		if label, err := ReadLabel(path); err == nil && label.Database == database {
			return label
		}
	}
	return Label{}
}

// labelHere gives the file's label as it should be in this place. A new database, or a copy of another, gets a number.
func (s *Store) labelHere() Label {
	label, folder := s.label, s.options.Folder
	isCopy := label.Database != 0 && (label.IsTaken(s.path, folder) || s.newestBackup(label.Database).IsTaken(s.path, folder))
	if isCopy {
		s.options.Log.Info("the database is a copy of another that still exists, so it gets backups of its own", "other", label.Home)
	}
	if label.Database == 0 || isCopy {
		label.Database = max(1, rand.Uint64())
	}
	label.Home, label.Folder = FullPath(s.path), FullPath(folder)
	return label
}

// missingCommits gives what the journal holds beyond a file with this label. The error is errBehind if that is not all.
func (s *Store) missingCommits(label Label) (replay, error) {
	r := journalFiles{s.options.Folder, label.Database}.replay(label.Commit, math.MaxUint64)
	if max(r.latest, s.newestBackup(label.Database).Commit.Number) > r.reached.Number {
		return r, fmt.Errorf("%w in %s", errBehind, s.options.Folder)
	}
	return r, nil
}

func (s *Store) startJournal() {
	files := journalFiles{s.options.Folder, s.label.Database}
	if s.options.Journal {
		s.journal = &journal{journalFiles: files, log: s.options.Log, wantsBackup: make(chan struct{}, 1), last: s.label.Commit.Number}
	} else if len(s.backups(s.label.Database)) > 0 {
		files.noteGap()
	}
}
