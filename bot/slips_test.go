package bot

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/storage"
)

func TestAMarkedMineCannotBeOpened(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	for _, options := range []string{"level:intermediate", "level:intermediate display:image controls:buttons"} {
		safe, mines := w.covered(alice.opened(options))
		board := alice.click(alice.slash("/open "+mines[0]), "Undo")
		w.tells(alice.slash("/open "+mines[0]), "marked as a mine")
		w.tells(alice.slash("/open "+safe[0]+" "+mines[0]), "nothing was played")
		if alice.fill(alice.click(alice.click(board, "More…"), "Back"), mines[0]); !w.running(board) || w.tile(board, safe[0]).IsOpen() {
			t.Errorf("a refused move was played:\n%s", w.now(board))
		}
	}
}

func TestARefusedChordIsAnsweredOnTheBoard(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	number, safe, _ := w.trap(alice.opened("level:mini"))
	alice.slash("/flag " + safe)
	board := alice.click(alice.slash("/chord "+number), "Undo")
	w.shows(alice.click(board, pathOn(board, "chord", number)), "known to be wrong", "Switch to flag")
	if messages := alice.Messages(); len(messages) != 1 {
		t.Errorf("the channel has scrolled to\n%s", alice.Last())
	}
}

func TestAnUndoLeavesOneLiveBoard(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	inDM := alice.inDM()
	inDM.finish(inDM.opened(""))
	board := alice.opened("level:intermediate")
	question := inDM.say(w.mines(board)[0])
	lost := inDM.click(question, labelled(question, "Intermediate"))
	if left := alice.boards(board); len(left) > 0 {
		t.Errorf("an undo on the tap board would wake\n%s", left[0])
	}
	inDM.click(lost, "Undo")
	if here, there := inDM.boards(board), alice.boards(board); len(here) != 1 || len(there) != 0 {
		t.Errorf("the DM has %d boards and the server %d", len(here), len(there))
	}
}

func TestALobbyCanBeLeftAndStartedFromBoard(t *testing.T) {
	w := newWorld(t)
	alice, bob, carol := w.join("Alice"), w.join("Bob"), w.join("Carol")
	lobby := alice.slash("/race")
	bob.click(lobby, "Join")
	carol.click(lobby, "Join")
	left := carol.click(carol.slash("/board"), "Leave")
	w.tells(left, "Bob")
	w.lacks(left, "Carol")
	w.tells(alice.click(alice.slash("/board"), "Start"), "[Play]")
	w.lacks(w.awaits(lobby, "[Play]"), "Carol")
}

func TestAnyPressCountsAsALookForBoard(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	first := alice.opened("level:expert")
	for _, asker := range []player{alice, alice.inDM()} {
		alice.opened("level:intermediate")
		alice.slash("/race")
		alice.click(first, "More…")
		w.life.Restart()
		shown := asker.do(discordsim.Slash("/board")).Message
		if gameOf(shown) != gameOf(first) {
			t.Fatalf("/board brought\n%s", shown)
		}
		first = shown
	}
}

func TestPuzzlesLeaveANewcomerNew(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	puzzle := alice.slash("/puzzle")
	alice.click(puzzle, w.unproved(puzzle))
	w.shows(alice.opened(""), "[Learn]")
}

func TestAPuzzlesFlagIsAKnownMine(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	puzzle := alice.slash("/puzzle")
	flag := slices.IndexFunc(puzzle.Buttons(), func(c discordsim.Component) bool { return c.Emoji != nil && c.Emoji.Name == "🚩" })
	w.shows(alice.click(puzzle, puzzle.Buttons()[flag].CustomID), "is a mine that has been found")
}

func TestADiscardedPracticeGameIsToldOf(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	alice.click(alice.click(alice.winsAGame(), "Review"), alice.words().Say("review.practise"))
	for range storage.MaxRunning - 1 {
		w.lacks(alice.slash("/minesweeper level:mini"), "discarded")
	}
	w.shows(alice.slash("/minesweeper level:mini"), "(16×16, 40 mines) was discarded")
}

func TestAQuestionCanBeAnsweredWithNo(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.opened("")
	w.tells(alice.click(alice.slash("/forget"), "Cancel"), "Nothing has changed")
	w.shows(alice.click(board, "Sweep"), "Alice")
}

func TestASharedBoardKeepsItsIDsUntilAFlagChangesWhatSweepMeans(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	seen := alice.opened("coop:true level:intermediate")
	for range 3 {
		now := bob.pick(seen, "Open", among(w.safe(seen), listed(openMenu(seen)))[0])
		for _, control := range []discordsim.Component{flagMenus(seen)[0], openMenu(seen), seen.Buttons()[0]} {
			if !now.Offers(control.CustomID) {
				t.Fatalf("an open took %s off the board", control.CustomID)
			}
		}
		seen = now
	}
	menu, mines := flagMenus(seen)[0].CustomID, among(w.mines(seen), listed(flagMenus(seen)[0]))
	bob.pick(seen, menu, mines[0])
	w.shows(alice.overtaken(seen, "Sweep"), "nothing was swept")

	own := bob.click(w.now(seen), "My controls")
	w.lacks(alice.pick(seen, menu, mines[1]), "nothing was swept")
	w.shows(bob.pick(own, menu, among(w.mines(seen), listed(flagMenus(own)[0]))[0]), "🚩 3", "nothing was swept")
}

func TestALookLeavesASharedBoardAlone(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	board := alice.opened("coop:true level:intermediate")
	own := alice.click(board, "My controls")
	alice.click(alice.click(own, "More…"), "Back")
	bob.click(board, "More…")
	if w.Settle(); w.now(board).Edits > 0 {
		t.Errorf("the shared board was edited:\n%s", w.now(board))
	}
}

func TestAReminderDoesNotPinTheZoom(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Z3")
	for _, options := range []string{"level:expert", "level:expert coop:true"} {
		safe, mines := w.covered(alice.opened(options))
		alice.slash("/flag " + safe[0])
		board := alice.slash("/open " + slices.MinFunc(mines, func(a, b string) int { return cellNamed(a).Column - cellNamed(b).Column }))
		if !w.running(board) {
			board = alice.click(board, "Undo")
		}
		w.shows(board, "(◀) [▶]")
		board = alice.click(board, "▶")
		w.shows(board, "[◀] (▶)")
		w.lacks(board, "is wrong", "hit")
		board = alice.click(alice.click(board, "◀"), "▶")
		w.shows(alice.pressAfter(300*time.Millisecond, board, "◀"), "[▶]")
	}
}

func TestMenusHoldNoStrayCellAndSayWhenTheyAreOnePage(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board, paged := alice.opened("level:intermediate"), 0
	for i, name := range w.safe(board) {
		if i%11 != 0 || w.tile(board, name).IsOpen() {
			continue
		}
		board = alice.slash("/open " + name)
		all := len(besideANumber(w.view(board)))
		for _, menus := range [][]discordsim.Component{flagMenus(board), {openMenu(board)}} {
			first, last, partial := menus[0], menus[len(menus)-1], len(listed(menus...)) < all
			stray := len(menus) > 1 && len(last.Options) < 5
			if stray || strings.Contains(first.Placeholder, "(1/") != partial {
				t.Fatalf("with %d cells, the menus hold %d and %d:\n%s", all, len(first.Options), len(last.Options), board)
			}
			if partial {
				paged++
			}
		}
	}
	if paged == 0 {
		t.Error("no menu had pages")
	}
}

func TestARightToLeftNameIsIsolatedWhereverItStands(t *testing.T) {
	const name = "שרה"
	w := newWorld(t)
	sara, bob := w.join(name), w.join("Bob")
	sara.ManageServer = true
	sara.winIn(30)
	sara.opened("coop:true")
	bob.accept(sara.slash("/duel"))
	w.startRace("", sara, bob)
	sara.click(sara.slash("/leaderboard"), "Strike a player")
	sara.slash("/stats")
	named := 0
	for _, m := range sara.Messages() {
		text := m.Text()
		for _, menu := range m.Menus() {
			for _, option := range menu.Options {
				text += option.Label
			}
		}
		if named += strings.Count(text, name); strings.Count(text, name) != strings.Count(text, "\u2068"+name+"\u2069") {
			t.Errorf("the name stands bare in\n%s", m)
		}
	}
	if named < 8 {
		t.Errorf("the name was seen only %d times", named)
	}
}
