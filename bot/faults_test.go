package bot

import (
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/discordsim"
	"github.com/minesweeper/minesweeper/internal/discordsim/simtest"
	"github.com/minesweeper/minesweeper/internal/diskfault"
)

func (w *world) showsTheStoredPosition(board message) {
	w.t.Helper()
	shown, err := engine.ParsePosition(w.now(board).AltText())
	if stored := w.view(board); err != nil || !slices.Equal(shown.Tiles, stored.Tiles) {
		w.t.Fatalf("the message shows (%v)\n%s\nand the game is\n%s", err, w.now(board).AltText(), stored.Text(""))
	}
}

// jitter makes Discord take up to the given time a request, and so finish them out of order.
func (w *world) jitter(most time.Duration) {
	random := rand.New(rand.NewPCG(1, 1))
	w.Intercept(func(discordsim.Request) discordsim.Fault {
		return discordsim.Fault{Delay: time.Duration(random.Int64N(int64(most)))}
	})
}

// stallDisk holds every commit until release is called.
func (w *world) stallDisk() (release func()) {
	gate := make(chan struct{})
	undo := diskfault.Set(w.path, func() error {
		<-gate
		return nil
	})
	release = sync.OnceFunc(func() {
		close(gate)
		undo()
	})
	w.t.Cleanup(release)
	return release
}

// The stand-in fails the test for any click that it does not see answered in three seconds.
func TestABurstOfClicksEndsOnTheNewestPosition(t *testing.T) {
	w := newWorld(t)
	board := w.join("Alice").opened("coop:true level:expert")
	w.jitter(500 * time.Millisecond)
	for _, mine := range w.mines(board)[:20] {
		w.join("Player " + mine).Start(discordsim.Raw(board, pathOn(board, screen.Flag, "1"), mine))
	}
	for range 20 {
		if turn := w.turnEnds(); turn.Outcome != "ok" {
			t.Errorf("a click ended %+v", turn)
		}
	}
	if steps := len(w.game(board).Match.Record().Steps); steps != 21 {
		t.Errorf("the game has %d moves, want 21", steps)
	}
	w.showsTheStoredPosition(board)
}

func TestABurstOfTypedMovesLeavesTheNewestBoard(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.opened("coop:true level:expert")
	w.jitter(200 * time.Millisecond)
	for _, mine := range w.mines(board)[:10] {
		w.join("Player " + mine).Start(discordsim.Slash("/flag " + mine))
	}
	for range 10 {
		w.turnEnds()
	}
	boards := alice.boards(board)
	if len(boards) != 1 {
		t.Fatalf("the channel holds %d boards", len(boards))
	}
	w.showsTheStoredPosition(boards[0])
}

func TestSlowWorkIsDeferred(t *testing.T) {
	t.Parallel()
	w := prepareWorld(t, discordsim.Options{})
	w.start()
	alice := w.join("Alice")
	public := alice.opened("level:intermediate")
	bob := w.join("Bob")
	private := bob.opened("level:intermediate private:true")
	w.tune = func(b *Bot) { b.deferAfter = 50 * time.Millisecond }
	w.life.Restart()

	for _, c := range []struct {
		by       player
		action   discordsim.Action
		deferral discordsim.Callback
		private  bool
	}{
		{alice, discordsim.Raw(public, pathOn(public, screen.Flag, "A16")), discordsim.DeferredUpdate, false},
		{alice, discordsim.Slash("/flag b16"), discordsim.DeferredNew, false},
		{bob, discordsim.Slash("/flag b16"), discordsim.DeferredNew, true},
		{bob, discordsim.Raw(private, pathOn(private, screen.Again, "")), discordsim.DeferredUpdate, true},
	} {
		release := w.stallDisk()
		pending := c.by.Start(c.action)
		if got := pending.First().Callback; got != c.deferral {
			t.Errorf("the first answer is callback %d, want %d", got, c.deferral)
		}
		release()
		w.turnEnds()
		board := c.by.Last()
		if w.showsTheStoredPosition(board); board.Private != c.private {
			t.Errorf("the privacy is wrong:\n%s", board)
		}
	}
}

func TestPastItsLoadTheBotSaysThatItIsBusy(t *testing.T) {
	t.Parallel()
	w := prepareWorld(t, discordsim.Options{})
	w.tune = func(b *Bot) { b.turns = make(chan struct{}, 3) }
	alice := w.start().join("Alice")
	release := w.stallDisk()
	var admitted []simtest.Pending
	for range 3 {
		admitted = append(admitted, alice.Start(discordsim.Slash("/minesweeper")))
	}
	for range 5 {
		w.tells(alice.Slash("/minesweeper").Message, "very busy")
	}
	release()
	for _, pending := range admitted {
		w.shows(pending.Wait().Last(), "Beginner")
	}
}

func TestAFailedSaveSaysThatTheMoveWasNotMade(t *testing.T) {
	w := newWorld(t)
	w.expectsFaults = true
	alice := w.join("Alice")
	board := alice.opened("level:intermediate")
	repair := diskfault.Full(w.path)
	w.tells(alice.finish(board), "could not save that, so it was not done")
	w.tells(alice.slash("/minesweeper"), "could not save")
	repair()
	w.showsTheStoredPosition(board)
	w.shows(alice.slash("/stats"), "No finished games")
	w.shows(alice.finish(board), "Cleared in", "New personal best")
}

func TestAFailedReplyKeepsTheMove(t *testing.T) {
	w := newWorld(t)
	w.expectsFaults = true
	w.Tolerate(discordsim.Unanswered)
	alice := w.join("Alice")
	board := alice.opened("level:intermediate")
	mine := w.mines(board)[0]
	w.Intercept(func(discordsim.Request) discordsim.Fault { return discordsim.Fault{Status: 500} })
	alice.Start(discordsim.Raw(board, pathOn(board, screen.Flag, mine)))
	if turn := w.turnEnds(); turn.Outcome != "undelivered" || w.tile(board, mine) != engine.Flagged {
		t.Fatalf("the turn ended %+v", turn)
	}
	w.Intercept(nil)
	w.shows(alice.click(board, "More…"), "🚩 1")
}

func TestARejectedBoardIsExplained(t *testing.T) {
	w := newWorld(t)
	w.expectsFaults = true
	alice := w.join("Alice")
	alice.opened("level:intermediate")
	w.FailNext(discordsim.Respond, discordsim.Fault{Status: http.StatusForbidden})
	w.tells(alice.slash("/flag a16"), "would not show my reply")
	w.shows(alice.inDM().slash("/board"), "🚩 1")
}

func TestADamagedRecordCostsOneGame(t *testing.T) {
	w := newWorld(t)
	w.expectsFaults = true
	alice := w.join("Alice")
	sound, damaged := alice.opened("level:intermediate"), alice.opened("level:expert")
	w.life.Stop()
	db, err := bolt.Open(w.path, 0o600, nil)
	if err != nil {
		t.Fatal(err)
	}
	err = db.Update(func(tx *bolt.Tx) error {
		return tx.Bucket([]byte("games")).Put(binary.BigEndian.AppendUint64(nil, gameOf(damaged)), []byte("not a game"))
	})
	if err := errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
	w.life.Start()
	w.tells(alice.click(damaged, "Sweep"), "record is damaged")
	w.tells(alice.slash("/open a1"), "record is damaged")
	if got := alice.slash("/board"); gameOf(got) != gameOf(sound) {
		t.Fatalf("/board shows\n%s", got)
	}
	w.shows(alice.finish(sound), "Cleared in")
	w.shows(alice.slash("/minesweeper"), "Beginner")
}

func TestPlayGoesOnWhenEarlierBoardsCannotBeRemoved(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.opened("level:intermediate")
	w.Delete(board)
	w.shows(alice.slash("/flag a16"), "🚩 1")
	w.Advance(16 * time.Minute)
	if w.shows(alice.slash("/flag b16"), "🚩 2"); len(alice.boards(board)) != 1 {
		t.Error("a board whose token had run out was left")
	}
	w.ExpireTokens()
	w.shows(alice.slash("/flag c16"), "🚩 3")
}
