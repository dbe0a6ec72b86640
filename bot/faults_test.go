package bot

import (
	"encoding/binary"
	"errors"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
	"github.com/minesweeper/minesweeper/internal/testing/diskfault"
)

func (w *world) showsTheStoredPosition(board message) {
	w.t.Helper()
	shown, err := engine.ParsePosition(w.now(board).AltText())
	if stored := w.view(board); err != nil || !slices.Equal(shown.Tiles, stored.Tiles) {
		w.t.Fatalf("the message shows (%v)\n%s\nand the game is\n%s", err, w.now(board).AltText(), stored.Text(""))
	}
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
	w.tune = func(b *Bot) { b.turns = newQuota(3, mostTurnsEach) }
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

func TestOnePlayersTurnsCannotStarveAnothers(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	board := alice.opened("level:mini") // a grid is quick to draw, so all the answers are in time
	mines := w.mines(board)
	release := w.stallDisk()
	for i := range mostTurnsEach {
		alice.Start(discordsim.Raw(board, pathOn(board, screen.Flag, mines[i%2])))
	}
	// These leave the clock alone, since the stalled presses are on their three seconds.
	w.tells(alice.Slash("/help").Message, "very busy")
	w.tells(bob.Slash("/help").Message, "Minesweeper")
	release()
	for range mostTurnsEach + 2 {
		w.turnEnds()
	}
	w.shows(alice.finish(board), "Cleared in")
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

// unheard makes an action whose reply Discord never takes.
func (p player) unheard(action discordsim.Action) {
	p.w.t.Helper()
	p.w.expectsFaults = true
	p.w.Tolerate(discordsim.Unanswered)
	p.w.Intercept(func(discordsim.Request) discordsim.Fault {
		return discordsim.Fault{Status: http.StatusInternalServerError}
	})
	defer p.w.Intercept(nil)
	p.Start(action)
	if turn := p.w.turnEnds(); turn.Outcome != "undelivered" {
		p.w.t.Fatalf("the turn ended %+v", turn)
	}
}

func TestADuelsBoardCatchesUpAfterAFailedReply(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	board := bob.accept(alice.slash("/duel level:mini"))
	first, second := w.byTurn(board, alice, bob)
	safe := w.safe(board)[0]
	first.unheard(discordsim.Click(board, safe))
	w.tells(first.click(board, safe), "not your turn")
	w.shows(w.now(board), "**"+second.Name+"** to move")
}

func TestAnUndoneBoardCatchesUpAfterAFailedReply(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	lost := alice.slash("/open " + w.mines(alice.opened("level:intermediate"))[0])
	alice.unheard(discordsim.Click(lost, "Undo"))
	w.tells(alice.click(lost, "Undo"), "nothing to undo")
	w.showsTheStoredPosition(lost)
}

func TestAFailedReplyKeepsTheMove(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.opened("level:intermediate")
	alice.unheard(discordsim.Raw(board, pathOn(board, screen.Flag, w.mines(board)[0])))
	w.shows(alice.click(board, "More…"), "🚩 1")
}

func TestARejectedBoardIsExplained(t *testing.T) {
	w := newWorld(t)
	w.expectsFaults = true
	alice := w.join("Alice")
	alice.opened("level:intermediate")
	w.FailNext(discordsim.Respond, discordsim.Fault{Status: http.StatusForbidden})
	w.tells(alice.slash("/flag a16"), "would not show my reply", "game is saved")
	w.shows(alice.inDM().slash("/board"), "🚩 1")
}

// restartWithRuined overwrites one record while the bot is stopped.
func (w *world) restartWithRuined(bucket string, id uint64) {
	w.t.Helper()
	w.expectsFaults = true
	w.life.Stop()
	db, err := bolt.Open(w.path, 0o600, nil)
	if err != nil {
		w.t.Fatal(err)
	}
	err = db.Update(func(tx *bolt.Tx) error {
		return tx.Bucket([]byte(bucket)).Put(binary.BigEndian.AppendUint64(nil, id), []byte("not a record"))
	})
	if err := errors.Join(err, db.Close()); err != nil {
		w.t.Fatal(err)
	}
	w.Advance(time.Minute)
	w.life.Start()
}

func TestADamagedRaceHoldsUpNoMove(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	sound, race := alice.opened("level:intermediate"), alice.slash("/race")
	w.restartWithRuined("races", gameOf(race))
	w.tells(w.join("Bob").click(race, "Join"), "record is damaged")
	w.shows(alice.finish(sound), "Cleared in")
}

func TestADamagedRecordCostsOneGame(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	sound, damaged := alice.opened("level:intermediate"), alice.opened("level:expert")
	w.restartWithRuined("games", gameOf(damaged))
	w.tells(alice.click(damaged, "Sweep"), "record is damaged")
	w.tells(alice.slash("/open a1"), "record is damaged")
	if got := alice.slash("/board"); gameOf(got) != gameOf(sound) {
		t.Fatalf("/board shows\n%s", got)
	}
	w.shows(alice.finish(sound), "Cleared in")
	w.shows(alice.slash("/minesweeper"), "Beginner")
}
