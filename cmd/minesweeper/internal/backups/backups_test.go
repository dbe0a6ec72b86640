package backups

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// The clock in a synctest bubble starts at midnight on 1 January 2000.

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func touch(path string) error { return os.WriteFile(path, nil, 0o600) }

// host has a database that is backed up each hour.
type host struct {
	Schedule
	t *testing.T
}

func hourly(t *testing.T) host {
	return host{Schedule{
		Folder: Folder{Database: filepath.Join(t.TempDir(), "games.db"), Dir: t.TempDir()}, Every: time.Hour, Keep: 2,
		Check: func(string) error { return nil }, Log: slog.New(slog.DiscardHandler), Observe: func(time.Time, bool) {},
	}, t}
}

// run is one start of the bot, which stops as a kill would: with no last backup.
func (h host) run(play func(*storage.Store)) {
	h.t.Helper()
	store, err := h.Open(h.Log)
	must(h.t, err)
	defer store.Close()
	ctx, stop := context.WithCancel(context.Background())
	h.Source = store
	h.Start(ctx)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		h.Run(ctx)
	}()
	go store.Watch(ctx)
	play(store)
	stop()
	<-stopped
}

func (h host) runFor(span time.Duration) {
	h.t.Helper()
	store, err := h.Open(h.Log)
	must(h.t, err)
	defer store.Close()
	ctx, cancel := context.WithTimeout(context.Background(), span)
	defer cancel()
	h.Source = store
	h.Start(ctx)
	h.Run(ctx)
}

// strike is a change that is easy to see.
func (h host) strike(p match.Player) {
	h.t.Helper()
	h.run(func(store *storage.Store) { must(h.t, store.Strike(0, p)) })
}

func (h host) wantStruck(want ...match.Player) {
	h.t.Helper()
	h.run(func(store *storage.Store) {
		if got, err := store.Struck(0); err != nil || !reflect.DeepEqual(got, want) {
			h.t.Errorf("%s has struck %v (%v), want %v", h.Database, got, err, want)
		}
	})
}

func (h host) ruinAndRestore() Restored {
	h.t.Helper()
	must(h.t, touch(h.Database))
	done, err := h.Restore(context.Background(), "")
	must(h.t, err)
	return done
}

// wantFiles leaves out the journal.
func wantFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	var got []string
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), "journal-") && !strings.HasSuffix(entry.Name(), ".lock") {
			got = append(got, entry.Name())
		}
	}
	slices.Sort(want)
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("the folder holds %q (%v), want %q", got, err, want)
	}
}

func TestOnlyItsOwnOldestCopiesAreDeleted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := hourly(t)
		h.runFor(time.Minute)
		others := []string{"games.db", "games-keep.db", "other-19990101T000000Z.db", "19990101T000000Z.db", ".games-2-19990101T000000Z.db.1.part"}
		for _, name := range append(others, ".games-19990101T000000Z.db.part", "..games-19990101T000000Z.db.part.1.part") {
			must(t, touch(filepath.Join(h.Dir, name)))
		}
		h.runFor(3 * time.Hour)
		wantFiles(t, h.Dir, append(others, "games-20000101T020000Z.db", "games-20000101T030000Z.db")...)
	})
}

func TestRestartsKeepTheSchedule(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := hourly(t)
		for range 10 {
			h.runFor(7 * time.Minute)
		}
		wantFiles(t, h.Dir, "games-20000101T000000Z.db", "games-20000101T010000Z.db")
	})
}

func TestFailureDeletesNothingAndIsRetriedSoon(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, start := hourly(t), time.Now()
		h.runFor(61 * time.Minute)
		var failures int
		h.Check = func(string) error { return errors.New("disk full") }
		h.Observe = func(newest time.Time, failed bool) {
			if failed {
				failures++
			}
			if newest.Sub(start) != time.Hour {
				t.Errorf("the newest backup is said to be from %v", newest)
			}
		}
		h.runFor(70 * time.Minute)
		if failures != 3 {
			t.Errorf("%d failures, want those of 2:00, 2:05 and 2:10", failures)
		}
		wantFiles(t, h.Dir, "games-20000101T000000Z.db", "games-20000101T010000Z.db")
	})
}

func TestADamagedCopyIsKeptApartUntilASoundOneIsMade(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := hourly(t)
		h.runFor(61 * time.Minute)
		damaged, failures := h, 0
		damaged.Check = func(string) error { return storage.ErrDamaged }
		damaged.Observe = func(_ time.Time, failed bool) {
			if failed {
				failures++
			}
		}
		damaged.runFor(3 * time.Hour)
		if failures != 3 {
			t.Errorf("%d failures, want one an hour", failures)
		}
		wantFiles(t, h.Dir, "games-20000101T000000Z.db", "games-20000101T010000Z.db", "games-damaged")
		h.runFor(time.Minute)
		wantFiles(t, h.Dir, "games-20000101T010000Z.db", "games-20000101T040100Z.db")
	})
}

func TestOneRollingCopyIsRenewedInEachHourWithAChange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := hourly(t)
		h.Every = 24 * time.Hour
		h.run(func(store *storage.Store) {
			for _, after := range []time.Duration{10 * time.Minute, 2 * time.Hour} {
				time.Sleep(after)
				must(t, store.Strike(0, match.Player(after)))
			}
			wantFiles(t, h.Dir, "games-20000101T000000Z.db", "games-20000101T010000Z-rolling.db")
			time.Sleep(time.Hour)
			must(t, store.PutUptime(storage.Uptime{Seen: time.Now()}))
			time.Sleep(2 * time.Hour)
		})
		wantFiles(t, h.Dir, "games-20000101T000000Z.db", "games-20000101T030000Z-rolling.db")
	})
}

func TestAFolderThatIsDeletedInUseIsMadeGoodWithinSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := hourly(t)
		h.run(func(store *storage.Store) {
			must(t, errors.Join(store.Strike(0, 1), os.RemoveAll(h.Dir), store.Strike(0, 2)))
			time.Sleep(earlyGap + time.Second)
			must(t, errors.Join(store.JournalFault(), store.Strike(0, 3)))
		})
		h.ruinAndRestore()
		h.wantStruck(1, 2, 3)
	})
}

func TestWhatIsSetAsideExpiresEvenWithBackupsOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := hourly(t)
		h.Off = true
		h.runFor(time.Second)
		data, err := os.ReadFile(h.Database)
		must(t, errors.Join(err, os.WriteFile(h.Path(BeforeUpgrade, time.Now()), data, 0o600), touch(h.beside().Path(replaced, time.Now()))))
		renamed := filepath.Join(h.beside().Dir, "renamed.db")
		must(t, os.Rename(h.Database, renamed))
		h.Database = renamed
		h.runFor(keepAside - time.Minute)
		wantFiles(t, h.Dir, "games-20000101T000001Z-before-upgrade.db")
		wantFiles(t, h.beside().Dir, "games-20000101T000001Z-replaced", "renamed.db")
		h.runFor(2 * time.Hour)
		wantFiles(t, h.Dir)
		wantFiles(t, h.beside().Dir, "renamed.db")
	})
}

func TestAStopDoesNotWaitForACheck(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, release := hourly(t), make(chan struct{})
		defer close(release)
		h.Check = func(string) error { <-release; return nil }
		h.runFor(time.Minute)
		wantFiles(t, h.Dir)
	})
}

func TestTheNewestBackupIsNewestWhateverTheClockSays(t *testing.T) {
	for _, setBack := range []time.Duration{10 * time.Minute, 10_000 * time.Hour} {
		synctest.Test(t, func(t *testing.T) {
			h := hourly(t)
			h.Every = 24 * time.Hour
			h.strike(1)
			h.runFor(61 * time.Minute)
			for _, c := range h.List() {
				must(t, os.Rename(c.Path, h.Path(c.Kind, c.At.Add(setBack))))
			}
			if done := h.ruinAndRestore(); done.From.Kind != Rolling || done.WentBack {
				t.Errorf("restored %+v", done)
			}
			h.strike(2)
			h.runFor(3 * time.Hour)
			h.ruinAndRestore()
			h.wantStruck(1, 2)
		})
	}
}

func TestTwoDatabasesOfOneNameCanShareAFolder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := hourly(t), hourly(t)
		b.Dir = a.Dir
		a.strike(1)
		b.strike(2)
		b.runFor(5 * time.Hour)
		a.runFor(5 * time.Hour)
		if len(a.List()) != 2 || len(b.List()) != 2 {
			t.Errorf("they have %d and %d backups", len(a.List()), len(b.List()))
		}
		b.ruinAndRestore()
		b.wantStruck(2)

		// As two containers would be, which both call the file /data/games.db.
		must(t, os.Rename(a.Database, b.Database))
		b.wantStruck(1)
		must(t, touch(b.Database))
		if _, err := b.Restore(t.Context(), ""); err == nil || !strings.Contains(err.Error(), "name the one to restore") {
			t.Errorf("with two to choose from, restore gives %v", err)
		}
	})
}

func TestBackupsFollowADatabaseThatIsRenamedOrMovedToAnotherMachine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := hourly(t)
		h.strike(1)
		renamed := filepath.Join(h.beside().Dir, "renamed.db")
		must(t, os.Rename(h.Database, renamed))
		h.Database = renamed
		h.runFor(121 * time.Minute)
		wantFiles(t, h.Dir, "renamed-20000101T010000Z.db", "renamed-20000101T020000Z.db")
		h.strike(2)

		must(t, os.RemoveAll(h.beside().Dir))
		h.Database = filepath.Join(t.TempDir(), "renamed.db")
		if h.RefuseLostDatabase() == nil {
			t.Error("it would start afresh")
		}
		h.ruinAndRestore()
		h.wantStruck(1, 2)
	})
}

func TestGoingBackOnPurposeSaysSoAndBecomesTheNewest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := hourly(t)
		h.Keep = 7
		h.runFor(time.Minute)
		first := h.List()[0].Path
		h.strike(1)
		h.runFor(time.Hour)
		h.strike(2)
		if done, err := h.Restore(t.Context(), first); err != nil || !done.WentBack {
			t.Errorf("restored %+v, %v", done, err)
		}
		h.strike(3)
		if done := h.ruinAndRestore(); done.WentBack {
			t.Errorf("restored %+v", done)
		}
		h.wantStruck(3)
	})
}

func (h host) copyDatabaseTo(path string) {
	h.t.Helper()
	data, err := os.ReadFile(h.Database)
	must(h.t, errors.Join(err, os.WriteFile(path, data, 0o600)))
}

func TestARenamedBackupIsLeftAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := hourly(t)
		h.runFor(time.Minute)
		must(t, os.Rename(h.List()[0].Path, filepath.Join(h.Dir, "keep-games-20000101T000000Z.db")))
		h.runFor(150 * time.Minute)
		wantFiles(t, h.Dir, "keep-games-20000101T000000Z.db", "games-20000101T010100Z.db", "games-20000101T020100Z.db")
	})
}

func TestADatabaseThatIsCopiedWithItsFolderKeepsThoseBackupsAndTheirJournal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, moved, rescued := hourly(t), hourly(t), hourly(t)
		h.strike(1)
		must(t, os.CopyFS(moved.Dir, os.DirFS(h.Dir)))
		if done, err := rescued.Restore(t.Context(), moved.Path(Scheduled, time.Now())); err != nil || done.Replayed != 1 {
			t.Errorf("from the copied folder, restored %+v, %v", done, err)
		}
		rescued.wantStruck(1)

		h.copyDatabaseTo(moved.Database)
		moved.runFor(121 * time.Minute)
		wantFiles(t, moved.Dir, "games-20000101T010000Z.db", "games-20000101T020000Z.db")
	})
}

func TestACopyOfABackupThatTakesARuinedFilesPlaceCatchesUp(t *testing.T) {
	h := hourly(t)
	h.strike(1)
	backup := host{Schedule{Folder: Folder{Database: h.List()[0].Path}}, t}
	must(t, touch(h.Database))
	h.Database = filepath.Join(t.TempDir(), "copied.db")
	backup.copyDatabaseTo(h.Database)
	h.wantStruck(1)
}

// format3 gives the database a released file, which has no label.
func (h host) format3() {
	packed, err := os.Open("../../../../storage/testdata/format3.db.gz")
	must(h.t, err)
	defer packed.Close()
	unpacker, err := gzip.NewReader(packed)
	must(h.t, err)
	data, err := io.ReadAll(unpacker)
	must(h.t, errors.Join(err, os.WriteFile(h.Database, data, 0o600)))
}

func TestAFileThatTookTheDatabasesPlaceIsRefusedUntilItIsRestoredOrNamed(t *testing.T) {
	for name, overwrite := range map[string]func(h host){
		"another database":     func(h host) { other := hourly(t); other.strike(9); other.copyDatabaseTo(h.Database) },
		"an older release's":   host.format3,
		"its pre-upgrade self": func(h host) { must(t, os.Rename(h.List()[len(h.List())-1].Path, h.Database)) },
	} {
		for _, onPurpose := range []bool{false, true} {
			h := hourly(t)
			h.format3()
			h.strike(1)
			overwrite(h)
			if _, err := h.Open(h.Log); err == nil || !strings.Contains(err.Error(), "older than its backups") {
				t.Fatalf("with %s, a start gives %v", name, err)
			}
			var named string
			if onPurpose {
				named = filepath.Join(t.TempDir(), "aside.db")
				must(t, os.Rename(h.Database, named))
			}
			if done, err := h.Restore(t.Context(), named); err != nil || done.WentBack != onPurpose {
				t.Fatalf("with %s, restored %+v, %v", name, done, err)
			}
			h.strike(2)
			h.ruinAndRestore()
			h.run(func(store *storage.Store) {
				if struck, _ := store.Struck(0); !slices.Contains(struck, 2) || slices.Contains(struck, 1) == onPurpose {
					t.Errorf("with %s, named %v, the struck are %v", name, onPurpose, struck)
				}
			})
		}
	}
}

func TestAnUpgradeThatStopsAfterItsCopyLeavesNothingInTheWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := hourly(t)
		h.Every = 24 * time.Hour
		h.format3()
		reader, err := storage.OpenReadOnly(h.Database)
		must(t, err)
		if _, err := h.Open(h.Log); !errors.Is(err, storage.ErrInUse) || len(h.List()) != 1 {
			t.Fatalf("a start gives %v, and leaves %v", err, h.List())
		}
		must(t, reader.Close())
		h.strike(1)
		h.ruinAndRestore()
		h.wantStruck(1)
		time.Sleep(keepAside + time.Minute)
		h.runFor(time.Minute)
		if left := h.named(BeforeUpgrade); len(left) > 0 {
			t.Errorf("%v have not expired", left)
		}
	})
}

func TestARestoreKeepsALinkWhoseFileWasDeleted(t *testing.T) {
	h, target := hourly(t), filepath.Join(t.TempDir(), "real.db")
	must(t, errors.Join(touch(target), os.Symlink(target, h.Database)))
	h.strike(1)
	must(t, os.Remove(target))
	_, err := h.Restore(t.Context(), "")
	must(t, err)
	wantFiles(t, filepath.Dir(target), "real.db")
}

func TestARestoreClearsWhatAKilledOneLeft(t *testing.T) {
	h := hourly(t)
	h.strike(1)
	must(t, os.Remove(h.Database))
	dir := h.beside().Dir
	for _, path := range []string{storage.NewDraft(dir), filepath.Join(dir, ".games.db.restoring.123.part"), h.Database + ".restoring"} {
		must(t, os.WriteFile(path, bytes.Repeat([]byte("data"), 100), 0o600))
	}
	_, err := h.Restore(t.Context(), "")
	must(t, err)
	wantFiles(t, dir, "games.db")
}

func TestARestoreIsRefusedUnderABotWhoseFileIsGone(t *testing.T) {
	h := hourly(t)
	h.run(func(*storage.Store) {
		must(t, os.Remove(h.Database))
		for _, named := range []string{"", h.List()[0].Path} {
			if _, err := h.Restore(t.Context(), named); err == nil || !strings.Contains(err.Error(), "stop the bot first") {
				t.Errorf("restore %q gives %v", named, err)
			}
		}
	})
}

func TestPrepare(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a", "b")
	must(t, Folder{Database: "games.db", Dir: dir}.Prepare())
	wantFiles(t, dir)
	file := filepath.Join(dir, "file")
	must(t, touch(file))
	if (Folder{Database: "games.db", Dir: file}).Prepare() == nil {
		t.Error("a file passed for a folder")
	}
}
