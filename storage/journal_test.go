package storage

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/testing/diskfault"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

// hosted is a world with a journal, and a backup for it to follow.
type hosted struct {
	*world
	backups []string // newest first
	log     testkit.Log
}

func newHosted(t testing.TB) *hosted {
	w := &hosted{world: newWorld(t)}
	w.host()
	w.backUp()
	return w
}

func (w *hosted) host() {
	w.hosting = Options{
		Log: slog.New(slog.NewTextHandler(&w.log, nil)), Folder: w.t.TempDir(), Journal: true,
		Backups: func(uint64) []string { return w.backups },
	}
	w.restart()
}

func (w *hosted) backUp() {
	w.t.Helper()
	w.backups = slices.Insert(w.backups, 0, w.backedUp())
	must(w.t, w.BackedUp(w.backups[0]))
}

func (w *hosted) journalPaths() []string {
	paths, err := filepath.Glob(filepath.Join(w.hosting.Folder, "journal-*"))
	must(w.t, err)
	return paths
}

// journalFile is the only one.
func (w *hosted) journalFile() string {
	w.t.Helper()
	paths := w.journalPaths()
	if len(paths) != 1 {
		w.t.Fatalf("the journal is %q", paths)
	}
	return paths[0]
}

// rebuilt gives what a restore would make at this moment.
func (w *hosted) rebuilt() (contents map[string][]key, wentBack bool) {
	w.t.Helper()
	path := filepath.Join(w.t.TempDir(), "rebuilt.db")
	done, err := Rebuild(w.t.Context(), w.backups[0], w.hosting.Folder, path, Label{})
	must(w.t, err)
	store, err := OpenReadOnly(path)
	must(w.t, err)
	defer store.Close()
	return (&world{Store: store, t: w.t}).contents(), done.WentBack
}

func (w *hosted) wantRebuilt(what string, want map[string][]key, wentBack bool) {
	w.t.Helper()
	got, back := w.rebuilt()
	same(w.t, what, got, want)
	same(w.t, what+" went back", back, wentBack)
}

func checkFile(t testing.TB, path string) (Report, error) {
	store, err := OpenReadOnly(path)
	must(t, err)
	defer store.Close()
	return store.Check()
}

func flipFileBit(t testing.TB, path string, at int) {
	data := readFile(t, path)
	data[at] ^= 1
	must(t, os.WriteFile(path, data, 0o600))
}

func TestTheBackupAndTheJournalAreTheDatabaseAfterEverySave(t *testing.T) {
	w := newHosted(t)
	for i, act := range []func(){
		func() { w.everyKindOfGame() },
		func() { must(t, w.PutUptime(Uptime{Seen: w.now})) },
		w.restart,
		func() { must(t, w.Strike(server, bob.Player)) },
		w.backUp,
		func() { must(t, failure(w.Forget(alice.Player, w.now))) },
		func() { w.wait(40 * day); w.sweep() },
	} {
		act()
		w.wantRebuilt(fmt.Sprint("after act ", i), w.contents(), false)
	}
	same(t, "the log", w.log.String(), "")
}

func TestACheckedBackupEndsTheJournalAndWhatWasErasedWithIt(t *testing.T) {
	w := newHosted(t)
	w.start(alice, mini)
	must(t, failure(w.Forget(alice.Player, w.now)))
	unchecked := w.backedUp()
	w.start(bob, mini)
	same(t, "files until the backup is checked", len(w.journalPaths()), 2)
	must(t, w.BackedUp(unchecked))
	same(t, "the journal has the erased name", bytes.Contains(readFile(t, w.journalFile()), []byte(alice.Name)), false)
	w.backups[0] = unchecked
	w.wantRebuilt("the database", w.contents(), false)
}

func TestATornEntryIsNormalAndADamagedOneIsNeverApplied(t *testing.T) {
	w := newHosted(t)
	var ends []int
	states := []map[string][]key{w.contents()}
	for _, by := range []Actor{alice, bob} {
		w.prefer(by, Preferences{Private: true})
		ends, states = append(ends, len(readFile(t, w.journalFile()))), append(states, w.contents())
	}
	path := w.journalFile()
	whole := readFile(t, path)
	for at := 0; at < len(whole); at += 3 {
		before, _ := slices.BinarySearch(ends, at+1)
		must(t, os.WriteFile(path, whole[:at], 0o600))
		w.wantRebuilt(fmt.Sprint("cut at ", at), states[before], false)
		must(t, os.WriteFile(path, whole, 0o600))
		flipFileBit(t, path, at)
		w.wantRebuilt(fmt.Sprint("flipped at ", at), states[before], true)
	}
	must(t, os.WriteFile(path, append(whole, make([]byte, 100)...), 0o600))
	w.wantRebuilt("ending in zeros", states[2], false)
}

func TestASaveThatFailedIsNotInTheJournal(t *testing.T) {
	w := newHosted(t)
	for range 2 {
		undo := diskfault.Full(w.path)
		refused(t, "a strike", w.Strike(server, bob.Player), syscall.ENOSPC)
		undo()
		w.wantRebuilt("the database", w.contents(), false)
		w.start(alice, mini)
	}
	w.wantRebuilt("the database", w.contents(), false)
}

func TestAFileThatLacksItsLastSavesTakesThemFromTheJournal(t *testing.T) {
	for name, spoil := range map[string]func(before, after []byte) []byte{
		"killed before its commit": func(before, _ []byte) []byte { return before },
		"a bit flipped in the newer header": func(_, after []byte) []byte {
			newer := bit(native.Uint64(after[os.Getpagesize()+metaTxAt:]) > native.Uint64(after[metaTxAt:]))
			after[int(newer)*os.Getpagesize()+metaRootAt] ^= 1
			return after
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newHosted(t)
			w.win(alice, w.start(alice, mini), time.Second)
			before := readFile(t, w.path)
			must(t, failure(w.Forget(alice.Player, w.now)))
			want, spoilt := w.contents(), spoil(before, readFile(t, w.path))
			must(t, w.Close())
			must(t, os.WriteFile(w.path, spoilt, 0o600))
			w.open(w.path)
			same(t, "the file", w.contents(), want)
			same(t, "it is logged", strings.Contains(w.log.String(), "took them from the journal"), true)
			must(t, w.Mend())
			w.start(bob, mini)
			w.wantRebuilt("the database", w.contents(), false)
		})
	}
}

func TestAfterACleanStopADamagedHeaderCostsNothingAndIsLogged(t *testing.T) {
	for header := range 2 {
		w := newWorld(t)
		w.start(alice, mini)
		must(t, failure(w.Forget(alice.Player, w.now)))
		want := w.contents()
		must(t, w.Close())
		flipFileBit(t, w.path, header*os.Getpagesize()+metaTxAt)
		var log strings.Builder
		w.hosting.Log = slog.New(slog.NewTextHandler(&log, nil))
		w.open(w.path)
		same(t, "the file", w.contents(), want)
		same(t, "it is logged", strings.Contains(log.String(), "headers is damaged"), true)
	}
}

func TestAFileThatIsOlderThanItsBackupsIsRefused(t *testing.T) {
	w := newHosted(t)
	w.start(alice, mini)
	old := readFile(t, w.path)
	must(t, failure(w.Forget(alice.Player, w.now)))
	w.backUp()
	must(t, w.Close())
	must(t, os.WriteFile(w.path, old, 0o600))
	refused(t, "opening it", failure(Open(w.path, w.hosting)), errBehind)
	same(t, "unchanged", bytes.Equal(readFile(t, w.path), old), true)
}

func TestAMovedFileKeepsItsNumberAndACopyThatSharesTheFolderGetsItsOwn(t *testing.T) {
	w := newHosted(t)
	original := w.Label().Database
	must(t, w.Close())
	for folder, keeps := range map[string]bool{w.hosting.Folder: false, t.TempDir(): true} {
		copied, err := Open(fileOf(t, readFile(t, w.path)), Options{Folder: folder, Log: w.hosting.Log})
		must(t, err)
		same(t, "a copy has the same number", copied.Label().Database == original, keeps)
		must(t, copied.Close())
	}
	must(t, os.Rename(w.path, w.path+".moved"))
	w.open(w.path + ".moved")
	same(t, "the label after a move", [2]any{w.Label().Database, w.Label().Home}, [2]any{original, FullPath(w.path)})
	must(t, w.Mend())
	same(t, "a backup of its new place is wanted", len(w.BackupWanted()), 1)
}

func TestPlayGoesOnWhileTheJournalCannotBeWritten(t *testing.T) {
	for name, spoil := range map[string]func(*hosted){
		"a write fails":      func(w *hosted) { must(w.t, w.journal.file.Close()) },
		"the disk is full":   func(*hosted) { pretendedRoom.Store(roomForSaves - 1) },
		"it is deleted":      func(w *hosted) { must(w.t, os.Remove(w.journalFile())) },
		"it is emptied":      func(w *hosted) { must(w.t, os.Truncate(w.journalFile(), 0)); w.journal.checkFiles() },
		"its backup is gone": func(w *hosted) { must(w.t, os.Remove(w.backups[0])); w.backups = w.backups[1:] },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				w := newHosted(t)
				w.backUp()
				go w.Watch(t.Context())
				g := w.start(alice, mini)
				spoil(w)
				w.win(alice, g, time.Second)
				time.Sleep(2 * watchEvery)
				pretendedRoom.Store(0)
				w.start(bob, mini)
				w.wantRecord(alice, match.Solo, 1, 1)
				_, wentBack := w.rebuilt()
				if w.JournalFault() == nil || !wentBack || len(w.BackupWanted()) != 1 || strings.Count(w.log.String(), "the journal cannot be written") != 1 {
					t.Errorf("the fault is %v, a restore knows that it goes back: %v, and the log is %s", w.JournalFault(), wentBack, &w.log)
				}

				w.backUp()
				w.start(carol, mini)
				must(t, w.JournalFault())
				w.wantRebuilt("after the next backup", w.contents(), false)
			})
		})
	}
}

func TestPlayGoesOnWhileTheJournalsDiskIsStalled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, answer := newHosted(t), make(chan struct{})
		w.journal.promptly(func() { <-answer })
		w.win(alice, w.start(alice, mini), time.Second)
		refused(t, "the fault", w.JournalFault(), errStalled)
		close(answer)
		<-w.BackupWanted()
		synctest.Wait()
		w.backUp()
		w.start(bob, mini)
		must(t, w.JournalFault())
		w.wantRebuilt("after the next backup", w.contents(), false)
	})
}

func TestAGapInTheJournalIsStillAFaultAfterARestart(t *testing.T) {
	w := newHosted(t)
	w.start(alice, mini)
	must(t, w.journal.file.Close())
	w.start(bob, mini)
	w.restart()
	must(t, w.Mend())
	refused(t, "the fault", w.JournalFault(), errNoBackup)
	w.backUp()
	must(t, w.JournalFault())
}

func TestARestoreKnowsWhenTheBotHasRunWithNoJournal(t *testing.T) {
	w := newHosted(t)
	backedUp := w.contents()
	w.hosting.Journal = false
	w.restart()
	w.start(alice, mini)
	w.wantRebuilt("the database", backedUp, true)
}

func TestALongJournalAsksForABackup(t *testing.T) {
	defer func(usual int64) { longJournal = usual }(longJournal)
	w := newHosted(t)
	g := w.start(alice, mini)
	for _, longJournal = range []int64{1, 200_000} {
		w.backUp()
		for len(w.BackupWanted()) == 0 {
			w.save(alice, g)
		}
		var size int64
		must(t, w.db.View(func(tx *bolt.Tx) error { size = max(longJournal, tx.Size()); return nil }))
		if journal := int64(len(readFile(t, w.journalFile()))); journal <= size || journal > size+500 {
			t.Errorf("it asked at %d bytes, want just over %d", journal, size)
		}
	}
}

func TestTheClaimOutlastsTheFile(t *testing.T) {
	w := newHosted(t)
	w.damaged = true
	must(t, os.Remove(w.path))
	same(t, "claimed", Claimed(w.hosting.Folder, w.Label().Database), true)
	must(t, w.Close())
	same(t, "claimed after a stop", Claimed(w.hosting.Folder, w.Label().Database), false)
	left, err := os.ReadDir(w.hosting.Folder)
	must(t, err)
	same(t, "files left", len(left), 0)
}
