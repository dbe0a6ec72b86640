// Package backups copies a running database, keeps the newest copies, and puts one back.
package backups

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/internal/support/owneronly"
	"github.com/minesweeper/minesweeper/internal/support/remedy"
	"github.com/minesweeper/minesweeper/storage"
)

// Folder is where a database's copies and its journal are. Other databases may have theirs there too.
type Folder struct {
	// Database is the path of the original, after which the copies are named.
	Database string
	Dir      string
	// Off makes no copies and writes no journal. Those that are there still count.
	Off bool
}

// Prepare makes the folder and proves that it can be written, so that a mistake
// stops the start rather than showing on the day that a backup is needed.
func (f Folder) Prepare() error {
	// The folders above are not made for a database whose path is mistyped.
	if _, err := os.Stat(filepath.Dir(f.Database)); err != nil {
		return nil //nolint:nilerr // opening the database reports it
	}
	if err := f.make(); err != nil {
		return err
	}
	return remedy.TryWriting(f.Dir)
}

// make leaves the permissions of a folder that exists to whoever made it.
func (f Folder) make() error {
	_, missing := os.Stat(f.Dir)
	if err := os.MkdirAll(f.Dir, 0o700); err != nil {
		return remedy.ForFolder(f.Dir, err)
	}
	if missing != nil {
		_ = owneronly.Restrict(f.Dir) // some disks, such as FAT, know of no owners
	}
	return nil
}

// RefuseLostDatabase gives an error if the database has backups, and its file is missing, empty, older or another's.
// Played on, that would undo all that they hold.
func (f Folder) RefuseLostDatabase() error {
	const restore = `restore the newest backup with "minesweeper restore"`
	s := f.survey()
	info, err := os.Stat(f.Database)
	state := "missing"
	switch {
	case s.fault == nil && len(s.owners) > 0 && !slices.ContainsFunc(s.owners, s.fileFollows):
		return fmt.Errorf("database %s is older than its backups in %s, or is another database; %s, "+
			"or to go on from this file, move it aside and give that command its name", f.Database, f.Dir, restore)
	case len(s.own()) == 0:
		return nil
	case err == nil && info.Size() == 0 && !info.IsDir():
		state = "empty"
	case !errors.Is(err, fs.ErrNotExist):
		return nil
	}
	return fmt.Errorf("database %s is %s, but %s holds backups of it; %s, or to start afresh, move them away or choose another MINESWEEPER_BACKUP_DIR",
		f.Database, state, f.Dir, restore)
}

func (s survey) fileFollows(backup Copy) bool {
	return s.file.Database == backup.Database && s.file.Commit.Number >= backup.Commit.Number
}

// Open opens the database for a bot, and mends it from its newest backup and the journal.
func (f Folder) Open(log *slog.Logger) (*storage.Store, error) {
	if err := f.RefuseLostDatabase(); err != nil {
		return nil, err
	}
	f.clearDrafts()
	store, err := storage.Open(f.Database, storage.Options{
		Log: log, Folder: f.Dir, Journal: !f.Off, Backups: f.paths,
		SafetyCopy: func() (string, error) { return f.UnusedPath(BeforeUpgrade, time.Now()), f.make() },
	})
	if _, noCopy := errors.AsType[*storage.SafetyCopyError](err); noCopy {
		return nil, fmt.Errorf("%w, or set MINESWEEPER_BACKUP_DIR to a folder on another disk", err)
	} else if err != nil {
		return nil, err
	}
	err = store.Mend()
	if fault := store.Health(); fault != nil {
		_ = store.Close() // the fault is already known
		return nil, fault
	}
	if err != nil {
		log.Error(`could not mend the database; stop the bot, and run "minesweeper restore"`, "error", err)
	}
	return store, nil
}

// InUse reports whether a bot is running on the database, even if its file has since been deleted or ruined.
func (f Folder) InUse() bool { return f.survey().inUse() }

func (s survey) inUse() bool {
	return errors.Is(s.fault, storage.ErrInUse) || len(s.owners) == 1 && storage.Claimed(s.Dir, s.owners[0].Database)
}

// clearDrafts deletes the unfinished copies that killed processes have left, those of earlier releases included.
func (f Folder) clearDrafts() {
	backup := `\.+` + regexp.QuoteMeta(strings.TrimLeft(f.prefix(), ".")) + stampPattern + `.*\.part`
	restore := `\.?` + regexp.QuoteMeta(filepath.Base(f.Database)) + `\.restoring(\.\d+\.part)?`
	earlier := regexp.MustCompile(`^(` + backup + `|` + restore + `)$`)
	for _, dir := range []string{f.Dir, f.beside().Dir} {
		storage.ClearDrafts(dir)
		entries, _ := os.ReadDir(dir) // the first backup reports a bad folder
		for _, entry := range entries {
			if earlier.MatchString(entry.Name()) {
				_ = os.Remove(filepath.Join(dir, entry.Name())) // it is tried again at the next start
			}
		}
	}
	storage.ClearDrafts(os.TempDir())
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
