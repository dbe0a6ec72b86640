package bot

import (
	"fmt"
	"testing"
	"time"
)

func TestCoopIsOneBoardForTheChannel(t *testing.T) {
	w := newWorld(t)
	alice, bob, carol := w.join("Alice"), w.join("Bob"), w.join("Carol")
	board := bob.click(alice.slash("/minesweeper coop:true level:intermediate"), "Start at H8")
	w.shows(board, "Co-op", "Last move, by Bob: Opened H8.")
	w.lacks(board, "Switch to flag")
	w.lacks(carol.click(board, "More…"), "Use buttons")
	byBob := w.view(board).Opened()

	w.life.Restart()
	mines := w.mines(board)
	w.shows(carol.slash("/flag "+mines[0]+" "+mines[1]), "Last move, by Carol")
	w.tells(bob.slash("/resign"), "Only the player who started")
	w.tells(bob.in(w.NewChannel(w.server)).slash("/board"), "no running game")

	solo := carol.opened("level:expert")
	if got := carol.slash("/resign"); gameOf(got) != gameOf(solo) {
		t.Fatalf("Carol resigned\n%s", got)
	}
	w.shows(carol.click(carol.slash("/flag "+mines[2]), "Co-op: Intermediate · 16×16, 40 mines · "+fmt.Sprint(byBob)+" opened"), "Last move, by Carol")

	won := alice.finish(board)
	w.shows(won, "Cleared in", fmt.Sprintf("Bob: %d opened, 0 flagged", byBob), fmt.Sprintf("Alice: %d opened", 216-byBob), "Carol: 0 opened, 3 flagged")
	w.lacks(won, "personal best")
	w.shows(alice.slash("/leaderboard level:intermediate"), "Nobody is here")
	w.shows(bob.slash("/stats"), "**👥 Co-op**: 1 of 1 won")
}

func TestAPasserByCostsCoopOneLife(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	alice.opened("coop:true level:expert")
	board := bob.slash("/open a1-ad16")
	w.shows(board, "Bob hit ", "sits out a minute", "2 lives left", "💣 98 left", "were not played")
	w.tells(bob.slash("/open "+w.safe(board)[0]), "You can move again")
	w.shows(alice.slash("/open "+w.safe(board)[0]), "Last move, by Alice")
	w.Advance(time.Minute)
	w.life.Restart()
	w.shows(bob.slash("/open "+w.mines(board)[0]), "Last life")
	w.shows(alice.slash("/open "+w.mines(board)[0]), "Boom", "The move was Alice's", "💣 97 left")
}

func TestAResignedCoopCountsOnlyTheMinesThatWereHit(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.slash("/open " + w.mines(alice.opened("coop:true level:intermediate"))[0])
	w.lacks(board, "sits out")
	w.shows(alice.click(alice.slash("/resign"), "Yes, resign"), "Resigned", "💣 39 left")
}

func TestRefreshCatchesAPlayersOwnControlsUp(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	board := alice.opened("coop:true level:intermediate")
	own := bob.click(board, "My controls")
	alice.slash("/flag " + w.mines(board)[0])
	w.shows(w.now(own), "🚩 0")
	bob.click(own, "Refresh")
	w.shows(w.now(own), "Your own controls", "🚩 1")
}

func TestOneWrongFlagCostsCoopOneLife(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board, flag := alice.loseByAWrongFlag("coop:true level:intermediate")
	w.shows(board, "2 lives left", "The flag on **"+flag+"** is wrong", "[Unflag "+flag+"]")
	w.join("Bob").slash("/open sweep")
	if lives := w.game(board).Match.Lives(); lives != 2 {
		t.Errorf("%d lives are left", lives)
	}
}

func TestAnOutOfDatePanelPunishesNoCorrectMove(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	own := bob.click(alice.slash("/minesweeper coop:true level:expert"), "My controls")
	board := alice.slash("/open a1")
	own = bob.click(own, "Start at O8")
	if w.shows(own, "nothing was opened"); len(w.game(board).Match.Record().Steps) != 1 {
		t.Fatal("a first open was played second")
	}
	_, wrong, _ := w.trap(board)
	alice.slash("/flag " + wrong)
	w.shows(bob.click(own, "Sweep"), "nothing was swept", "❤️ 3")
}

func TestOnePlayersZoomLeavesTheSharedBoardAlone(t *testing.T) {
	w := newWorld(t)
	board := w.join("Alice").opened("coop:true level:expert")
	bob := w.join("Bob")
	own := bob.click(board, "▶")
	w.tells(own, "[◀] (▶)")
	w.lacks(bob.click(bob.click(own, "More…"), "Zoom out"), "◀", "▶")
	if now := w.now(board); now.Edits > 0 {
		t.Errorf("the shared board is now\n%s", now)
	}
}
