// Package backups copies a running database, keeps the newest copies, and puts one back.
package backups

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/internal/support/remedy"
	"github.com/minesweeper/minesweeper/storage"
)

const stamp = "20060102T150405Z"

// keepAside is how long a file is kept that an upgrade or a restore has set aside.
const keepAside = 30 * 24 * time.Hour

// Kind says why a copy was made. It ends the copy's name.
type Kind string

const (
	// Scheduled copies are kept by number.
	Scheduled Kind = ".db"
	// Rolling is the one copy that is renewed each hour, and at a stop.
	Rolling Kind = "-rolling.db"
	// BeforeUpgrade copies can be opened by the release before.
	BeforeUpgrade Kind = "-before-upgrade.db"
	// replaced is a database that a restore has put aside. It is no backup, and it stays in its own folder.
	replaced Kind = "-replaced"
)

// Folder is where a database's copies are.
type Folder struct {
	// Database is the path of the original, after which the copies are named.
	Database string
	Dir      string
}

// Copy is a backup.
type Copy struct {
	Path string
	At   time.Time
	Kind Kind
}

// Path names a copy that is made at a time.
func (f Folder) Path(kind Kind, at time.Time) string {
	return filepath.Join(f.Dir, f.prefix()+at.UTC().Format(stamp)+string(kind))
}

func (f Folder) prefix() string { return strings.TrimSuffix(filepath.Base(f.Database), ".db") + "-" }

// beside is the database's own folder.
func (f Folder) beside() Folder { return Folder{f.Database, filepath.Dir(f.Database)} }

// List gives the backups, newest first. Any that a wrong clock has dated in the future come last.
func (f Folder) List() []Copy { return f.list(Rolling, Scheduled, BeforeUpgrade) }

// list puts the earlier of the kinds first among copies of the same second.
func (f Folder) list(kinds ...Kind) (copies []Copy) {
	entries, _ := os.ReadDir(f.Dir) // a folder that cannot be read fails the next backup, which says why
	for _, kind := range kinds {
		for _, entry := range entries {
			path := filepath.Join(f.Dir, entry.Name())
			at, err := time.Parse(stamp, strings.TrimSuffix(strings.TrimPrefix(entry.Name(), f.prefix()), string(kind)))
			if err == nil && path == f.Path(kind, at) {
				copies = append(copies, Copy{path, at, kind})
			}
		}
	}
	now := time.Now()
	age := func(c Copy) time.Duration {
		if c.At.After(now) {
			return math.MaxInt64
		}
		return now.Sub(c.At)
	}
	slices.SortStableFunc(copies, func(a, b Copy) int { return cmp.Compare(age(a), age(b)) })
	return copies
}

func (f Folder) paths() (paths []string) {
	for _, c := range f.List() {
		paths = append(paths, c.Path)
	}
	return paths
}

// Age is how old the copy is, to the minute.
func (c Copy) Age() time.Duration { return time.Since(c.At).Round(time.Minute) }

// Prepare makes the folder and proves that it can be written, so that a mistake
// stops the start rather than showing on the day that a backup is needed.
func (f Folder) Prepare() error {
	// The folders above are not made for a database whose path is mistyped.
	if _, err := os.Stat(filepath.Dir(f.Database)); err != nil {
		return nil //nolint:nilerr // opening the database reports it
	}
	if err := os.MkdirAll(f.Dir, 0o700); err != nil {
		return remedy.ForFolder(f.Dir, err)
	}
	return remedy.TryWriting(f.Dir)
}

// RefuseLostDatabase gives an error if the database is missing or empty although it has backups.
// Started as a new one, it would push them all out.
func (f Folder) RefuseLostDatabase() error {
	info, err := os.Stat(f.Database)
	state := "missing"
	switch {
	case err == nil && info.Size() == 0 && !info.IsDir():
		state = "empty"
	case !errors.Is(err, fs.ErrNotExist):
		return nil
	}
	if len(f.List()) == 0 {
		return nil
	}
	return fmt.Errorf(`database %s is %s, but %s holds backups of it; restore the newest backup with "minesweeper restore", `+
		"or to start afresh, move them out of that folder", f.Database, state, f.Dir)
}

// Open opens the database for a bot, and mends its damaged records from the backups.
func (f Folder) Open(log *slog.Logger) (*storage.Store, error) {
	if err := f.RefuseLostDatabase(); err != nil {
		return nil, err
	}
	f.clearDrafts()
	store, err := storage.Open(f.Database, storage.Options{
		Log: log, Backups: f.paths, SafetyCopy: func() string { return f.Path(BeforeUpgrade, time.Now()) },
	})
	if _, noCopy := errors.AsType[*storage.SafetyCopyError](err); noCopy {
		return nil, fmt.Errorf("%w, or set MINESWEEPER_BACKUP_DIR to a folder on another disk", err)
	} else if err != nil {
		return nil, err
	}
	if err := store.Mend(); err != nil {
		log.Error(`could not mend the database; stop the bot, and run "minesweeper restore"`, "error", err)
	}
	return store, nil
}

// clearDrafts deletes the unfinished copies that a killed process leaves. Their
// names are a backup's, with dots before and ".part" after.
func (f Folder) clearDrafts() {
	entries, _ := os.ReadDir(f.Dir) // the first backup reports a bad folder
	for _, entry := range entries {
		rest, ours := strings.CutPrefix(strings.TrimLeft(entry.Name(), "."), strings.TrimLeft(f.prefix(), "."))
		_, err := time.Parse(stamp, rest[:min(len(rest), len(stamp))])
		if ours && err == nil && strings.HasSuffix(rest, ".part") {
			_ = os.Remove(filepath.Join(f.Dir, entry.Name())) // at worst it wastes space
		}
	}
}

// Check reads all of the database or backup at path, and changes nothing.
func Check(path string) (storage.Report, error) {
	store, err := storage.OpenReadOnly(path)
	if err != nil {
		return storage.Report{}, err
	}
	defer store.Close()
	return store.Check()
}

// Cause words a backup's fault without the advice that follows, which is meant for a database.
func Cause(err error) string {
	cause, _, _ := strings.Cut(err.Error(), "; ")
	return cause
}
