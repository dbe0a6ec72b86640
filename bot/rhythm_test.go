package bot

import (
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// pressAfter presses a button that soon after the last press.
func (p player) pressAfter(pause time.Duration, m message, button string) message {
	p.w.t.Helper()
	p.w.Advance(pause)
	p.Start(discordsim.Click(m, button))
	p.w.turnEnds()
	return p.w.now(m)
}

func TestASteadyPresserLosesNoPress(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	for pause := 150 * time.Millisecond; pause <= 450*time.Millisecond; pause += 150 * time.Millisecond {
		board := alice.click(alice.slash("/minesweeper level:intermediate controls:buttons"), "Switch to flag")
		flagged := 0
		for range 2 {
			for _, button := range board.Buttons()[:5] {
				board = alice.pressAfter(pause, board, button.CustomID)
				flagged++
			}
			board = alice.pressAfter(pause, board, "Next area")
		}
		if got := w.view(board).Flags(); got != flagged {
			t.Errorf("%v apart, %d of %d presses counted", pause, got, flagged)
		}
	}
}

func TestAnIgnoredPressDoesNotExtendTheHalfSecond(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.click(alice.slash("/minesweeper level:mini"), "Switch to flag")
	board = alice.pressAfter(300*time.Millisecond, board, "Switch to dig")
	w.shows(board, "Flag mode")
	w.shows(alice.pressAfter(300*time.Millisecond, board, "Switch to dig"), "Dig mode")
}

func TestOnlyAPressThatRearrangesSilencesTheOtherButtons(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.opened("level:mini")
	mines := w.mines(board)
	board = alice.pressAfter(100*time.Millisecond, alice.click(board, "Switch to flag"), mines[0])
	w.shows(board, "🚩 1")

	board = alice.pressAfter(499*time.Millisecond, alice.click(board, "More…"), "Resign")
	w.shows(board, "More controls")
	board = alice.pressAfter(time.Millisecond, board, "Back")
	w.shows(alice.pressAfter(499*time.Millisecond, board, mines[1]), "Flag mode", "🚩 1")

	lost := alice.click(alice.click(board, "Switch to dig"), mines[1])
	w.shows(alice.pressAfter(499*time.Millisecond, lost, "Undo"), "[Undo]")
	undone := alice.pressAfter(time.Millisecond, lost, "Undo")
	w.shows(alice.pressAfter(499*time.Millisecond, undone, "Switch to flag"), "Undone", "Dig mode")
}

func TestASecondTapWaitsToLearnWhatTheFirstDid(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.opened("level:mini")
	w.Advance(time.Second)
	release := w.stallDisk()
	alice.Start(discordsim.Click(board, w.mines(board)[0]))
	second := alice.Start(discordsim.Click(board, "More…"))
	release()
	w.turnEnds()
	w.turnEnds()
	if reply := second.Reply(); reply.Callback != discordsim.DeferredUpdate || len(alice.Messages()) != 1 {
		t.Errorf("the second tap gave\n%s", reply.Last())
	}
}

func TestAPreferenceThatCannotApplyIsSaidSo(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	panel := alice.pick(alice.slash("/settings"), "/set/0/display", "emoji")
	w.shows(alice.slash("/minesweeper level:intermediate"), "This board is an image")
	w.tells(alice.pick(panel, "/set/0/theme", "contrast"), "A theme applies only to images")
	w.shows(alice.slash("/minesweeper"), "theme applies only to pictures")
	w.tells(alice.pick(panel, "/set/0/level", "intermediate"), "Intermediate is too big for emoji")
}

func TestABareLeaderboardOpensTheTableOfTheLastRankedWin(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	alice.finish(alice.opened("level:intermediate board:classic"))
	w.shows(alice.slash("/leaderboard"), "-# Intermediate · Classic", "🥇 Alice")
	w.shows(alice.slash("/leaderboard period:week"), "-# Beginner · No-guess")
}
