package bot

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/storage"
)

// everywhere runs a test in each kind of place.
func everywhere(t *testing.T, test func(*testing.T, *world, player)) {
	t.Parallel()
	for name, place := range map[string]func(*world, player) *discordsim.Place{
		"server":             func(w *world, _ player) *discordsim.Place { return w.server },
		"server without bot": func(w *world, _ player) *discordsim.Place { return w.NewServerWithoutBot() },
		"bot's DM":           func(w *world, p player) *discordsim.Place { return w.DM(p.User) },
		"group DM":           func(w *world, p player) *discordsim.Place { return w.NewGroupDM(p.User, w.NewUser("Bob")) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			alice := w.join("Alice")
			test(t, w, alice.in(place(w, alice)))
		})
	}
}

func TestWinByButtonsAcrossARestart(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world, alice player) {
		board := alice.slash("/minesweeper level:mini")
		w.shows(board, "5×5, 4 mines", "No-guess", "💣 4 left", "🚩 0", "0 opened", "25 covered", "not started")
		first := alice.do(discordsim.Click(board, "C3"))
		if first.Callback != discordsim.UpdateMessage || first.Requests != 1 || !first.Message.V2 || len(first.Message.Files) > 0 {
			t.Fatalf("a click took %d requests and callback %d:\n%s", first.Requests, first.Callback, first.Message)
		}
		began := w.Now()
		w.shows(first.Message, fmt.Sprintf("<t:%d:R>", began.Unix()))

		w.life.Restart()
		for board = w.now(board); w.running(board); {
			board = alice.click(board, w.safe(board)[0])
		}
		took := alice.words().Duration(w.Now().Sub(began))
		w.shows(board, "Cleared in "+took, "3BV ", "3BV/s", "efficiency", "New personal best", "#1 worldwide", "Play again", "Harder")
		w.shows(alice.slash("/leaderboard level:mini"), "🥇 Alice · **"+took)
		w.shows(alice.slash("/stats"), "1 of 1 won", "best "+took)
	})
}

func TestWinByTypingAcrossARestart(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world, alice player) {
		board := alice.opened("level:intermediate board:classic")
		board = alice.slash("/flag " + w.mines(board)[0])
		if boards := alice.boards(board); len(boards) != 1 || boards[0].ID != board.ID {
			t.Fatalf("the channel holds %d boards", len(boards))
		}
		w.life.Restart()
		board = alice.finish(board)
		w.shows(board, "Cleared in")
		// A restart loses the tokens, and only a member can delete without one.
		want := 2
		if kind := alice.Place.Kind; kind == discordsim.Server || kind == discordsim.BotDM {
			want = 1
		}
		if got := len(alice.boards(board)); got != want {
			t.Errorf("the channel holds %d boards, want %d", got, want)
		}
		w.shows(alice.slash("/leaderboard level:intermediate board:classic"), "🥇 Alice")
		w.shows(alice.slash("/leaderboard level:intermediate"), "Nobody is here")
	})
}

func TestPlainMessagesAreMovesInTheDM(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	inServer := alice.opened("level:intermediate")
	dm := alice.inDM()
	w.shows(dm.say("c4"), "no game here")
	board := dm.slash("/board")
	mine := w.mines(board)[0]
	if board = dm.say("flag " + strings.ToLower(mine)); w.tile(board, mine) != engine.Flagged || gameOf(board) != gameOf(inServer) {
		t.Fatalf("%s is not flagged:\n%s", mine, board)
	}
	w.shows(dm.say("hello there"), "/help")
	w.shows(dm.say("flga b2"), "could not read “flga”, so nothing was played")
	w.shows(dm.say("z99"), "off this board")
	board = dm.say(strings.Join(w.safe(board), ", "))
	w.shows(board, "Cleared in", "#1 in this server")
	if got := len(dm.boards(board)); got != 1 {
		t.Errorf("the DM holds %d boards", got)
	}

	robot := w.join("Robot")
	robot.Bot = true
	robot = robot.inDM()
	robot.Start(discordsim.Say("c4"))
	dm.say("hi") // the gateway is in order, so the robot's message has been read
	if got := len(robot.Messages()); got != 1 {
		t.Errorf("another bot got an answer: %s", robot.Last())
	}
}

func TestAnOldCopyStillPlaysTheGame(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice").in(w.NewServerWithoutBot())
	old := alice.opened("level:mini")
	w.Advance(7 * 24 * time.Hour)
	w.life.Restart()
	mine := w.mines(old)[0]
	alice.slash("/flag " + mine)
	board := alice.click(old, w.safe(old)[0])
	if w.shows(board, "🚩 "); board.ID != old.ID || w.tile(board, mine) != engine.Flagged {
		t.Fatalf("the old copy shows\n%s", board)
	}
}

func TestWinByFlaggingExactlyTheMines(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.opened("")
	w.Advance(time.Minute)
	w.shows(alice.slash("/flag "+strings.Join(w.mines(board), " ")), "Cleared in", "71 opened", "New personal best")
}

func TestAFullSetOfFlagsThatDoesNotWinSaysSoAndWhatItCosts(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	for kind, says := range map[string]func(message, ...string){"classic": w.shows, "no-guess": w.lacks} {
		safe, mines := w.covered(alice.opened("level:intermediate board:" + kind))
		board := alice.slash("/flag " + safe[0] + " " + strings.Join(mines[1:], " "))
		w.shows(board, "at least one is wrong")
		says(board, "assisted")
		says(alice.finish(alice.slash("/flag "+safe[0])), "No record is set")
	}
}

// trap finds a number that has one mine and at least one safe cell covered beside it.
func (w *world) trap(board message) (number, safe, mine string) {
	w.t.Helper()
	view, mines := w.view(board), w.mines(board)
	for i, tile := range view.Tiles {
		safe, mine = "", ""
		for n := range view.Neighbours(view.CellAt(i)) {
			if slices.Contains(mines, n.String()) {
				mine = n.String()
			} else if view.At(n) == engine.Covered {
				safe = n.String()
			}
		}
		if tile == 1 && safe != "" && mine != "" {
			return view.CellAt(i).String(), safe, mine
		}
	}
	w.t.Fatalf("this seed gives no trap:\n%s", board)
	return "", "", ""
}

func TestALossSaysWhatDidIt(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	number, safe, mine := w.trap(alice.opened("level:intermediate"))
	w.shows(alice.slash("/chord "+number), number+" shows 1, and its flags come to 0")
	alice.slash("/flag " + safe)
	board := alice.slash("/open " + number)
	w.shows(board, fmt.Sprintf("The flag on %s was wrong, so chording %s opened the mine at %s.", safe, number, mine), "Play again")
	w.lacks(board, "Harder")
	shown, err := engine.ParsePosition(board.AltText())
	if err != nil || shown.Count(engine.Exploded) != 1 || shown.Count(engine.WrongFlag) != 1 || shown.Count(engine.Mine) != 39 {
		t.Errorf("the loss shows %v:\n%s", err, board.AltText())
	}
	w.tells(alice.slash("/open a1"), "was lost")
	w.shows(alice.slash("/stats"), "0 of 1 won")
}

func TestABatchStopsAtAMine(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	safe, mines := w.covered(alice.opened("level:expert"))
	last := safe[len(safe)-1]
	board := alice.slash(fmt.Sprintf("/open c3 %s %s", mines[0], last))
	if w.shows(board, mines[0]+" was a mine", "Moves after "+mines[0]+" were not played"); w.tile(board, last) != engine.Covered {
		t.Errorf("%s was opened after the mine", last)
	}
}

func TestOptionsShapeTheGame(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	for options, want := range map[string][]string{
		"":                                 {"Beginner", "9×9, 10 mines", "board.png", "Start at E5"},
		"controls:buttons":                 {"🇦", "Next area"},
		"display:emoji":                    {"🇦", "Next area"},
		"level:expert":                     {"30×16, 99 mines", "board.png", "Start at O8"},
		"columns:18":                       {"Custom", "18×9, 20 mines"},
		"level:expert rows:8":              {"30×8, 50 mines"},
		"mines:1":                          {"9×9, 1 mine ·"},
		"columns:30 rows:24 mines:719":     {"30×24, 719 mines"},
		"level:mini display:image":         {"board.png", "Start at C3"},
		"level:mini display:emoji":         {"🇦", "[C3]"},
		"level:expert display:emoji":       {"board.png", "only up to 11×10"},
		"level:expert controls:buttons":    {"board.png", "[O8]", "Next area"},
		"controls:menus":                   {"board.png", "Start at E5"},
		"cascade:narrow board:classic":     {"Narrow cascade", "Classic"},
		"coop:true controls:buttons":       {"Co-op uses menus", "Start at E5"},
		"columns:11 rows:10 display:emoji": {"🇰", "`10`"},
	} {
		w.shows(alice.slash("/minesweeper "+options), want...)
	}
}

func TestWinsThatDoNotRankSayWhy(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	w.shows(alice.finish(alice.opened("cascade:narrow")), "Cleared in", "narrow cascade has no leaderboard")
	for sawAtOnce, sawEasy := false, false; !sawAtOnce || !sawEasy; {
		alice.slash("/minesweeper level:mini board:classic")
		board := alice.slash("/open a1")
		if !w.running(board) {
			sawAtOnce = true
			w.shows(board, "Cleared at once", "Not ranked")
			w.lacks(board, "3BV/s")
			continue
		}
		layout, err := engine.NewLayout(engine.Mini.Spec().Size, w.game(board).Match.Record().Mines)
		if err != nil {
			t.Fatal(err)
		}
		if layout.ThreeBV() < engine.Mini.Least3BV() {
			sawEasy = true
			w.shows(alice.finish(board), "3BV is 2, and the level needs 3")
		}
	}
	w.shows(alice.slash("/leaderboard level:mini board:classic"), "Nobody is here")
	w.shows(alice.slash("/leaderboard"), "Nobody is here")
}

func TestAPrivateGameStaysPrivate(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	board := alice.opened("private:true")
	board = alice.click(alice.click(board, "More…"), "Show as emoji")
	alice.slash("/board")
	alice.in(w.NewChannel(w.server)).slash("/board")
	board = alice.finish(board)
	alice.click(board, "Replay")
	alice.click(board, "Harder")
	alice.click(board, "Play again")

	alice.inDM().opened("")
	w.tells(alice.in(w.NewServer()).do(discordsim.Slash("/board")).Message, "Beginner")
	if seen := bob.Messages(); len(seen) > 0 {
		t.Errorf("Bob sees\n%s", seen[0])
	}
}

func TestHarderIsOneAttemptAWin(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	won := alice.finish(alice.opened(""))
	w.tells(w.join("Bob").click(won, "Harder"), "someone else's")
	w.shows(alice.click(won, "Harder"), "Harder, rung 1", "9×10, 19 mines")
	if used, _ := w.now(won).Button("Harder"); !used.Disabled {
		t.Errorf("Harder is still live:\n%s", w.now(won))
	}
	w.tells(alice.click(won, "Harder"), "attempt at Harder is taken")
	alice.slash("/board")
	won = alice.finish(alice.slash("/open c3"))
	w.shows(alice.click(won, "Harder"), "rung 2", "9×11, 28 mines", "board.png")
	w.shows(alice.pick(alice.slash("/leaderboard"), "/table/0/contest", "Highest rung of Harder"), "🥇 Alice · **rung 1**")
}

func TestTypedMovesMeanTheCurrentGame(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	first, second := alice.opened("level:intermediate"), alice.opened("level:expert")
	if got := alice.slash("/flag p16"); gameOf(got) != gameOf(second) {
		t.Fatalf("the move went to\n%s", got)
	}
	w.shows(alice.slash("/resign"), "Resigned")
	w.tells(alice.slash("/open a9"), "Your last game here has ended", "Intermediate")
	if got := alice.slash("/board"); gameOf(got) != gameOf(first) {
		t.Fatalf("/board shows\n%s", got)
	}
	w.shows(alice.finish(first), "Cleared in")
	w.tells(alice.slash("/board"), "no running game")
}

func TestAnEleventhGameDiscardsABlankOneOrAsksWhichToGiveUp(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	blank := alice.slash("/minesweeper")
	var played []message
	for range storage.MaxRunning {
		board := alice.opened("level:intermediate")
		played = append(played, alice.slash("/flag "+w.mines(board)[0]))
	}
	w.Until("the blank board is taken away", func() bool { _, exists := w.Current(blank); return !exists })

	question := alice.slash("/minesweeper level:mini")
	w.tells(question, "Give one up")
	w.tells(alice.click(question, "Keep them all"), "Nothing was given up")
	question = alice.slash("/minesweeper level:mini")
	alice.pick(question, question.Menus()[0].CustomID, fmt.Sprint(gameOf(played[4])))
	w.shows(alice.Last(), "Mini")
	w.comesToShow(played[4], "Resigned")
	if !w.running(played[0]) {
		t.Error("another game ended")
	}
}

func TestASecondDeliveryCountsOnce(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.opened("")
	mine := w.mines(board)[0]
	w.Advance(time.Second)
	toggle := alice.Start(discordsim.Slash("/flag " + mine))
	w.turnEnds()
	toggle.Redeliver()
	w.life.Restart()
	toggle.Redeliver()
	if w.turnEnds(); w.tile(board, mine) != engine.Flagged {
		t.Fatal("the flag was toggled twice")
	}
	win := alice.Start(discordsim.Slash("/open " + strings.Join(w.safe(board), " ")))
	w.turnEnds()
	w.life.Restart()
	win.Redeliver()
	w.turnEnds()
	w.shows(alice.slash("/stats"), "1 of 1 won")
}

func TestResigningByButtonIsConfirmed(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.click(alice.click(alice.opened(""), "More…"), "Resign")
	if w.shows(board, "Give up this game (Beginner)?"); !w.running(board) {
		t.Fatal("the question ended the game")
	}
	if board = alice.click(board, "Yes, resign"); w.game(board).Match.State() != match.Resigned {
		t.Fatalf("the game goes on:\n%s", board)
	}
	again := alice.click(board, "Play again")
	w.shows(again, "Beginner", "not started")
	w.shows(alice.pick(board, screen.Path{Verb: screen.NewGame}.String(), "expert"), "Expert")
}

func TestAWinBeyondHumanSpeedEntersNoTable(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	won := alice.slash("/open " + strings.Join(w.safe(alice.opened("level:expert")), " "))
	w.shows(won, "Cleared in 1.00 s", "the tables take times up to 10 3BV/s")
	w.lacks(won, "#1", "personal best")
	w.shows(alice.slash("/leaderboard level:expert"), "Nobody is here")
	w.shows(alice.slash("/stats"), "1 of 1 won")
}
