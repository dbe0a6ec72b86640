package bot

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func TestAMistakeIsExplainedAndChangesNothing(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	board := alice.opened("controls:buttons")
	safe := w.safe(board)[0]
	before := w.game(board).Match.Record()
	for line, want := range map[string]string{
		"/open " + safe + " k1":               "K1 is off this board: its columns are A to I",
		"/open " + safe + " a10":              "A10 is off this board: its rows are 1 to 9",
		"/open 3 4":                           "either way round",
		"/open fc3":                           "type `flag C3`",
		"/flag flag":                          "needs a cell",
		"/chord ,":                            "at least one cell",
		"/open 1aa2":                          "more than one way",
		"/open " + safe + " banana":           "could not read “banana”",
		"/minesweeper level:mini mines:25":    "takes 1 to 24 mines, not 25",
		"/minesweeper coop:true private:true": "cannot be private",
		"/spoiler columns:10 rows:12":         "would not draw",
		"/spoiler columns:13 rows:4":          "that wide",
		"/minesweeper level:mini mines:1000":  "takes 1 to 24 mines, not 1000",
	} {
		w.tells(alice.slash(line), want)
	}
	for _, line := range []string{"/open a1", "/flag a1", "/chord a1", "/resign", "/hint"} {
		w.tells(bob.slash(line), "no game here")
	}
	for _, button := range []string{"Sweep", "Hint", "More…", "Switch to flag", "Next area"} {
		w.tells(bob.click(board, button), "someone else's board")
	}
	for _, id := range []string{
		"nonsense", "/dig/x/A1", "/fly/1/", pathOn(board, screen.Dig, "Z9"), pathOn(board, screen.Dig, ""),
		pathOn(board, screen.SetMode, "both"), pathOn(board, screen.ShowPane, "attic"), pathOn(board, screen.ShowPage, "-1"),
		pathOn(board, screen.Typed, ""), pathOn(board, screen.Rematch, ""), "/table/0/x", "/set/0/theme", "/forget/0/1", "/new/0/custom",
	} {
		w.tells(alice.raw(board, id), "not one I know")
	}
	w.tells(alice.raw(board, "/dig/12345/A1"), "no longer stored")
	w.tells(alice.raw(board, pathOn(board, screen.Replay, "")), "not over")
	w.tells(alice.raw(board, pathOn(board, screen.Harder, "")), "follows a win")
	board = alice.click(board, "More…")
	w.tells(alice.fill(board, safe, "zz1"), "off this board")
	w.tells(alice.fill(board, "", ""), "at least one cell")

	if after := w.game(board).Match.Record(); !reflect.DeepEqual(before, after) || w.now(board).Edits > 1 {
		t.Errorf("a mistake changed the game:\n%s", w.now(board))
	}
	if got := len(bob.boards(board)); got != 1 {
		t.Errorf("the channel holds %d boards", got)
	}
}

func TestALongBatchComesBackWithItsRefusal(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	alice.opened("")
	w.tells(alice.slash("/open a1 b2 c3 k4"), "> a1 b2 c3 k4")
	w.tells(alice.slash("/open "+strings.Repeat("* ", 1500)+"k4"), "Nothing was played")
}

func TestNamesAndTypedTextStayText(t *testing.T) {
	w := newWorld(t)
	bob := w.join("Bob")
	mallory := w.join("@everyone **[a](http://b.c)**")
	board := mallory.opened("")
	typo := mallory.do(discordsim.Run("open", discordsim.Argument{Name: "cells", Value: "<@" + bob.ID.String() + "> ||x|| @here"})).Last()
	for _, m := range []message{board, typo, mallory.finish(board), bob.slash("/leaderboard"), mallory.slash("/stats"), mallory.slash("/duel")} {
		if w.lacks(m, "@everyone", "@here", "**[", "http://", "||x", "<@"+bob.ID.String()); len(m.Pings) > 0 {
			t.Errorf("this pings:\n%s", m)
		}
	}
}

func TestAPanicIsLoggedAndAnswered(t *testing.T) {
	t.Parallel()
	w := prepareWorld(t, discordsim.Options{})
	w.expectsFaults = true
	w.tunePlay = func(c *play.Config) { c.Random = func() *rand.Rand { panic("no chance") } }
	alice := w.start().join("Alice")
	board := alice.slash("/minesweeper level:mini")
	w.tells(alice.click(board, "C3"), "something went wrong")
	if !strings.Contains(w.log.String(), "panic") {
		t.Errorf("the log holds %q", w.log.String())
	}
	w.shows(alice.click(board, "Switch to flag"), "Flag mode") // the game's lock was released
}

func TestTextWithTwoReadingsNamesItsCause(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice").inDM()
	alice.opened("level:intermediate")
	w.tells(alice.slash("/open a1/b1"), "one cell or the other", "Nothing was played")
	w.tells(alice.slash("/flag o p6"), "its row missing")
	w.shows(alice.say("a1-c3 flag b2"), "B2 would be opened before it is flagged")
}
