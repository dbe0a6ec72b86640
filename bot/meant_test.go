package bot

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func TestATypedMoveNeverFallsThroughToAnotherGame(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	coop := bob.opened("coop:true level:intermediate")
	alice.slash("/open " + w.mines(alice.opened("level:intermediate"))[0])
	before, cell := w.position(gameOf(coop)), w.safe(coop)[0]
	question := alice.slash("/open " + cell)
	if w.tells(question, "has ended", "Which game"); w.position(gameOf(coop)) != before {
		t.Fatal("the move was played on Bob's board")
	}
	w.shows(alice.click(question, labelled(question, "Co-op")), "Last move, by Alice: Opened "+cell)
	w.lacks(w.now(question), "[Co-op")
}

func TestASecondResignEndsNoSharedGame(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	coop := alice.opened("coop:true level:intermediate")
	alice.opened("")
	w.shows(alice.slash("/resign"), "Resigned")
	question := alice.slash("/resign")
	confirm := alice.click(question, labelled(question, "Co-op"))
	if w.tells(confirm, "ends it for everyone"); !w.running(coop) {
		t.Fatal("the co-op game was resigned unasked")
	}
	w.shows(alice.click(confirm, "Yes, resign"), "Resigned")
	w.lacks(w.now(confirm), "Yes, resign")
}

func TestADailyIsNotPlayedOrResignedByMistake(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	daily := alice.slash("/daily")
	bob.opened("coop:true level:intermediate")
	question := alice.slash("/open " + w.mines(daily)[0])
	w.tells(question, "has been posted since", "[Daily", "[Co-op")
	w.life.Restart() // which forgets what was typed
	w.tells(alice.click(question, labelled(question, "Daily")), "Daily")
	w.tells(alice.slash("/flag "+w.mines(daily)[0]), "🚩 1")
	confirm := alice.slash("/resign")
	if w.tells(confirm, "no second attempt"); !w.running(daily) {
		t.Fatal("the daily has ended")
	}
	w.lacks(alice.click(confirm, "Yes, resign"), "Yes, resign")
}

func TestBoardFindsADuelAndOffersTheOtherGames(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	expert := alice.opened("level:expert")
	duel := bob.accept(alice.slash("/duel"))
	alice.finish(alice.opened("level:mini"))
	shown := alice.do(discordsim.Slash("/board"))
	if gameOf(shown.Message) != gameOf(duel) {
		t.Fatalf("/board shows\n%s", shown.Message)
	}
	if got := alice.pick(shown.Last(), "Show another", "Expert"); gameOf(got) != gameOf(expert) {
		t.Errorf("the menu shows\n%s", got)
	}
	w.shows(alice.inDM().slash("/board"), "Expert")
}

func TestAGameFetchedToTheDMLeavesNoBoardBehind(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	alice.inDM().opened("")
	for _, start := range []string{"/minesweeper level:expert", "/minesweeper private:true", "/daily"} {
		inServer := alice.slash(start)
		if inDM := alice.inDM().do(discordsim.Slash("/board")).Message; gameOf(inDM) != gameOf(inServer) {
			t.Fatalf("after %s, /board in the DM shows\n%s", start, inDM)
		}
		if left := alice.boards(inServer); len(left) > 0 {
			t.Errorf("after %s, the server still shows\n%s", start, left[0])
		}
	}
}

func TestAGameHasOneLiveBoardWhereverItIsTypedAt(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	for _, start := range []string{"/minesweeper private:true", "/daily"} {
		board := alice.inDM().slash(start)
		alice.inDM().say("flag i9")
		if boards := alice.inDM().boards(board); len(boards) != 1 {
			t.Errorf("after %s and a plain move, the DM has %d boards", start, len(boards))
		}
	}
	board := alice.opened("level:intermediate")
	alice.inDM().slash("/board")
	w.life.Restart()
	alice.slash("/flag a16")
	if inDM, inServer := alice.inDM().boards(board), alice.boards(board); len(inDM) != 0 || len(inServer) != 1 {
		t.Errorf("the DM has %d boards, and the server %d", len(inDM), len(inServer))
	}
}

func TestTodaysBoardIsNeverAnOlderDays(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	old := alice.slash("/daily")
	w.Advance(72 * time.Hour)
	today := alice.slash("/daily")
	w.shows(today, "Daily board "+w.Now().UTC().Format(time.DateOnly))
	alice.raw(today, pathOn(old, screen.Show, ""))
	won := alice.finish(old)
	w.shows(won, "table has closed")
	w.lacks(won, "#1", "in a row")
}

func TestTheDailysClockWaitsOnlyForABoardThatSurelyWasNotSeen(t *testing.T) {
	t.Parallel()
	for want, fault := range map[string]discordsim.Fault{
		"Cleared in 40.00 s":  {Reject: discordsim.UploadsRestricted},
		"Cleared in 10:41.00": {Status: http.StatusInternalServerError, Applied: true},
	} {
		w := prepareWorld(t, discordsim.Options{StillAt: noon}).start()
		w.expectsFaults = true
		alice := w.join("Alice")
		w.FailNext(discordsim.Respond, fault)
		alice.do(discordsim.Slash("/daily"))
		w.Advance(10 * time.Minute)
		w.life.Restart()
		board := alice.slash("/daily")
		w.Advance(39 * time.Second)
		w.shows(alice.slash("/open "+strings.Join(w.safe(board), " ")), want)
	}
}

func TestABatchSaysWhatItSkipped(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	safe := w.safe(alice.opened("level:expert"))
	flagged, free := safe[len(safe)-1], safe[0]
	alice.slash("/flag " + flagged)
	w.shows(alice.slash("/open "+flagged+" "+free+" c3"), "Skipped: "+flagged+" is flagged. Unflag it first. C3 is already open.")
}

func TestATypoInTheFormKeepsTheText(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.opened("level:expert")
	safe, mines := w.covered(board)
	form := alice.do(discordsim.Click(alice.fill(board, safe[0]+" zz9", mines[0]), "Edit and retry")).Form
	if got := *form.Fields()[0].Value; got != safe[0]+" zz9" {
		t.Fatalf("the form holds %q", got)
	}
	after := alice.do(discordsim.Submit(form, safe[0])).Last()
	if after.Private || w.tile(after, mines[0]) != engine.Flagged || !w.tile(after, safe[0]).IsOpen() {
		t.Errorf("the mended form gives\n%s", after)
	}
}

func TestAPlainDMIsAnsweredInTheLanguageOfThePlayersCommands(t *testing.T) {
	w := newWorld(t)
	li := w.join("小李")
	li.Locale = "zh-CN"
	li.slash("/help")
	w.shows(li.inDM().say("c4"), li.words().Say("refuse.no-game"))
}

// offerBoardControls shows the controls that only some positions have.
func (w *world) offerBoardControls(note func(player, message) message) {
	dave := w.join("Dave")
	dave.opened("level:expert")
	lost, _ := dave.loseByAWrongFlag("level:intermediate")
	note(dave, dave.click(lost, "Undo"))
	lost, _ = dave.loseByAWrongFlag("level:intermediate")
	note(dave, lost)
	note(dave, dave.slash("/open a1"))
	note(dave, dave.slash("/board"))
	elsewhere := dave.in(w.NewChannel(w.server))
	note(dave, elsewhere.click(note(dave, elsewhere.slash("/minesweeper coop:true")), "My controls"))

	erin := w.join("Erin")
	lost = erin.slash("/open " + w.mines(erin.opened(""))[0])
	erin.winIn(40)
	note(erin, erin.click(lost, "Undo"))
}

func TestATypedMoveFollowsAHintOrALook(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	coop, solo := w.join("Bob").opened("coop:true level:expert"), alice.opened("level:expert")
	for _, look := range []struct {
		board  message
		verb   screen.Verb
		detail string
	}{{solo, screen.Hint, ""}, {solo, screen.Hint, screen.Confirmed}, {solo, screen.ShowPane, "more"}, {solo, screen.Type, ""}, {coop, screen.ShowPane, ""}} {
		alice.slash("/daily")
		board := alice.boards(look.board)[0]
		alice.do(discordsim.Raw(board, pathOn(board, look.verb, look.detail)))
		if got := alice.slash("/flag p16"); gameOf(got) != gameOf(board) {
			t.Errorf("after %s %s, the move went to\n%s", look.verb, look.detail, got)
		}
	}
}

func TestATypedMoveWaitsWhenAnotherPlayerPutsAGameBelow(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	coop := bob.opened("coop:true level:expert")
	duel := bob.accept(alice.slash("/duel"))
	solo := alice.opened("level:expert")
	goesToSolo := func() {
		t.Helper()
		if got := alice.slash("/flag p16"); gameOf(got) != gameOf(solo) {
			t.Fatalf("the move gave\n%s", got)
		}
	}
	bob.raw(coop, pathOn(coop, screen.Flag, "A16")) // which leaves that board where it is
	goesToSolo()
	for title, repost := range map[string]func(){
		"[Co-op": func() { bob.raw(duel, pathOn(coop, screen.Show, "")) },
		"[Duel":  func() { bob.raw(alice.Last(), pathOn(duel, screen.Show, "")) },
	} {
		repost()
		question := alice.slash("/flag p16")
		w.tells(question, "Which game", title)
		alice.click(question, labelled(question, "Expert ·"))
		goesToSolo()
		duel = alice.boards(duel)[0]
	}
}

func TestNoMoveIsPlayedOnADailyThatWasNeverShown(t *testing.T) {
	w := newWorld(t)
	w.expectsFaults = true
	alice := w.join("Alice")
	w.FailNext(discordsim.Respond, discordsim.Fault{Reject: discordsim.UploadsRestricted})
	alice.slash("/daily")
	if board := alice.slash("/open a1-p16"); !w.running(board) || !strings.Contains(board.Text(), "had not reached you") {
		t.Errorf("the move gave\n%s", board)
	}
}

func TestOfTwoTypedMovesInDoubtNeitherIsPlayedAlone(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	solo := alice.opened("level:intermediate")
	w.join("Bob").opened("coop:true level:expert")
	mine := w.mines(solo)[0]
	for _, question := range []message{alice.slash("/flag " + mine), alice.slash("/open " + mine + " " + w.safe(solo)[0])} {
		alice.click(question, labelled(question, "Intermediate"))
		if w.shows(w.now(question), "type them again"); !w.running(solo) {
			t.Fatal("the open was played without the flag that guarded it")
		}
	}
}

func TestTheChannelsCoopGameIsAlwaysAmongTheChoices(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	for range 7 {
		alice.slash("/minesweeper")
	}
	alice.slash("/resign")
	w.join("Bob").slash("/minesweeper coop:true")
	w.tells(alice.slash("/open a1"), "[Co-op")
}
