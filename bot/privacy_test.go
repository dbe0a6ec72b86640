package bot

import (
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func (w *world) keepSoloPrivate() {
	morgan := w.manager()
	morgan.choose(morgan.slash("/setup"), screen.SetSoloPlace, screen.SoloInPrivate)
}

// seesLines checks that an onlooker comes to see one message for each text, and no more.
func (p player) seesLines(texts ...string) {
	p.w.t.Helper()
	p.w.Until("the result lines are posted", func() bool { return len(p.Messages()) >= len(texts) })
	p.w.Settle()
	seen := p.Messages()
	if len(seen) != len(texts) {
		p.w.t.Fatalf("want %q, but the channel holds %v", texts, seen)
	}
	for i, text := range texts {
		p.w.shows(seen[i], text)
	}
}

func TestAServersPrivateGameLeavesOneLine(t *testing.T) {
	w := newWorld(t)
	w.keepSoloPrivate()
	alice, onlooker := w.join("Alice"), w.join("Olive")
	w.tells(alice.slash("/minesweeper private:false"), "This server keeps solo games private")
	board := alice.slash("/open c3")
	w.life.Restart()
	board = alice.finish(board)
	onlooker.seesLines("Alice cleared Beginner in **")

	w.tells(alice.click(board, "Play again"))
	board = alice.slash("/open c3")
	board = alice.slash("/open " + w.mines(board)[0])
	onlooker.seesLines("cleared", "Alice hit a mine")
	alice.finish(alice.raw(w.now(board), pathOn(board, screen.Undo, "")))
	board = alice.opened("")
	if alice.raw(board, pathOn(board, screen.Resign, "")); w.running(board) {
		t.Fatal("the game was not resigned")
	}
	onlooker.seesLines("cleared", "hit a mine")
}

func TestAPlayersOwnPrivacyLeavesNoLine(t *testing.T) {
	w := newWorld(t)
	w.keepSoloPrivate()
	alice, bob := w.join("Alice"), w.join("Bob")
	board := alice.finish(alice.opened("private:true"))
	alice.click(board, "Play again")
	board = alice.finish(alice.slash("/open c3"))
	alice.raw(board, screen.Path{Verb: screen.NewGame, Arg: "beginner"}.String())
	w.shows(alice.finish(alice.slash("/open c3")), "Cleared")

	bob.pick(bob.slash("/settings"), screen.Path{Verb: screen.Set, Arg: "private"}.String(), "on")
	w.tells(bob.finish(bob.opened("")), "Cleared")
	w.join("Olive").seesLines()
}

func TestAWinOnTheTapBoardLeavesALineThatNamesItsTable(t *testing.T) {
	t.Parallel()
	w := prepareWorld(t, discordsim.Options{StillAt: noon})
	services := make(chan *play.Service, 1)
	w.tune = func(b *Bot) { services <- b.games }
	w.start().keepSoloPrivate()
	alice, bob := w.join("Alice"), w.join("Bob")
	bob.finish(bob.opened(""))
	w.join("Olive").seesLines("a new server record in chat (No-guess)")
	board := alice.opened("")
	w.Advance(5 * time.Minute)
	var batch play.Batch
	for _, name := range w.safe(board) {
		batch.Moves = append(batch.Moves, engine.Move{Action: engine.Open, Cell: cellNamed(name)})
	}
	tap := play.Request{Player: match.Player(alice.ID), ID: play.NewID(w.Now()), At: w.Now(), Input: match.Tap}
	if _, err := (<-services).Move(t.Context(), tap, gameOf(board), batch); err != nil {
		t.Fatal(err)
	}
	w.join("Olive").seesLines("Bob", "Alice cleared Beginner in **5:00.00**, the server's best tap board time (No-guess)")
}

func TestATimeThatIsTooFastIsNotBroadcast(t *testing.T) {
	w := newWorld(t)
	w.keepSoloPrivate()
	alice, onlooker := w.join("Alice"), w.join("Olive")
	clearAtOnce := func(board message) message { return alice.slash("/open " + strings.Join(w.safe(board), " ")) }
	clearAtOnce(alice.opened("level:intermediate"))
	onlooker.seesLines("Alice cleared Intermediate, unranked.")
	daily := clearAtOnce(alice.slash("/daily"))
	w.lacks(daily, "points")
	alice.click(daily, "Share")
	onlooker.seesLines("unranked", "Alice cleared it, unranked.")
}
