package bot

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/storage"
)

// startRace gives the public message of a race that the first player has started.
func (w *world) startRace(options string, players ...player) message {
	w.t.Helper()
	race := players[0].slash("/race " + options)
	for _, p := range players[1:] {
		race = p.click(race, "Join")
	}
	return players[0].click(race, "Start")
}

// awaits gives a message once an edit has put the text in it.
func (w *world) awaits(m message, text string) message {
	w.t.Helper()
	w.Until(fmt.Sprintf("%q in\n%s", text, m), func() bool { return strings.Contains(w.now(m).String(), text) })
	return w.now(m)
}

// skipAhead moves the clock on. The bot hears of a jump only with the next event, so it is
// sent one at the age when it gives up a token that Discord would still take.
func (w *world) skipAhead(d time.Duration) {
	first := min(d, 14*time.Minute+time.Second)
	w.Settle()
	w.Advance(first)
	w.join("Timekeeper").inDM().slash("/help")
	w.Settle()
	w.Advance(d - first)
}

// offerRaceControls leaves a lobby, a race that is running and one that is over.
func (w *world) offerRaceControls(note func(player, message) message) {
	erin, frank := w.join("Erin"), w.join("Frank")
	over := w.startRace("level:mini", erin, frank)
	erin.finish(erin.click(over, "Play"))
	board := frank.finish(frank.click(over, "Play"))
	note(frank, w.awaits(board, "Replay"))
	note(erin, w.awaits(over, "wins!"))
	long := w.startRace("minutes:1440", erin)
	erin.finish(erin.click(long, "Play"))
	note(erin, w.awaits(long, "Finish now"))
	note(erin, frank.click(erin.slash("/race"), "Join"))
}

func TestARaceFromItsLobbyToItsRematch(t *testing.T) {
	w := newWorld(t)
	alice, bob, carol, dave := w.join("Alice"), w.join("Bob"), w.join("Carol"), w.join("Dave")
	race := alice.slash("/race")
	w.shows(race, "Race: Beginner", "15 minutes", "1 player", "Waiting for Alice")
	w.tells(alice.click(race, "Start"), "needs two players")
	w.tells(alice.click(race, "Join"), "already in")
	bob.click(race, "Join")
	w.shows(carol.click(race, "Join"), "3 players", "Alice · Bob · Carol")
	w.tells(bob.click(race, "Start"), "Alice starts this race")
	w.tells(dave.click(race, "Leave"), "not in this race")
	lobby := w.now(race)
	race = alice.click(lobby, "Start")
	w.tells(alice.overtaken(lobby, "Start"), "has started")
	w.tells(dave.overtaken(lobby, "Join"), "started without you")
	w.tells(dave.click(race, "Play"), "started without you")

	alices := alice.click(race, "Play")
	w.tells(alices, "Race: Beginner", "No-guess")
	w.tells(alice.slash("/hint"), "no hints")
	w.shows(alice.finish(alices), "Cleared in 1:02.00")
	w.awaits(race, "🥇 **1:02.00** Alice")
	w.life.Restart()

	bobs := bob.click(race, "Play")
	if w.view(bobs).Opened() == 0 || bobs.AltText() != strings.Replace(alices.AltText(), "Alice", "Bob", 1) {
		t.Fatalf("the boards differ:\n%s\n%s", alices, bobs)
	}
	if resumed := bob.click(race, "Play"); gameOf(resumed) != gameOf(bobs) {
		t.Fatal("a second attempt began")
	}
	bob.slash("/open " + w.mines(bobs)[0])
	w.shows(w.awaits(race, "💥 `░░░░░░  0%` Bob"), "Press **Play**")

	carols := carol.click(race, "Play")
	w.lacks(w.awaits(race, "🏃"), "Press **Play**")
	w.Advance(29 * time.Second)
	carol.slash("/open " + strings.Join(w.safe(carols), " "))
	podium := w.awaits(race, "**Carol** wins!")
	w.shows(podium, "🥇 **30.00 s** Carol · chat\n🥈 **1:02.00** Alice · chat\n💥")
	w.awaits(carol.Last(), "Replay")
	w.tells(dave.click(podium, "My board"), "did not play")
	for range 2 {
		w.tells(dave.pick(podium, "Watch a replay", "Carol"), ".gif")
	}

	rematch := bob.click(podium, "Rematch")
	if w.shows(rematch, "Waiting for Bob"); rematch.Private || rematch.ID == podium.ID {
		t.Fatalf("the rematch is\n%s", rematch)
	}
	w.tells(alice.click(podium, "Rematch"), "you are in it")
	w.awaits(rematch, "Bob · Alice")
}

func TestNothingOfARacesBoardIsShownBeforeItsEnd(t *testing.T) {
	w := newWorld(t)
	alice, bob, carol := w.join("Alice"), w.join("Bob"), w.join("Carol")
	race := w.startRace("", alice, bob)
	board := alice.click(race, "Play")
	alice.slash("/open " + w.safe(board)[0])
	w.tells(alice.slash("/board"), "Race: Beginner")
	lost := alice.slash("/open " + w.mines(board)[0])
	w.tells(lost, "once the race is over")
	w.lacks(lost, "Replay", "Undo")
	w.lacks(alice.click(lost, "Review"), "Play this board", "*.")
	minesShown := func(m message) int {
		view, err := engine.ParsePosition(m.AltText())
		if err != nil {
			t.Fatalf("%v:\n%s", err, m)
		}
		return view.Count(engine.Mine)
	}
	if minesShown(lost) > 0 {
		t.Errorf("a lost attempt shows its mines:\n%s", lost)
	}
	attempt := strconv.FormatUint(gameOf(board), 10)
	for _, p := range []player{alice, bob, carol} {
		for _, early := range []message{p.raw(race, pathOn(race, screen.RaceReplay, attempt)), p.raw(race, pathOn(board, screen.Replay, ""))} {
			if len(early.Files) > 0 || !early.Private {
				t.Errorf("a replay before the end gave\n%s", early)
			}
		}
	}
	w.tells(alice.click(lost, "Standings"), "💥", "**Alice**", "Bob · yet to play")
	public := w.awaits(race, "💥")
	if seen := w.join("Dave").Messages(); len(seen) != 1 || len(public.Files) > 0 || cellName.MatchString(public.Text()) || len(public.Menus()) > 0 {
		t.Fatalf("an onlooker sees %d messages, among them\n%s", len(seen), public)
	}

	bob.finish(bob.click(race, "Play"))
	if lost = w.awaits(lost, "Replay"); minesShown(lost) != 9 {
		t.Errorf("after the race, the board is\n%s", lost)
	}
	w.tells(alice.click(lost, "Replay"), ".gif")
}

func TestARaceEndsOnTimeWithNoPress(t *testing.T) {
	for name, pass := range map[string]func(*world, time.Duration){
		"running":   func(w *world, d time.Duration) { w.skipAhead(d); w.join("Dave").slash("/help") },
		"restarted": func(w *world, d time.Duration) { w.restart(); w.skipAhead(d); w.join("Dave").slash("/help") },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			alice, bob, carol := w.join("Alice"), w.join("Bob"), w.join("Carol")
			idle := carol.slash("/race")
			race := w.startRace("level:mini minutes:15", alice, bob, carol)
			deadline := w.Now().Add(15 * time.Minute)
			alice.finish(alice.click(race, "Play"))
			bob.click(race, "Play")
			pass(w, deadline.Sub(w.Now())-3*time.Second)
			w.tells(carol.raw(race, pathOn(race, screen.RaceList, "")), "🏃")
			pass(w, 4*time.Second)
			w.shows(w.awaits(race, "**Alice** wins!"), "⏰", "Carol · did not play")
			w.tells(bob.slash("/open a1"), "run out of time")
			w.tells(bob.click(race, "Play"), "Time is up")

			pass(w, time.Hour)
			w.awaits(idle, "called off")
			w.tells(bob.overtaken(idle, "Join"), "has closed")
		})
	}
}

func TestTheNextPressMendsARaceThatCouldNotBeEdited(t *testing.T) {
	for _, button := range []string{"Refresh", "Play"} {
		for name, loseToken := range map[string]func(*world){
			"expired":   func(w *world) { w.skipAhead(16 * time.Minute) },
			"restarted": (*world).restart,
		} {
			t.Run(button+"/"+name, func(t *testing.T) {
				w := newWorld(t)
				w.server = w.NewServerWithoutBot()
				alice, bob := w.join("Alice"), w.join("Bob")
				race := w.startRace("level:mini minutes:60", alice, bob)
				board := alice.click(race, "Play")
				w.awaits(race, "🏃")
				loseToken(w)
				alice.finish(board)
				w.Settle()
				w.lacks(w.now(race), "🥇")
				bob.click(race, button)
				w.shows(w.now(race), "🥇")

				// That press also lets the bot follow the race again.
				bob.finish(bob.click(race, "Play"))
				w.awaits(race, "🥈")
				loseToken(w)
				w.skipAhead(time.Hour + time.Second)
				w.join("Carol").click(race, button)
				w.shows(w.now(race), "wins!")
			})
		}
	}
}

func TestALongRaceTakesLatecomers(t *testing.T) {
	w := newWorld(t)
	alice, bob, carol := w.join("Alice"), w.join("Bob"), w.join("Carol")
	race := w.startRace("level:mini minutes:1440", alice)
	alice.finish(alice.click(race, "Play"))
	waiting := w.awaits(race, "Finish now")
	w.skipAhead(20 * time.Hour)
	invitation := bob.click(race, "Join")
	w.tells(invitation, "You are in")
	w.tells(alice.overtaken(waiting, "Finish now"), "yet to finish")
	w.skipAhead(time.Hour + time.Second)
	w.shows(bob.finish(bob.click(invitation, "Play")), "Cleared in 1:01.00")
	carol.finish(carol.click(race, "Play"))
	waiting = w.awaits(race, "Finish now")
	w.tells(bob.click(waiting, "Finish now"), "Only Alice")
	w.shows(alice.click(waiting, "Finish now"), "**Alice** wins!", "🥉 **1:01.00** Carol")
}

func TestAWinThatIsTooFastTakesNoPlaceInARace(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	race := w.startRace("level:intermediate", alice, bob)
	board := alice.click(race, "Play")
	w.tells(alice.slash("/open "+strings.Join(w.safe(board), " ")), "Cleared in 1.00 s", "10 3BV/s", "still counts as a win")
	bob.finish(bob.click(race, "Play"))
	w.shows(w.awaits(race, "**Bob** wins!"), "Alice · cleared, unranked")
}

func TestBoardBringsBackARaceBeforeAndAfterAnAttempt(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	w.startRace("level:mini", alice, bob)
	alice.finish(alice.click(alice.slash("/board"), "Play"))
	w.tells(alice.slash("/board"), "🥇", "Bob · yet to play", "My board")
	alice.opened("")
	alice.slash("/board")
	w.tells(alice.click(alice.Last(), "Standings"), "🥇")
}

func TestPlayersWhoLeaveARaceStrandNobody(t *testing.T) {
	w := newWorld(t)
	alice, bob, carol, dave := w.join("Alice"), w.join("Bob"), w.join("Carol"), w.join("Dave")
	w.shows(alice.click(alice.slash("/race"), "Leave"), "Everyone left", "New race")

	race := alice.slash("/race level:mini")
	for _, p := range []player{bob, carol, dave} {
		p.click(race, "Join")
	}
	w.shows(alice.click(race, "Leave"), "3 players", "Waiting for Bob")
	w.Advance(5 * time.Minute)
	race = carol.click(race, "Start")
	carol.finish(carol.click(race, "Play"))
	dave.finish(dave.click(race, "Play"))
	bob.forget()
	w.lacks(w.awaits(race, "**Carol** wins!"), "Bob")
	w.life.Restart()
	carol.forget()
	w.lacks(w.awaits(race, "**Anonymous** wins!"), "Carol")
}

func (p player) forget() { p.click(p.slash("/forget"), p.words().Say("forget.yes")) }

func TestARaceIsRefusedWhereNobodyElseCouldSeeIt(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	w.shows(alice.inDM().slash("/race"), "Nobody else can join a race in our DM")
	muted := alice.in(w.NewServerWithoutBot())
	muted.NoExternalApps = true
	w.tells(muted.slash("/race"), "nobody else could join")
	unforeseen := w.NewServerWithoutBot()
	w.ForcePrivate(unforeseen, true)
	w.tells(alice.in(unforeseen).slash("/race"), "nobody else could join")
	if open, err := w.store.Load().Jobs(storage.EndRace, w.Now().Add(match.LongestRace)); len(open) > 0 || err != nil {
		t.Errorf("%d races are open: %v", len(open), err)
	}
}

func TestARacersClockWaitsForABoardThatDiscordRefused(t *testing.T) {
	w := newWorld(t)
	w.expectsFaults = true
	alice, bob := w.join("Alice"), w.join("Bob")
	race := w.startRace("", alice, bob)
	w.FailNext(discordsim.Respond, discordsim.Fault{Reject: discordsim.UploadsRestricted})
	w.lacks(alice.click(race, "Play"), "board.png")
	w.Advance(10 * time.Minute)
	w.shows(alice.finish(alice.click(race, "Play")), "Cleared in 1:01.00")
}

// The stand-in fails the test if any of these messages is more than a client draws.
func TestFiftyRacersWithTheLongestNamesAreDrawable(t *testing.T) {
	w := newWorld(t)
	var racers []player
	for i := range 50 {
		racers = append(racers, w.join(fmt.Sprintf("%02d%s", i, strings.Repeat("😀*", 15))))
	}
	race := racers[0].slash("/race level:mini minutes:60")
	for _, p := range racers[1:] {
		race = p.click(race, "Join")
	}
	w.shows(race, "50 players", "49😀", "and 40 more")
	w.tells(w.join("Late").raw(race, pathOn(race, screen.RaceJoin, "")), "full")
	race = racers[0].click(race, "Start")
	for _, p := range racers[:11] {
		p.finish(p.click(race, "Play"))
	}
	w.skipAhead(time.Hour + time.Second)
	racers[0].click(race, "Refresh")
	podium := w.awaits(race, "wins!")
	if w.shows(podium, "`10`", "and 40 more"); strings.Count(podium.Text(), "\n") > 13 {
		t.Errorf("the podium is too tall for a phone:\n%s", podium)
	}
	page := racers[49].click(podium, "Everyone")
	w.tells(page, "Page 5 of 5", "**49😀")
	for range 4 {
		page = racers[49].click(page, "Previous")
	}
	w.tells(page, "Page 1 of 5", "🥇")
}

func TestStandingsKeepTheirLeastIntervalWhateverIsPressed(t *testing.T) {
	t.Parallel()
	const every = 300 * time.Millisecond
	w := prepareWorld(t, discordsim.Options{StillAt: noon})
	w.tune = func(b *Bot) { b.followEvery = every }
	w.start()
	alice, bob := w.join("Alice"), w.join("Bob")
	race := w.startRace("level:intermediate minutes:60", alice, bob)
	started := w.Now()
	board := alice.click(race, "Play")
	for i := range 10 {
		alice.slash("/open " + w.safe(board)[0])
		bob.click(race, "Refresh")
		if i%5 == 0 {
			edits := w.now(race).Edits
			w.Until("an edit", func() bool { return w.now(race).Edits > edits })
		}
	}
	alice.finish(board)
	edits := w.awaits(race, "🥇").Edits - race.Edits
	w.Settle()
	// The follower edits with the token of the press on Start.
	updates := slices.DeleteFunc(w.Requests(), func(r discordsim.Request) bool { return !r.Interaction.Time().Equal(started) })
	if edits < 3 || len(updates) <= edits {
		t.Fatalf("of %d edits, the follower made %d", edits, len(updates)-1)
	}
	for i, update := range updates[1:] {
		if gap := update.At.Sub(updates[i].At); gap < every {
			t.Errorf("edit %d came %v after the one before", i+1, gap)
		}
	}
}

func TestMovesFromTheTapBoardReachTheStandingsAndThePodium(t *testing.T) {
	t.Parallel()
	w := prepareWorld(t, discordsim.Options{StillAt: noon})
	var games atomic.Pointer[play.Service]
	w.tune = func(b *Bot) { games.Store(b.games) }
	w.start()
	alice, bob := w.join("Alice"), w.join("Bob")
	race := w.startRace("", alice, bob)
	bob.finish(bob.click(race, "Play"))
	board := alice.click(race, "Play")
	w.Advance(20 * time.Second)
	for step := 0; w.running(board); step++ {
		cell, err := engine.ParseCell(w.safe(board)[0])
		if err == nil {
			tap := play.Request{Player: match.Player(alice.ID), ID: play.NewID(w.Now()), At: w.Now(), Input: match.Tap}
			_, err = games.Load().Move(t.Context(), tap, gameOf(board), play.Batch{Moves: []engine.Move{{Action: engine.Open, Cell: cell}}})
		}
		if err != nil {
			t.Fatal(err)
		}
		if step == 0 {
			w.awaits(race, "🏃 `█")
		}
	}
	w.awaits(race, "🥇 **20.00 s** Alice · tap board\n🥈 **1:01.00** Bob · chat")
	w.awaits(board, "Replay")
}

func TestAPodiumStandsWhenItsWinnerIsForgotten(t *testing.T) {
	w := newWorld(t)
	alice, bob, carol := w.join("Alice"), w.join("Bob"), w.join("Carol")
	race := w.startRace("", alice, bob, carol)
	alice.finish(alice.click(race, "Play"))
	board := bob.click(race, "Play")
	w.Advance(time.Minute)
	bob.finish(board)
	carol.slash("/open " + w.mines(carol.click(race, "Play"))[0])
	w.awaits(race, "**Alice** wins!")
	alice.forget()
	carol.forget()
	someone := bob.words().Say("player.anonymous")
	w.Until("the names are gone", func() bool { return !strings.Contains(w.now(race).String(), "Carol") })
	w.restart()
	for _, podium := range []message{w.now(race), bob.raw(race, pathOn(race, screen.RaceList, ""))} {
		w.shows(podium, "**"+someone+"** wins!", "🥇 **1:01.00** "+someone+" · chat\n🥈", "0%` "+someone)
		w.lacks(podium, "Alice", "Carol")
		if replays := podium.Menus()[0].Options; len(replays) != 1 {
			t.Errorf("the replays are %v", replays)
		}
	}
}
