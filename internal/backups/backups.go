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
	Log   *slog.Logger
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
		return err
	}
	probe, err := os.CreateTemp(dir, ".probe")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// Run makes backups until ctx ends. It counts from the newest one in the folder,
// so restarts neither put backups off nor flush out the old ones.
func (s Schedule) Run(ctx context.Context) {
	s.clearDrafts()
	var newest time.Time
	if times, err := s.list(time.Now()); err == nil && len(times) > 0 {
		newest = times[len(times)-1]
	}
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
		if err := s.backUp(now); err != nil {
			s.Log.Error("backup failed", "error", err)
			s.Observe(newest, true)
			timer.Reset(min(s.Every, retryAfter))
			continue
		}
		newest = now
		s.Observe(newest, false)
		timer.Reset(time.Until(now.Add(s.Every)))
	}
}

// backUp deletes old copies only once the new one is whole.
func (s Schedule) backUp(now time.Time) error {
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return err
	}
	if err := s.Write(s.path(now)); err != nil {
		return err
	}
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

// clearDrafts deletes the half-written copies that a killed process leaves,
// which storage names .NAME.*.part.
func (s Schedule) clearDrafts() {
	entries, _ := os.ReadDir(s.Dir) // the first backup reports a bad folder
	for _, entry := range entries {
		rest, ours := strings.CutPrefix(entry.Name(), "."+prefix(s.Database))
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
