package backups

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/internal/support/remedy"
	"github.com/minesweeper/minesweeper/storage"
)

// Restored says what a restore did.
type Restored struct {
	From Copy
	// Skipped has the fault of each newer backup.
	Skipped []string
	// Aside is where the old database now is, or empty if there was none.
	Aside string
}

// Restore puts the backup at path, or with no path the newest sound one, in
// place of the database. After an error nothing has changed.
func (f Folder) Restore(ctx context.Context, path string) (done Restored, err error) {
	if InUse(f.Database) {
		return done, fmt.Errorf("database %s is in use; stop the bot first", f.Database)
	}
	candidates := f.List()
	if path != "" {
		candidates = []Copy{f.describe(path)}
	}
	for _, candidate := range candidates {
		if _, err := Check(candidate.Path); err != nil {
			done.Skipped = append(done.Skipped, Cause(err))
			continue
		}
		done.From = candidate
		done.Aside, err = f.putInPlace(ctx, candidate.Path)
		return done, err
	}
	if len(candidates) == 0 {
		return done, fmt.Errorf("%s holds no backup of %s; name a file, or run this in the bot's folder with the bot's settings", f.Dir, f.Database)
	}
	return done, fmt.Errorf("nothing was changed, since no backup passed its check: %s", strings.Join(done.Skipped, "; "))
}

// InUse reports whether a bot has the database open.
func InUse(path string) bool {
	store, err := storage.OpenReadOnly(path)
	if err == nil {
		_ = store.Close() // nothing was written
	}
	return errors.Is(err, storage.ErrInUse)
}

// describe dates a file by its name if that is one of ours, or else by when it was last written.
func (f Folder) describe(path string) Copy {
	for _, c := range (Folder{f.Database, filepath.Dir(path)}).List() {
		if c.Path == filepath.Clean(path) {
			return c
		}
	}
	described := Copy{Path: path}
	if info, err := os.Stat(path); err == nil {
		described.At = info.ModTime()
	}
	return described
}

func (f Folder) putInPlace(ctx context.Context, backup string) (aside string, err error) {
	if target, err := filepath.EvalSymlinks(f.Database); err == nil {
		f.Database = target
	}
	old, missing := os.Stat(f.Database)
	if chosen, err := os.Stat(backup); missing == nil && err == nil && (old.IsDir() || os.SameFile(old, chosen)) {
		return "", fmt.Errorf("%s cannot take the place of %s; correct one of the two paths", backup, f.Database)
	}
	source, err := storage.OpenReadOnly(backup)
	if err != nil {
		return "", err
	}
	defer source.Close()
	draft := f.Database + ".restoring"
	defer os.Remove(draft)
	if err := source.Backup(ctx, draft); err != nil {
		return "", err
	}
	if missing != nil {
		return "", remedy.ForFile(f.Database, storage.Rename(draft, f.Database))
	}
	aside = f.unusedAside()
	if err := os.Rename(f.Database, aside); err != nil {
		return "", remedy.ForFile(f.Database, err)
	}
	if err := storage.Rename(draft, f.Database); err != nil {
		return "", errors.Join(remedy.ForFile(f.Database, err), os.Rename(aside, f.Database))
	}
	return aside, nil
}

// unusedAside keeps a second restore in the same second from writing over what the first set aside.
func (f Folder) unusedAside() string {
	for at := time.Now(); ; at = at.Add(time.Second) {
		path := f.beside().Path(replaced, at)
		if _, err := os.Lstat(path); err != nil {
			return path
		}
	}
}
