package backups

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/minesweeper/minesweeper/storage"
)

// The clock in a synctest bubble starts at midnight on 1 January 2000.

func touch(path string) error { return os.WriteFile(path, nil, 0o600) }

// source is a database that changes when told to.
type source struct {
	changes atomic.Uint64
	fault   error
}

func (*source) Mend() error       { return nil }
func (s *source) Changes() uint64 { return s.changes.Load() }
func (s *source) Backup(_ context.Context, path string) error {
	return cmp.Or(s.fault, touch(path))
}

func hourly(t *testing.T) Schedule {
	return Schedule{
		Folder: Folder{filepath.Join(t.TempDir(), "games.db"), t.TempDir()}, Source: &source{}, Every: time.Hour, Keep: 2,
		Check: func(string) error { return nil }, Log: slog.New(slog.DiscardHandler), Observe: func(time.Time, bool) {},
	}
}

// runFor runs a copy of the schedule, as each start of the bot does.
func runFor(s Schedule, span time.Duration) {
	ctx, cancel := context.WithTimeout(context.Background(), span)
	defer cancel()
	s.clearDrafts()
	s.Run(ctx)
}

func wantFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	slices.Sort(want)
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("the folder holds %q (%v), want %q", got, err, want)
	}
}

func TestOnlyItsOwnOldestCopiesAreDeleted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := hourly(t)
		others := []string{"games.db", "games-keep.db", "other-19990101T000000Z.db", "19990101T000000Z.db", "games-20770101T000000Z.db", ".games-2-19990101T000000Z.db.1.part"}
		for _, name := range append(others, ".games-19990101T000000Z.db.part", "..games-19990101T000000Z.db.part.1.part") {
			if err := touch(filepath.Join(s.Dir, name)); err != nil {
				t.Fatal(err)
			}
		}
		runFor(s, 3*time.Hour+time.Minute)
		wantFiles(t, s.Dir, append(others, "games-20000101T020000Z.db", "games-20000101T030000Z.db")...)
	})
}

func TestRestartsKeepTheSchedule(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := hourly(t)
		for range 10 {
			runFor(s, 7*time.Minute)
		}
		wantFiles(t, s.Dir, "games-20000101T000000Z.db", "games-20000101T010000Z.db")
	})
}

func TestFailureDeletesNothingAndIsRetriedSoon(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, start := hourly(t), time.Now()
		runFor(s, 61*time.Minute)
		s.Source = &source{fault: errors.New("disk full")}
		var failures int
		s.Observe = func(newest time.Time, failed bool) {
			if failed {
				failures++
			}
			if newest.Sub(start) != time.Hour {
				t.Errorf("the newest backup is said to be from %v", newest)
			}
		}
		runFor(s, 70*time.Minute)
		if failures != 3 {
			t.Errorf("%d failures, want those of 2:00, 2:05 and 2:10", failures)
		}
		wantFiles(t, s.Dir, "games-20000101T000000Z.db", "games-20000101T010000Z.db")
	})
}

func TestADamagedCopyIsKeptApartUntilASoundOneIsMade(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := hourly(t)
		runFor(s, 61*time.Minute)
		damaged, failures := s, 0
		damaged.Check = func(string) error { return storage.ErrDamaged }
		damaged.Observe = func(_ time.Time, failed bool) {
			if failed {
				failures++
			}
		}
		runFor(damaged, 3*time.Hour)
		if failures != 3 {
			t.Errorf("%d failures, want one an hour", failures)
		}
		wantFiles(t, s.Dir, "games-20000101T000000Z.db", "games-20000101T010000Z.db", "games-damaged")
		runFor(s, time.Minute)
		wantFiles(t, s.Dir, "games-20000101T010000Z.db", "games-20000101T040100Z.db")
	})
}

func TestOneRollingCopyIsRenewedInEachHourWithAChange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, played := hourly(t), &source{}
		s.Source, s.Every = played, 24*time.Hour
		for _, at := range []time.Duration{10 * time.Minute, 130 * time.Minute} {
			time.AfterFunc(at, func() { played.changes.Add(1) })
		}
		time.AfterFunc(179*time.Minute, func() { wantFiles(t, s.Dir, "games-20000101T000000Z.db", "games-20000101T010000Z-rolling.db") })
		runFor(s, 9*time.Hour)
		wantFiles(t, s.Dir, "games-20000101T000000Z.db", "games-20000101T030000Z-rolling.db")
	})
}

func TestWhatIsSetAsideExpiresEvenWithBackupsOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := hourly(t)
		s.Off = true
		if err := errors.Join(touch(s.Path(BeforeUpgrade, time.Now())), touch(s.unusedAside())); err != nil {
			t.Fatal(err)
		}
		runFor(s, keepAside-time.Minute)
		wantFiles(t, s.Dir, "games-20000101T000000Z-before-upgrade.db")
		wantFiles(t, s.beside().Dir, "games-20000101T000000Z-replaced")
		runFor(s, 2*time.Hour)
		wantFiles(t, s.Dir)
		wantFiles(t, s.beside().Dir)
	})
}

func TestAStopDoesNotWaitForACheck(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, release := hourly(t), make(chan struct{})
		defer close(release)
		s.Check = func(string) error { <-release; return nil }
		runFor(s, time.Minute)
		wantFiles(t, s.Dir)
	})
}

func TestPrepare(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a", "b")
	if err := (Folder{"games.db", dir}).Prepare(); err != nil {
		t.Fatal(err)
	}
	wantFiles(t, dir)
	file := filepath.Join(dir, "file")
	if err := touch(file); err != nil {
		t.Fatal(err)
	}
	if (Folder{"games.db", file}).Prepare() == nil {
		t.Error("a file passed for a folder")
	}
}
