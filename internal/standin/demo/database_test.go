package demo

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/internal/support/cli"
	"github.com/minesweeper/minesweeper/storage"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestGamesOutlastTheDemo(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "games.db")
	address, stop := start(t, "--db", path)
	two := visit(t, address, "2", "daily")
	two.moveClock(3 * 24 * 60)
	two.command("/minesweeper level:expert board:classic coop:true") // A co-op is found only in its own channel.
	before, users := two.command("/open h8"), two.view().Users
	stop()

	address, _ = start(t, "--db", path)
	two = visit(t, address, "2", "daily")
	after := two.command("/board")
	_, want, _ := strings.Cut(before.Files[0].AltText, "\n")
	if len(after.Files) != 1 || !strings.HasSuffix(after.Files[0].AltText, want) {
		t.Errorf("the board came back as %+v, want\n%s", after, want)
	}
	if got := two.view().Users; !slices.Equal(got, users) {
		t.Errorf("the users are %v, and were %v", got, users)
	}
	if after.SentMillis < before.SentMillis {
		t.Errorf("the clock went back by %d ms", before.SentMillis-after.SentMillis)
	}
}

func TestTheClockNeverStartsBehind(t *testing.T) {
	written := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	left := note{Clock: written.Add(24 * time.Hour), Written: written}
	for passed, want := range map[time.Duration]time.Duration{48 * time.Hour: 24 * time.Hour, -time.Hour: 25 * time.Hour} {
		if got := left.lead(written.Add(passed)); got != want {
			t.Errorf("after %v on the machine's clock the lead is %v, want %v", passed, got, want)
		}
	}
	if got := (note{}).lead(written); got != 0 {
		t.Errorf("a new database leads by %v", got)
	}
}

func TestADatabaseOpensAfterAKill(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "games.db")
	db, err := openDatabase(path)
	must(t, err)
	must(t, db.saveClock(time.Now().Add(time.Hour)))
	if _, err := openDatabase(path); err == nil || !strings.Contains(err.Error(), "in use") {
		t.Errorf("a second demo on the file got %v", err)
	}
	must(t, db.store.Close())

	db, err = openDatabase(path)
	must(t, err)
	if lead := db.note.lead(time.Now()).Round(time.Minute); lead != time.Hour {
		t.Errorf("the clock leads by %v, want an hour", lead)
	}
	must(t, db.close())
}

func TestARealDatabaseIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	for want, earlier := range map[string]func(*database) error{
		"may be a real bot's": nil,
		"has changed since":   (*database).close,
		"not made by the demo": func(killed *database) error {
			must(t, killed.store.Close())
			return os.Remove(killed.path)
		},
	} {
		path := filepath.Join(t.TempDir(), "minesweeper.db")
		if earlier != nil {
			db, err := openDatabase(path)
			must(t, err)
			must(t, earlier(db))
		}
		store, err := storage.Open(path, storage.Options{})
		must(t, err)
		_, err = store.ChangePreferences(storage.Actor{Player: 1 << 60, Name: "a real player"}, nil)
		must(t, err)
		must(t, store.Close())
		before, err := os.ReadFile(path)
		must(t, err)

		err = Run(t.Context(), []string{"--db", path}, cli.Streams{Out: failingWriter{}, Err: io.Discard})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if after, err := os.ReadFile(path); err != nil || !bytes.Equal(after, before) {
			t.Errorf("%s: the file changed (%v)", want, err)
		}
	}
}

// failingWriter ends a demo that should never have started.
type failingWriter struct{}

func (failingWriter) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }
