package bot

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// jitter makes Discord take up to the given time a request, and so finish them out of order.
func (w *world) jitter(most time.Duration) {
	random := rand.New(rand.NewPCG(1, 1))
	w.Intercept(func(discordsim.Request) discordsim.Fault {
		return discordsim.Fault{Delay: time.Duration(random.Int64N(int64(most)))}
	})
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
	alice.seesOneCurrentBoard(board)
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

func (p player) seesOneCurrentBoard(m message) {
	p.w.t.Helper()
	boards := p.boards(m)
	if len(boards) != 1 {
		p.w.t.Fatalf("%s sees %d boards", p.Name, len(boards))
	}
	p.w.showsTheStoredPosition(boards[0])
}

func TestAFormSentAfterItsBoardHasGoneGetsANewOne(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	board := alice.opened("coop:true level:intermediate")
	for _, remove := range []func(){
		func() { alice.slash("/flag " + w.mines(board)[0]) },
		func() { w.Delete(board) },
	} {
		form := bob.do(discordsim.Click(board, "Type")).Form
		remove()
		board = bob.do(discordsim.Submit(form, "", w.mines(board)[0])).Last()
		alice.seesOneCurrentBoard(board)
	}
}

func TestAPressThatOvertakesATypedMoveKeepsItsBoard(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	board := alice.opened("coop:true level:intermediate")
	mines, typed := w.mines(board), make(chan struct{})
	delays := []time.Duration{400 * time.Millisecond, 800 * time.Millisecond}
	w.Intercept(func(discordsim.Request) (fault discordsim.Fault) {
		if len(delays) == 2 {
			close(typed)
		}
		if len(delays) > 0 {
			fault.Delay, delays = delays[0], delays[1:]
		}
		return fault
	})
	alice.Start(discordsim.Slash("/flag " + mines[0]))
	<-typed
	bob.Start(discordsim.Raw(board, pathOn(board, screen.Flag, "1"), mines[1]))
	w.turnEnds()
	w.turnEnds()
	alice.seesOneCurrentBoard(board)
}

func TestAReplyThatDiscordMakesPrivateLeavesTheSharedBoard(t *testing.T) {
	w := newWorld(t)
	place := w.NewServerWithoutBot()
	alice, bob := w.join("Alice").in(place), w.join("Bob").in(place)
	bob.NoExternalApps = true
	board := alice.opened("coop:true level:intermediate")
	w.tells(bob.slash("/flag "+w.mines(board)[0]), "🚩 1")
	w.shows(alice.click(board, "More…"), "🚩 1")
}

func TestPressesAndTypedMovesAtOnceLeaveTheNewestBoard(t *testing.T) {
	w := newWorld(t)
	w.Tolerate(discordsim.UnknownMessage) // a press can be under way when its board is removed
	alice := w.join("Alice")
	board := alice.opened("coop:true level:expert")
	w.jitter(150 * time.Millisecond)
	for i, mine := range w.mines(board)[:12] {
		action := discordsim.Slash("/flag " + mine)
		if i%3 > 0 {
			action = discordsim.Raw(board, pathOn(board, screen.Flag, "1"), mine)
		}
		if _, err := w.Do(w.NewUser("Player "+mine), w.server, action); err != nil {
			t.Fatal(err)
		}
	}
	for range 12 {
		if turn := w.turnEnds(); turn.Outcome != "ok" {
			t.Errorf("a move ended %+v", turn)
		}
	}
	alice.seesOneCurrentBoard(board)
}
