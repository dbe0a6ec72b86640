package bot

import (
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/solver"
)

func TestAGameIsFoundReviewedAndTriedAgain(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world, alice player) {
		w.tells(alice.slash("/games"), "no finished game")
		board := alice.opened("level:expert")
		safe, _ := w.proved(board)
		w.Advance(14 * time.Second)
		alice.slash("/open " + safe[0])
		mines := w.mines(board)
		lost := alice.slash("/open " + mines[len(mines)-1])

		list := alice.slash("/games")
		summary := alice.pick(list, "Pick a game", listed(list.Menus()...)[0])
		w.tells(summary, "Review", "1 needless guess", "You spent 1", "2 key moments")
		first := alice.click(summary, pathOn(lost, screen.Review, "0"))
		w.tells(first, "Moment 1 of 2", "Opened "+safe[0], "💡")
		last := alice.click(first, pathOn(lost, screen.Review, "1"))
		w.tells(last, "Moment 2 of 2", "A needless guess", "It was a mine")
		if why := alice.click(lost, "Why?"); why.Content != last.Content || last.ID != summary.ID {
			t.Errorf("Why? is\n%s\nand the last moment\n%s", why, last)
		}

		puzzle := alice.click(last, "Try it")
		safe, _ = w.proved(puzzle)
		offered := listed(puzzle.Menus()...)
		w.shows(alice.slash("/open "+w.unproved(puzzle)), "❌")
		w.shows(alice.slash("/open "+among(safe, offered)[0]), "Well done")
		practice := alice.click(alice.click(lost, "Review"), "Play this board")
		w.shows(alice.finish(practice), "Practice: Expert", "Cleared")
		w.shows(alice.slash("/stats"), "0 of 1 won", "The last loss: 1 needless guess")
	})
}

func TestAFaultlessGameIsToldSoAndCoopNamesNobody(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	board := alice.opened("level:mini board:hard")
	w.tells(alice.click(alice.solve(board), "Review"), "Faultless", "solved")

	board = alice.opened("coop:true level:expert")
	for w.running(board) {
		w.Advance(2 * time.Minute)
		board = bob.slash("/open " + w.mines(board)[0])
	}
	why := alice.click(board, "Why?")
	w.lacks(why, "Bob", "Alice", "You")
	w.lacks(alice.click(board, "Review"), "Bob", "Alice", "You")
}

func TestStatsShowADatedTrend(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	for _, seconds := range []int{50, 40, 60, 45, 55, 20, 25, 30} {
		alice.winIn(seconds)
		w.Advance(24 * time.Hour)
	}
	w.shows(alice.slash("/stats"), "median **30.00 s** over 5 wins, from 50.00 s on "+w.Now().AddDate(0, 0, -4).Format("Jan 2"))
}

func (w *world) offerReviewControls(note func(player, message) message) {
	fay := w.join("Fay")
	for range screen.PageSize + 1 {
		fay.slash("/open " + w.mines(fay.opened("level:intermediate"))[0])
	}
	lost := note(fay, fay.Last())
	note(fay, fay.slash("/games"))
	note(fay, fay.click(note(fay, fay.click(lost, "Review")), "Play this board"))
	note(fay, fay.click(note(fay, fay.click(lost, "Why?")), "Try it"))
}

func TestAnUndoneLossIsToldEverywhere(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.opened("level:expert")
	alice.click(alice.click(board, "Hint"), "Show the hint")
	mines := w.mines(board)
	alice.click(alice.slash("/open "+mines[len(mines)-1]), "Undo")
	w.restart()
	won := alice.finish(board)
	w.shows(alice.slash("/stats"), "The last loss: 1 needless guess")
	if game := alice.slash("/games").Menus()[0].Options[0]; !strings.Contains(game.Label, "after an undo") {
		t.Errorf("the game is listed as %+v", game)
	}
	summary := alice.click(won, "Review")
	w.shows(summary, "1 fatal move was undone")
	w.lacks(summary, "Faultless")
	w.shows(alice.click(summary, pathOn(won, screen.Review, "0")), "Opened "+mines[len(mines)-1], "It was a mine", "was undone")
}

func TestALossInTheFirstTurnHasOneVerdict(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	alice.slash("/minesweeper")
	lost := alice.slash("/open e5 a1:i9")
	w.shows(lost, "was a needless guess")
	w.shows(alice.click(lost, "Why?"), "A needless guess")
	w.shows(alice.slash("/stats"), "The last loss: 1 needless guess")
}

func TestAGuessByFlagAndSweepNamesTheCellThatWasTicked(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	for _, start := range []func() message{
		func() message { return alice.opened("level:intermediate") },
		func() message { return alice.slash("/daily") },
	} {
		board := start()
		ticked := w.wrongGuessBesideAOne(board)
		for ; ticked == ""; ticked = w.wrongGuessBesideAOne(board) {
			safe, _ := w.proved(board)
			board = alice.slash("/open " + safe[0])
		}
		lost := alice.raw(board, pathOn(board, screen.FlagSweep, ""), ticked)
		w.shows(lost, "flag on "+ticked)
		why := alice.click(lost, "Why?")
		w.shows(why, "Flagged "+ticked, "A needless guess:** the flag on "+ticked+" risked")
		w.lacks(why, "Chorded")
	}
	w.shows(alice.slash("/stats"), "The last 2 losses: 2 needless guesses")
}

// wrongGuessBesideAOne gives a safe cell that the numbers leave undecided, and whose flag would set off a chord, or "".
func (w *world) wrongGuessBesideAOne(board message) string {
	w.t.Helper()
	view := w.view(board)
	odds, err := solver.Analyze(view)
	if err != nil {
		w.t.Fatal(err)
	}
	for _, name := range w.safe(board) {
		c := cellNamed(name)
		for n := range view.Neighbours(c) {
			if view.At(n) == 1 && odds.Probability[view.Index(c)] > 0 {
				return name
			}
		}
	}
	return ""
}
