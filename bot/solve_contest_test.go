package bot

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

const (
	ownGame     = "a game that you are playing here"
	openContest = "still being played here"
	answersIt   = "Read as"
)

// typedOut gives a game's board as someone would paste it.
func (w *world) typedOut(board message) string {
	return strings.Join(strings.Fields(w.view(board).Text(""))[1:], "/")
}

func (p player) asksAbout(position string) message {
	p.w.t.Helper()
	return p.slash("/solve position:" + position)
}

func TestNoHelpWithARunningGameButItsHint(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	board := alice.opened("level:intermediate private:true")
	earlier := w.typedOut(board)
	alice.slash("/open " + w.safe(board)[0])
	w.restart()

	refused := alice.inDM().asksAbout(earlier)
	w.shows(refused, ownGame, "[Hint]")
	if question := alice.inDM().click(refused, "Hint"); gameOf(question) != gameOf(board) || w.game(board).Match.Aid() != "" {
		t.Errorf("Hint did not ask first:\n%s", question)
	}

	// A friend cannot be told from a stranger, but the controls know who presses them.
	answer := bob.asksAbout(earlier)
	w.shows(answer, answersIt)
	w.tells(alice.click(answer, "Nudge"), ownGame)
	w.tells(alice.pick(answer, answer.Menus()[0].CustomID, listed(answer.Menus()[0])[0]), ownGame)

	alice.slash("/board")
	alice.finish(board)
	w.shows(alice.asksAbout(earlier), answersIt)
}

func TestACorrectionCannotTurnAPositionIntoARunningGame(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	view := w.view(alice.opened("level:mini"))
	var corrections []string
	for i, tile := range view.Tiles {
		if tile.IsOpen() {
			corrections = append(corrections, view.CellAt(i).String()+"="+string(rune('0'+tile)))
		}
	}
	answer := alice.asksAbout(strings.Repeat("...../", 5))
	w.tells(alice.amend(answer, "Correct a cell", strings.Join(corrections, " ")), ownGame)
	w.shows(w.now(answer), "prove no cell safe")
}

func TestNoHelpWithADailyUntilItCloses(t *testing.T) {
	for _, line := range []string{"/daily", "/puzzle daily:true"} {
		t.Run(line, func(t *testing.T) {
			w := newWorld(t)
			alice, bob := w.join("Alice"), w.join("Bob").in(w.NewServerWithoutBot())
			opening := w.typedOut(alice.slash(line))
			refused := alice.asksAbout(opening)
			w.tells(refused, ownGame)
			w.lacks(refused, "Hint")
			alice.forget()

			rows := strings.Split(opening, "/")
			slices.Reverse(rows)
			for range 2 {
				w.tells(bob.asksAbout(opening+" mines:12"), openContest)
				w.tells(bob.asksAbout(strings.Join(rows[1:], "/")), openContest)
				w.shows(bob.asksAbout(oneOne), answersIt)
				w.Advance(24 * time.Hour)
			}
			w.shows(bob.asksAbout(opening), answersIt)
		})
	}
}

func TestNoHelpWithARaceUntilItEnds(t *testing.T) {
	for _, kind := range []string{"no-guess", "think"} {
		t.Run(kind, func(t *testing.T) {
			w := newWorld(t)
			alice, bob, stranger := w.join("Alice"), w.join("Bob"), w.join("Stranger").inDM()
			race := w.startRace("level:intermediate board:"+kind, alice, bob)
			attempt := alice.click(race, "Play")
			opening := w.typedOut(attempt)
			alice.slash("/open " + w.safe(attempt)[0])
			w.shows(stranger.asksAbout(w.typedOut(attempt)), openContest)
			w.tells(bob.asksAbout(opening), openContest)

			w.skipAhead(time.Hour)
			w.shows(stranger.asksAbout(opening), answersIt)
		})
	}
}

// A refusal that came sooner would confirm a guess at numbers that nobody has seen.
func TestARacesOpeningCountsOnlyOnceItIsShown(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	race := w.startRace("level:intermediate", alice, bob)
	stored, err := w.store.Load().Race(gameOf(race))
	if err != nil {
		t.Fatal(err)
	}
	unseen, err := stored.Heat.Attempt(stored.Heat.Starter(), 1, w.Now())
	if err != nil || unseen.View().Count(engine.Covered) == unseen.View().Cells() {
		t.Fatalf("the race has no opening: %v", err)
	}
	guess := strings.Join(strings.Fields(unseen.View().Text(""))[1:], "/")
	answer := bob.asksAbout(guess)
	w.shows(answer, answersIt)
	alice.click(race, "Play")
	w.tells(bob.click(answer, "Show the proof"), openContest)
	w.tells(bob.amend(answer, "Add the total", "40"), openContest)
}

func TestTheMessageOfOneOfOurGamesIsNeverSolved(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	for _, options := range []string{"level:mini", "display:emoji", "level:expert"} {
		board := alice.opened(options)
		w.tells(alice.findsSafeCell(board), ownGame, "[Hint]")
		refused := bob.findsSafeCell(board)
		w.tells(refused, openContest)
		w.lacks(refused, "Hint")
		w.tells(bob.findsSafeCell(alice.finish(board)), "That game is over")
	}

	coop := alice.opened("coop:true")
	w.tells(bob.asksAbout(w.typedOut(coop)), ownGame, "[Hint]")
	elsewhere := alice.inDM().asksAbout(w.typedOut(coop))
	w.shows(elsewhere, ownGame)
	w.lacks(elsewhere, "Hint")
}
