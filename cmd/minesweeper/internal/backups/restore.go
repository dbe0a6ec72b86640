package backups

import (
	"cmp"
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
	storage.Rebuilt
	// Skipped has the fault of each backup that may be newer.
	Skipped []string
	// Fault is what the journal brought back that fails a check, or empty.
	Fault string
	// Aside is where the old database now is, or empty if there was none.
	Aside string
}

// Restore puts the backup at path, or with no path the newest sound one, in place of the database,
// with all that the journal adds to it. After an error nothing has changed.
func (f Folder) Restore(ctx context.Context, path string) (done Restored, err error) {
	found := f.survey()
	if found.inUse() {
		return done, f.errInUse()
	}
	defer f.clearDrafts() // not before, since the host may have named one
	if path == "" {
		done.From, done.Skipped, err = found.newestSound()
	} else {
		done.From, err = describe(path)
	}
	if err != nil {
		return done, err
	}
	replacing := found.replacedBy(done.From)
	if storage.Claimed(f.Dir, replacing.Database) {
		return done, f.errInUse()
	}
	target := f.beside()
	old, missing := os.Stat(target.Database)
	if chosen, err := os.Stat(done.From.Path); missing == nil && err == nil && (old.IsDir() || os.SameFile(old, chosen)) {
		return done, fmt.Errorf("%s cannot take the place of %s; correct one of the two paths", done.From.Path, f.Database)
	}
	draft := storage.NewDraft(target.Dir)
	defer os.Remove(draft)
	if done.Rebuilt, err = storage.Rebuild(ctx, done.From.Path, f.Dir, draft, replacing); err != nil {
		return done, fmt.Errorf("nothing was changed, since the new file could not be made: %w", err)
	}
	if done.Replayed > 0 {
		if report, err := Check(draft); err != nil {
			done.Fault = cmp.Or(strings.Join(report.Problems, "; "), Cause(err))
		}
	}
	done.Aside, err = target.putInPlace(draft)
	return done, err
}

func (f Folder) errInUse() error {
	return fmt.Errorf("database %s is in use; stop the bot first", f.Database)
}

// newestSound also gives the faults of the backups that it passed over.
func (s survey) newestSound() (chosen Copy, skipped []string, err error) {
	own := s.own()
	if len(s.owners) > 1 {
		return chosen, nil, fmt.Errorf("%s holds backups of several databases that could be %s; name the one to restore: %s", s.Dir, s.Database, choices(s.owners))
	}
	if strangers := s.strangers(); len(own) == 0 && len(strangers) > 0 {
		return chosen, nil, fmt.Errorf("%s holds no backup of %s; if it has moved, name the one to restore: %s", s.Dir, s.Database, choices(strangers))
	}
	if len(own) == 0 {
		return chosen, nil, fmt.Errorf("%s holds no backup of %s; name a file, or run this in the bot's folder with the bot's settings", s.Dir, s.Database)
	}
	for _, candidate := range own {
		// A backup that has lost its label comes last, but its date may show that it was newer.
		if chosen.Path != "" && (candidate.Database != 0 || !candidate.At.After(chosen.At)) {
			continue
		}
		if _, err := Check(candidate.Path); err != nil {
			skipped = append(skipped, Cause(err))
		} else if chosen.Path == "" {
			chosen = candidate
		}
	}
	if chosen.Path == "" {
		return chosen, nil, fmt.Errorf("nothing was changed, since no backup passed its check: %s", strings.Join(skipped, "; "))
	}
	return chosen, skipped, nil
}

func choices(copies []Copy) string {
	var each []string
	for _, c := range copies {
		each = append(each, fmt.Sprintf("%s (of %s)", c.Path, c.Home))
	}
	return strings.Join(each, ", ")
}

// describe checks a file that the host has named. It is dated by its name if that is one of ours, or else by when it was last written.
func describe(path string) (Copy, error) {
	if _, err := Check(path); err != nil {
		return Copy{}, fmt.Errorf("nothing was changed, since no backup passed its check: %s", Cause(err))
	}
	info, err := os.Stat(path)
	if err != nil {
		return Copy{}, err
	}
	described := Copy{Path: path, At: info.ModTime()}
	if parts := copyName.FindStringSubmatch(filepath.Base(path)); parts != nil {
		if at, err := time.Parse(stamp, parts[2]); err == nil {
			described.At = at
		}
	}
	described.Label, err = storage.ReadLabel(path)
	return described, err
}

// replacedBy labels the database that a backup is to replace, at the highest commit that its file or its backups show.
func (s survey) replacedBy(backup Copy) (label storage.Label) {
	if i := indexOf(s.owners, backup.Database); i >= 0 {
		label = s.owners[i].Label
	} else if len(s.owners) == 1 {
		label = s.owners[0].Label
	}
	if (label.Database == 0 || label.Database == s.file.Database) && s.file.Commit.Number > label.Commit.Number {
		return s.file
	}
	return label
}

// putInPlace gives a draft the database's name, and says where the old file went.
func (f Folder) putInPlace(draft string) (aside string, err error) {
	if _, missing := os.Stat(f.Database); missing != nil {
		return "", remedy.ForFile(f.Database, storage.Rename(draft, f.Database))
	}
	aside = f.UnusedPath(replaced, time.Now())
	if err := os.Rename(f.Database, aside); err != nil {
		return "", remedy.ForFile(f.Database, err)
	}
	if err := storage.Rename(draft, f.Database); err != nil {
		return "", errors.Join(remedy.ForFile(f.Database, err), os.Rename(aside, f.Database))
	}
	return aside, nil
}
