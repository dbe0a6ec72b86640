package storage

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/testing/diskfault"
)

// overwrite changes an open store's file behind its back.
func (w *world) overwrite(data []byte) {
	w.t.Helper()
	w.damaged = true
	file, err := os.OpenFile(w.path, os.O_WRONLY, 0)
	must(w.t, err)
	must(w.t, errors.Join(failure(file.WriteAt(data, 0)), file.Close()))
}

// openForDamage is worldAt for a file that need not open, nor close cleanly.
func openForDamage(t *testing.T, path string) (*world, error) {
	store, err := Open(path, Options{})
	if err != nil {
		return nil, err
	}
	store.db.NoSync, store.db.NoGrowSync = true, true
	t.Cleanup(func() { _ = store.Close() })
	return &world{Store: store, t: t, now: noon.Add(time.Hour), guild: server, lastID: 1000}, nil
}

// playRegardless has some players start, win and look up games, and counts the saves that fail.
func (w *world) playRegardless(players int) (failures int) {
	for i := range match.Player(players) {
		by := Actor{Player: 1 + i, Name: "Player", Channel: lobby}
		g := w.unsaved(by, mini)
		if failure(w.Save(by, g)) != nil {
			failures++
		}
		if g, err := w.Game(uint64(1 + i)); err == nil {
			_, _ = w.Save(by, g)
		}
		_, _ = w.Leaderboard(miniTimes(0), by.Player, 0, 10)
	}
	return failures
}

func TestABitFlippedDuringPlayFailsTheStoreAndHangsNothing(t *testing.T) {
	data := branchedFile(t, true)
	w, err := openForDamage(t, fileOf(t, data))
	must(t, err)
	_, page := rootOf(t, data, linksBucket)
	page[20] ^= 2 // the length of the first key
	w.overwrite(data)
	for id := range uint64(3) {
		_ = w.write(func(t *txn) error { t.put(linksBucket, idKey(uint64(1)).id(id), nil); return nil })
	}
	same(t, "some saves failed", w.playRegardless(20) > 0, true)
	<-w.Failed()
	if err := w.Health(); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), "restore the newest backup") {
		t.Errorf("health is %v", err)
	}
	before := readFile(t, w.path)
	same(t, "failed saves", w.playRegardless(2), 2)
	_ = w.Close()
	same(t, "unchanged since it failed", bytes.Equal(readFile(t, w.path), before), true)
}

func TestDamageMetByAReadOrABackupFailsTheStore(t *testing.T) {
	sound := branchedFile(t, true)
	damaged := slices.Clone(sound)
	_, page := rootOf(t, damaged, gamesBucket)
	clear(page)
	backup := fileOf(t, sound)
	for name, meet := range map[string]func(*world) error{
		"read":   func(w *world) error { return failure(w.Game(1)) },
		"backup": func(w *world) error { return w.Backup(w.t.Context(), backup) },
	} {
		w := worldAt(t, fileOf(t, sound))
		w.overwrite(damaged)
		refused(t, name, meet(w), ErrDamaged)
		<-w.Failed()
	}
	same(t, "the good backup is kept", bytes.Equal(readFile(t, backup), sound), true)
}

func TestAFileThatIsRuinedInUseFailsTheStoreWhateverMeetsItFirst(t *testing.T) {
	ruins := map[string]func(w *world, older []byte) error{
		"emptied": func(w *world, _ []byte) error { return os.Truncate(w.path, 0) },
		"overwritten": func(w *world, _ []byte) error {
			return os.WriteFile(w.path, bytes.Repeat([]byte("mine"), 1<<20), 0o600)
		},
		"set back": func(w *world, older []byte) error { w.overwrite(older); return nil },
		"deleted":  func(w *world, _ []byte) error { return os.Remove(w.path) },
		"moved":    func(w *world, _ []byte) error { return os.Rename(w.path, w.path+".old") },
		"replaced": func(w *world, older []byte) error { return os.Rename(fileOf(w.t, older), w.path) },
	}
	for name, ruin := range ruins {
		for meeting, meet := range map[string]func(*world){
			"a save": func(w *world) { same(w.t, "it is refused", w.Strike(server, bob.Player) != nil, true) },
			"the watch": func(w *world) {
				go w.Watch(w.t.(*testing.T).Context())
				time.Sleep(2 * watchEvery)
			},
		} {
			t.Run(name+" before "+meeting, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					w, err := openForDamage(t, fileOf(t, nil))
					must(t, err)
					older := readFile(t, w.path)
					w.start(alice, mini)
					must(t, ruin(w, older))
					meet(w)
					if err := w.Health(); err == nil || !strings.Contains(err.Error(), "while the bot ran") || !strings.Contains(err.Error(), "minesweeper restore") {
						t.Errorf("health is %v", err)
					}
					refused(t, "a read", failure(w.Profile(alice.Player)), w.Health())
				})
			})
		}
	}
}

func TestHealthFollowsTheDisk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t)
		undo := diskfault.Full(w.path)
		w.playRegardless(unhealthyAfter - 1)
		refused(t, "after a passing fault", w.Health(), nil)
		w.playRegardless(1)
		w.sweep() // which writes nothing, and so proves nothing
		refused(t, "while saves keep failing", w.Health(), syscall.ENOSPC)
		undo()
		w.start(alice, mini)
		refused(t, "after a save", w.Health(), nil)

		defer diskfault.SlowSync(w.path, stalledAfter)()
		go w.start(alice, mini)
		time.Sleep(stalledAfter)
		same(t, "unhealthy while stalled", w.Health() != nil, true)
		time.Sleep(2 * stalledAfter)
		refused(t, "after the stall", w.Health(), nil)
	})
}

// TestFlippedBits tries as many files as MINESWEEPER_BIT_FLIPS says. A hang ends
// in the test's time-out, and -v names the seed.
func TestFlippedBits(t *testing.T) {
	seeds, err := strconv.Atoi(os.Getenv("MINESWEEPER_BIT_FLIPS"))
	if err != nil {
		seeds = 40
	}
	files, pageSize := [][]byte{branchedFile(t, true), branchedFile(t, false)}, os.Getpagesize()
	var refusals, failedChecks int
	for seed := range uint64(seeds) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			random, sound := seeded(seed), files[seed%2]
			data := slices.Clone(sound)
			for range pick(random, 1, 4) {
				// Headers and offsets are few bytes, but they do the most harm.
				data[random.IntN(len(data)/pageSize)*pageSize+random.IntN(pick(random, 32, 200, pageSize))] ^= 1 << random.IntN(8)
			}
			path := fileOf(t, data)
			w, err := openForDamage(t, path)
			if err != nil {
				refusals++
				same(t, "a refused file is unchanged", bytes.Equal(readFile(t, path), data), true)
				if !errors.Is(err, errForeign) && !strings.Contains(err.Error(), "newer release") {
					refused(t, "open", err, ErrDamaged)
				}
				return
			}
			w.playRegardless(10)
			for range 5 {
				_, _, _ = w.Expire(w.wait(20 * day))
			}
			_, verdict := w.Check()
			if verdict != nil {
				failedChecks++
				refused(t, "check", verdict, ErrDamaged)
			}

			// Either the good backup is still there, or one that opens and is judged as its original was.
			backup := fileOf(t, sound)
			if w.Backup(w.t.Context(), backup) != nil {
				same(t, "the good backup is kept", bytes.Equal(readFile(t, backup), sound), true)
				return
			}
			restored, err := openForDamage(t, backup)
			must(t, err)
			if failure(restored.Check()) == nil {
				restored.now, restored.lastID = w.now, w.lastID
				same(t, "failed saves after a restore that passed its check", restored.playRegardless(3), 0)
			} else if verdict == nil {
				t.Error("a sound file gave a damaged backup")
			}
		})
	}
	t.Logf("of %d files, %d were refused and %d more failed their check", seeds, refusals, failedChecks)
	if refusals == 0 || refusals == seeds {
		t.Errorf("%d of %d files were refused, so half of this test did not run", refusals, seeds)
	}
}
