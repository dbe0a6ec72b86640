// Package backups copies a running database on a schedule, and keeps the newest copies.
package backups

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/internal/remedy"
	"github.com/minesweeper/minesweeper/storage"
)

const (
	stamp  = "20060102T150405Z"
	ending = ".db"
	// retryAfter is the longest wait after a backup has failed.
	retryAfter = 5 * time.Minute
)

// Schedule says when and where a database is backed up.
type Schedule struct {
	// Database is the path of the original, after which the copies are named.
	Database string
	Dir      string
	Every    time.Duration
	Keep     int
	// Write makes a whole copy at the path, or leaves nothing there.
	Write func(path string) error
	// Check reads all of a copy. Damage is storage.ErrDamaged.
	Check func(path string) error
	// Discard, unless nil, deletes the original's damaged records and names them.
	// It is called once a copy that failed its check has been kept.
	Discard func() ([]string, error)
	Log     *slog.Logger
	// Observe hears the time of the newest backup, at the start and after each
	// try. It is zero while there is none.
	Observe func(newest time.Time, failed bool)
}

// Name gives the file name for a backup of a database made at a time.
func Name(database string, at time.Time) string {
	return prefix(database) + at.UTC().Format(stamp) + ending
}

func prefix(database string) string {
	return strings.TrimSuffix(filepath.Base(database), ending) + "-"
}

// Prepare makes the folder and proves that it can be written, so that a mistake
// stops the start rather than showing on the day that a backup is needed.
func Prepare(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return remedy.ForFolder(dir, err)
	}
	return remedy.TryWriting(dir)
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

// Run makes backups until ctx ends. It counts from the newest one in the folder,
// so restarts neither put backups off nor flush out the old ones.
func (s Schedule) Run(ctx context.Context) {
	s.clearDrafts()
	_, newest := s.Newest(time.Now())
	s.Observe(newest, false)
	timer := time.NewTimer(time.Until(newest.Add(s.Every)))
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
		case <-timer.C:
		}
		if ctx.Err() != nil {
			return
		}
		now := time.Now()
		err := s.backUp(ctx, now)
		switch {
		case errors.Is(err, context.Canceled):
			return
		case err != nil:
			s.Log.Error("backup failed", "error", err)
		default:
			newest = now
		}
		s.Observe(newest, err != nil)
		if err == nil || errors.Is(err, storage.ErrDamaged) { // a retry would find it again, or hurry the older backups out
			timer.Reset(time.Until(now.Add(s.Every)))
		} else {
			timer.Reset(min(s.Every, retryAfter))
		}
	}
}

// Newest gives the path and time of the newest backup, or zero values for none.
func (s Schedule) Newest(now time.Time) (path string, at time.Time) {
	times, _ := s.list(now) // the first backup reports a bad folder
	if len(times) == 0 {
		return "", time.Time{}
	}
	at = times[len(times)-1]
	return s.path(at), at
}

// backUp gives a copy its name, and deletes old ones, only once it has passed its check.
func (s Schedule) backUp(ctx context.Context, now time.Time) error {
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return remedy.ForFolder(s.Dir, err)
	}
	draft := filepath.Join(s.Dir, "."+Name(s.Database, now)+".part")
	defer os.Remove(draft)
	if err := s.Write(draft); err != nil {
		return err
	}
	switch err := s.checkUnlessStopped(ctx, draft); {
	case errors.Is(err, storage.ErrDamaged):
		// One bad record fails every copy, and all else in them is still worth having.
		keeping := os.Rename(draft, s.damagedPath())
		if keeping == nil {
			s.discardDamage()
		}
		return fmt.Errorf("the copy failed its check, so it replaces no backup and is kept as %s: %w", s.damagedPath(), errors.Join(err, keeping))
	case err != nil:
		return err
	}
	if err := os.Rename(draft, s.path(now)); err != nil {
		return err
	}
	if folder, err := os.Open(s.Dir); err == nil {
		_ = folder.Sync() // so that a power cut cannot keep the deletions and lose the new name
		_ = folder.Close()
	}
	_ = os.Remove(s.damagedPath()) // there is seldom one
	s.Log.Info("backup made", "file", s.path(now), "took", time.Since(now).Round(time.Millisecond))
	times, err := s.list(now)
	for _, old := range times[:max(len(times)-s.Keep, 0)] {
		err = errors.Join(err, os.Remove(s.path(old)))
	}
	if err != nil {
		s.Log.Warn("could not delete old backups", "error", err)
	}
	return nil
}

// discardDamage lets the next backup pass. Until then, which is a whole interval or
// the next start, the host can still restore one that has the lost records.
func (s Schedule) discardDamage() {
	if s.Discard == nil {
		return
	}
	switch records, err := s.Discard(); {
	case err != nil:
		s.Log.Warn("could not discard the damaged records", "error", err)
	case len(records) > 0:
		s.Log.Warn("discarded damaged records, so that later backups can pass; to have them back, restore an older backup",
			"records", strings.Join(records, ", "))
	}
}

// checkUnlessStopped does not hold up a stop, since a large copy takes long to check.
func (s Schedule) checkUnlessStopped(ctx context.Context, path string) error {
	verdict := make(chan error, 1)
	go func() { verdict <- s.Check(path) }()
	select {
	case err := <-verdict:
		return err
	case <-ctx.Done():
		return context.Canceled
	}
}

// damagedPath holds the latest copy that failed its check.
func (s Schedule) damagedPath() string { return filepath.Join(s.Dir, prefix(s.Database)+"damaged") }

// clearDrafts deletes the unfinished copies that a killed process leaves. Their
// names are a backup's, with dots before and ".part" after.
func (s Schedule) clearDrafts() {
	entries, _ := os.ReadDir(s.Dir) // the first backup reports a bad folder
	for _, entry := range entries {
		rest, ours := strings.CutPrefix(strings.TrimLeft(entry.Name(), "."), strings.TrimLeft(prefix(s.Database), "."))
		at, _, _ := strings.Cut(rest, ".")
		if _, err := time.Parse(stamp, at); ours && err == nil && strings.HasSuffix(rest, ".part") {
			_ = os.Remove(filepath.Join(s.Dir, entry.Name())) // at worst it wastes space
		}
	}
}

func (s Schedule) path(at time.Time) string { return filepath.Join(s.Dir, Name(s.Database, at)) }

// list gives the times of this database's backups, oldest first. It leaves out
// any dated after now by a wrong clock, which would otherwise pass for the newest.
func (s Schedule) list(now time.Time) ([]time.Time, error) {
	entries, err := os.ReadDir(s.Dir)
	if err != nil {
		return nil, fmt.Errorf("list backups: %w", err)
	}
	var times []time.Time
	for _, entry := range entries {
		at, err := time.Parse(stamp+ending, strings.TrimPrefix(entry.Name(), prefix(s.Database)))
		if err == nil && entry.Name() == Name(s.Database, at) && !at.After(now) {
			times = append(times, at)
		}
	}
	slices.SortFunc(times, time.Time.Compare)
	return times, nil
}
