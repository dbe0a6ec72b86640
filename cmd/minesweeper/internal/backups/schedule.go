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

	"github.com/minesweeper/minesweeper/storage"
)

const (
	// RollEvery is how often the rolling copy is renewed. That ends the journal, which holds what has been erased.
	RollEvery = time.Hour
	// retryAfter is the longest wait after a backup has failed.
	retryAfter = 5 * time.Minute
	// earlyGap is the shortest time between the backups that the journal asks for.
	earlyGap = 10 * time.Second
	// keepAside is how long a file is kept that an upgrade or a restore has set aside.
	keepAside = 30 * 24 * time.Hour
)

// Source is the database that is copied. storage.Store describes its methods.
type Source interface {
	Label() storage.Label
	Changes() uint64
	Mend() error
	Backup(ctx context.Context, path string) error
	BackedUp(path string) error
	BackupWanted() <-chan struct{}
}

// Schedule makes a running database's backups, and deletes those that have had their time.
// Files that were set aside expire even if backups are off.
type Schedule struct {
	Folder
	Source Source
	Every  time.Duration
	Keep   int
	// Check reads all of a copy. Damage is storage.ErrDamaged.
	Check func(path string) error
	Log   *slog.Logger
	// Observe hears the time of the newest backup, at the start and after each
	// try. It is zero while there is none.
	Observe func(newest time.Time, failed bool)

	// copied is the source's count of changes at this run's latest copy, or nil before the first.
	copied *uint64
	// Each kind of backup is next made at its time. The journal may ask for one from earlyFrom on.
	scheduledDue, rollingDue, earlyFrom time.Time
}

// Start comes before play. It makes a backup if the journal has none to rest on, as for
// a new database or after a power cut, so that there is no move which a restore would undo.
//
// The schedule counts from the newest backups in the folder, so restarts neither put backups off nor flush out the old ones.
func (s *Schedule) Start(ctx context.Context) {
	s.Observe(s.newest(Rolling, Scheduled), false)
	s.scheduledDue, s.rollingDue = s.newest(Scheduled).Add(s.Every), s.newest(Rolling, Scheduled).Add(RollEvery)
	select {
	case <-s.Source.BackupWanted():
		s.makeDue(ctx, true)
	default:
	}
}

// Run follows Start, and makes backups until ctx ends.
func (s *Schedule) Run(ctx context.Context) {
	for asked := false; ctx.Err() == nil; {
		s.expire()
		if s.makeDue(ctx, asked && !time.Now().Before(s.earlyFrom)) {
			asked = false
		}
		wait, wanted := min(time.Until(s.scheduledDue), time.Until(s.rollingDue)), s.Source.BackupWanted()
		if asked {
			wait, wanted = min(wait, time.Until(s.earlyFrom)), nil
		}
		select {
		case <-ctx.Done():
		case <-time.After(wait):
		case <-wanted:
			asked = true
		}
	}
}

// makeDue makes the backup that is due, or if early is set, one in any case. It reports whether it made one.
func (s *Schedule) makeDue(ctx context.Context, early bool) (made bool) {
	now := time.Now()
	var err error
	switch {
	case s.Off:
		s.scheduledDue, s.rollingDue = now.Add(RollEvery), now.Add(RollEvery)
		return false
	case !now.Before(s.scheduledDue):
		err = s.try(ctx, Scheduled)
		s.scheduledDue = now.Add(pauseAfter(err, s.Every))
	case early, !now.Before(s.rollingDue) && s.changed():
		err = s.try(ctx, Rolling)
	case !now.Before(s.rollingDue):
		s.rollingDue = now.Add(RollEvery)
		return false
	default:
		return false
	}
	s.rollingDue, s.earlyFrom = now.Add(pauseAfter(err, RollEvery)), time.Now().Add(earlyGap)
	if err != nil {
		s.earlyFrom = s.rollingDue
	}
	return err == nil
}

func pauseAfter(err error, usual time.Duration) time.Duration {
	if err == nil || errors.Is(err, storage.ErrDamaged) { // a retry would find it again
		return usual
	}
	return min(usual, retryAfter)
}

func (s *Schedule) changed() bool { return s.copied == nil || *s.copied != s.Source.Changes() }

// Roll renews the rolling copy, unless nothing has changed. It logs its own failure.
func (s *Schedule) Roll(ctx context.Context) {
	if !s.Off && s.changed() {
		_ = s.try(ctx, Rolling)
	}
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

// own lists the backups of the kinds that this database may delete, newest first.
func (s *Schedule) own(kinds ...Kind) []Copy {
	return slices.DeleteFunc(s.listOf(s.Source.Label().Database), func(c Copy) bool { return c.unknown || !slices.Contains(kinds, c.Kind) })
}

// newest gives the time of the latest copy of the kinds. It is zero if there is none, or if it is dated so far ahead that backups would be put off.
func (s *Schedule) newest(kinds ...Kind) time.Time {
	if copies := s.own(kinds...); len(copies) > 0 && time.Until(copies[0].At) < RollEvery {
		return copies[0].At
	}
	return time.Time{}
}

// backUp gives a copy its name, and deletes old ones, only once it has passed its check.
func (s *Schedule) backUp(ctx context.Context, kind Kind) error {
	if err := s.make(); err != nil {
		return err
	}
	if err := s.Source.Mend(); err != nil {
		s.Log.Error("could not mend the database", "error", err) // the copy is still worth having
	}
	began, changes, draft := time.Now(), s.Source.Changes(), storage.NewDraft(s.Dir)
	defer os.Remove(draft)
	if err := s.Source.Backup(ctx, draft); err != nil {
		return err
	}
	switch err := s.checkUnlessStopped(ctx, draft); {
	case errors.Is(err, storage.ErrDamaged):
		damaged := filepath.Join(s.Dir, s.prefix()+damagedSuffix)
		return fmt.Errorf("the copy failed its check, so it replaces no backup and is kept as %s: %w", damaged, errors.Join(err, os.Rename(draft, damaged)))
	case err != nil:
		return err
	}
	path := s.UnusedPath(kind, began)
	if err := storage.Rename(draft, path); err != nil {
		return err
	}
	if err := s.Source.BackedUp(path); err != nil {
		return err
	}
	s.copied = &changes
	s.Log.Info("backup made", "file", path, "took", time.Since(began).Round(time.Millisecond))
	s.remove(slices.Concat(s.outdatedBy(path, kind), s.damagedCopies()))
	return nil
}

// outdatedBy lists the copies that a new one makes needless. Any new copy outdates the rolling
// one, which could otherwise keep erased data for as long as nobody plays.
func (s *Schedule) outdatedBy(made string, kind Kind) []Copy {
	others := func(kind Kind) []Copy {
		return slices.DeleteFunc(s.own(kind), func(c Copy) bool { return c.Path == made })
	}
	if kind != Scheduled {
		return others(Rolling)
	}
	earlier := others(Scheduled)
	return append(others(Rolling), earlier[min(s.Keep-1, len(earlier)):]...)
}

const damagedSuffix = "damaged"

// damagedCopies lists this database's copies that failed their check, under any name that it has had.
func (s *Schedule) damagedCopies() (copies []Copy) {
	entries, _ := os.ReadDir(s.Dir) // a backup has just been made there
	for _, entry := range entries {
		prefix, damaged := strings.CutSuffix(entry.Name(), damagedSuffix)
		if !damaged {
			continue
		}
		c := Copy{Path: filepath.Join(s.Dir, entry.Name()), prefix: prefix}
		c.Label, _ = storage.ReadLabel(c.Path) // without one, its name decides
		if s.owns(c, s.Source.Label().Database) {
			copies = append(copies, c)
		}
	}
	return copies
}

// expire deletes the files that an upgrade or a restore set aside, since /forget does not reach them.
// A replaced file may be past reading, so it goes by its date alone.
func (s *Schedule) expire() {
	aside := slices.Concat(s.own(BeforeUpgrade), s.beside().named(replaced))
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
