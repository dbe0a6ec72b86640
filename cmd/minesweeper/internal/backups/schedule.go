package backups

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/internal/support/remedy"
	"github.com/minesweeper/minesweeper/storage"
)

const (
	// RollEvery is the most play that a ruined database can cost.
	RollEvery = time.Hour
	// retryAfter is the longest wait after a backup has failed.
	retryAfter = 5 * time.Minute
)

// Source is the database that is copied.
type Source interface {
	Mend() error
	// Backup makes a whole copy at the path, or leaves nothing there.
	Backup(ctx context.Context, path string) error
	Changes() uint64
}

// Schedule makes a running database's backups, and deletes those that have had their time.
type Schedule struct {
	Folder
	Source Source
	// Off makes no copies. Files that were set aside still expire.
	Off   bool
	Every time.Duration
	Keep  int
	// Check reads all of a copy. Damage is storage.ErrDamaged.
	Check func(path string) error
	Log   *slog.Logger
	// Observe hears the time of the newest backup, at the start and after each
	// try. It is zero while there is none.
	Observe func(newest time.Time, failed bool)

	// copied is the source's count of changes at this run's latest copy, or nil before the first.
	copied *uint64
}

// Run makes backups until ctx ends. It counts from the newest ones in the folder,
// so restarts neither put backups off nor flush out the old ones.
func (s *Schedule) Run(ctx context.Context) {
	s.Observe(s.newest(Rolling, Scheduled), false)
	scheduledDue, rollingDue := s.newest(Scheduled).Add(s.Every), s.newest(Rolling, Scheduled).Add(RollEvery)
	for ctx.Err() == nil {
		s.expire()
		now := time.Now()
		switch {
		case s.Off:
			scheduledDue, rollingDue = now.Add(RollEvery), now.Add(RollEvery)
		case !now.Before(scheduledDue):
			err := s.try(ctx, Scheduled)
			scheduledDue = now.Add(pauseAfter(err, s.Every))
			rollingDue = now.Add(RollEvery)
		case !now.Before(rollingDue):
			rollingDue = now.Add(pauseAfter(s.Roll(ctx), RollEvery))
		}
		select {
		case <-ctx.Done():
		case <-time.After(min(time.Until(scheduledDue), time.Until(rollingDue))):
		}
	}
}

func pauseAfter(err error, usual time.Duration) time.Duration {
	if err == nil || errors.Is(err, storage.ErrDamaged) { // a retry would find it again
		return usual
	}
	return min(usual, retryAfter)
}

// Roll renews the rolling copy, unless nothing has changed. It logs its own failure.
func (s *Schedule) Roll(ctx context.Context) error {
	if s.Off || s.copied != nil && *s.copied == s.Source.Changes() {
		return nil
	}
	return s.try(ctx, Rolling)
}

func (s *Schedule) try(ctx context.Context, kind Kind) error {
	err := s.backUp(ctx, kind)
	if errors.Is(err, context.Canceled) {
		return err
	}
	if err != nil {
		s.Log.Error("backup failed", "error", err)
	}
	s.Observe(s.newest(Rolling, Scheduled), err != nil)
	return err
}

// newest gives the time of the latest copy of the kinds that is not dated in the future, or zero.
func (s *Schedule) newest(kinds ...Kind) time.Time {
	if copies := s.list(kinds...); len(copies) > 0 && !copies[0].At.After(time.Now()) {
		return copies[0].At
	}
	return time.Time{}
}

// backUp gives a copy its name, and deletes old ones, only once it has passed its check.
func (s *Schedule) backUp(ctx context.Context, kind Kind) error {
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return remedy.ForFolder(s.Dir, err)
	}
	if err := s.Source.Mend(); err != nil {
		s.Log.Error("could not mend the database", "error", err) // the copy is still worth having
	}
	now, changes := time.Now(), s.Source.Changes()
	path, damaged := s.Path(kind, now), filepath.Join(s.Dir, s.prefix()+"damaged")
	draft := filepath.Join(s.Dir, "."+filepath.Base(path)+".part")
	defer os.Remove(draft)
	if err := s.Source.Backup(ctx, draft); err != nil {
		return err
	}
	switch err := s.checkUnlessStopped(ctx, draft); {
	case errors.Is(err, storage.ErrDamaged):
		return fmt.Errorf("the copy failed its check, so it replaces no backup and is kept as %s: %w", damaged, errors.Join(err, os.Rename(draft, damaged)))
	case err != nil:
		return err
	}
	if err := storage.Rename(draft, path); err != nil {
		return err
	}
	_ = os.Remove(damaged) // there is seldom one
	s.copied = &changes
	s.Log.Info("backup made", "file", path, "took", time.Since(now).Round(time.Millisecond))
	s.remove(s.outdatedBy(Copy{path, now, kind}))
	return nil
}

// outdatedBy lists the copies that a new one makes needless. Any new copy outdates the rolling
// one, which could otherwise keep erased data for as long as nobody plays.
func (s *Schedule) outdatedBy(made Copy) []Copy {
	outdated := slices.DeleteFunc(s.list(Rolling), func(c Copy) bool { return c.Path == made.Path })
	if made.Kind != Scheduled {
		return outdated
	}
	past := slices.DeleteFunc(s.list(Scheduled), func(c Copy) bool { return c.At.After(made.At) })
	return append(outdated, past[min(s.Keep, len(past)):]...)
}

// expire deletes the files that an upgrade or a restore set aside, since /forget does not reach them.
func (s *Schedule) expire() {
	aside := slices.Concat(s.list(BeforeUpgrade), s.beside().list(replaced))
	s.remove(slices.DeleteFunc(aside, func(c Copy) bool { return time.Since(c.At) < keepAside }))
}

func (s *Schedule) remove(copies []Copy) {
	for _, c := range copies {
		if err := os.Remove(c.Path); err != nil {
			s.Log.Warn("could not delete an old backup", "error", err)
		}
	}
}

// checkUnlessStopped does not hold up a stop, since a large copy takes long to check.
func (s *Schedule) checkUnlessStopped(ctx context.Context, path string) error {
	verdict := make(chan error, 1)
	go func() { verdict <- s.Check(path) }()
	select {
	case err := <-verdict:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
