package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/testing/diskfault"
)

func (c *client) wantActions(actions string) {
	c.t.Helper()
	commands := slices.DeleteFunc(slices.Clone(c.board.Actions), func(a play.Action) bool { return commandsByName[string(a)] == nil })
	want(c.t, "the commands on offer", strings.Trim(fmt.Sprint(commands), "[]"), actions)
}

func TestATappedWinIsTimedByTheServerAndLeadsOn(t *testing.T) {
	w := newWorld(t, options{})
	game := w.newGame(w.alice, match.Solo, engine.Beginner)
	c := w.open(w.alice, game)
	c.openMiddle()
	c.clear()
	won := w.stored(game)
	want(t, "the state", c.board.State, "won")
	want(t, "the input", won.Input, match.Tap)
	want(t, "the clock", c.board.Clock, int64(c.seq-1)*1000)
	want(t, "the rank", won.Ending.Honours.ServerRank, 1)
	c.wantActions("review harder again")

	c.do("harder")
	harder := w.stored(c.board.Game)
	want(t, "the rows", c.board.Rows, 10)
	want(t, "the place", [2]uint64{harder.Guild, harder.Channel}, [2]uint64{won.Guild, won.Channel})
	want(t, "the game after a reload", w.signIn(message{Pass: c.pass}).board.Game, harder.ID)
}

func TestTapsArePlayedInOrderAndOnceEachAcrossARestart(t *testing.T) {
	w := newWorld(t, options{})
	game := w.newGame(w.alice, match.Solo, engine.Expert)
	c := w.open(w.alice, game)
	c.openMiddle()
	mines, safe := w.hidden(game)
	taps := []message{c.nextTap("flag", safe[0]), c.nextTap("unflag", safe[0]), c.nextTap("open", safe[0]), c.nextTap("flag", mines[0])}
	for _, tap := range taps {
		c.send(tap)
	}
	for _, tap := range taps {
		want(t, "the answered tap", c.read().Ack, tap.Seq)
	}
	w.open(w.alice, game).tap("unflag", mines[0])
	before := w.stored(game)

	w.restart()
	c = w.signIn(message{Pass: c.pass})
	for _, tap := range taps {
		c.await(tap)
	}
	want(t, "the board", c.board.Tiles, tilesOf(before.View))
	want(t, "the revision", w.stored(game).Revision, before.Revision)
	want(t, "the cell that was opened", before.View.Tiles[safe[0]].IsOpen(), true)
}

func TestATapThatIsNotSavedIsNeitherShownNorOvertaken(t *testing.T) {
	w := newWorld(t, options{})
	game := w.newGame(w.alice, match.Solo, engine.Beginner)
	c := w.open(w.alice, game)
	taps := []message{c.nextTap("flag", 0), c.nextTap("open", 40)}
	mend := diskfault.Full(w.database)
	c.send(taps[0])
	c.send(taps[1])
	c.wantFarewell(notSaved)
	want(t, "what the page was sent after its welcome", len(c.received), 1)
	want(t, "a line in the log", strings.Contains(w.log.Take(), "no space left"), true)

	mend()
	c = w.signIn(message{Pass: c.pass})
	c.await(taps[0])
	c.await(taps[1])
	want(t, "the two cells", c.board.Tiles[:1]+c.board.Tiles[40:41], "F0")
}

func TestAidsAskFirstAndMarkTheirCells(t *testing.T) {
	w := newWorld(t, options{})
	game := w.newGame(w.alice, match.Solo, engine.Intermediate)
	c := w.open(w.alice, game)
	wantSaid(t, c.do("odds"), "no odds yet")
	c.openMiddle()
	asked := c.do("hint")
	wantSaid(t, asked, "assisted")
	want(t, "the aid before the answer", w.stored(game).Aid, "")

	hint := c.await(asked.Question.Answers[0].Command).Note
	mines, safe := w.hidden(game)
	among := func(cells, all []int) bool {
		return !slices.ContainsFunc(cells, func(cell int) bool { return !slices.Contains(all, cell) })
	}
	if len(hint.Clues) == 0 || len(hint.Safe)+len(hint.Mines) == 0 || !among(hint.Safe, safe) || !among(hint.Mines, mines) {
		t.Errorf("the hint is %+v", hint)
	}
	odds := c.do("odds").Note.Odds
	if slices.ContainsFunc(mines, func(cell int) bool { return odds[cell] == 0 }) || slices.ContainsFunc(safe, func(cell int) bool { return odds[cell] == 1000 }) {
		t.Errorf("the odds are %v", odds)
	}

	wantSaid(t, c.hitMine(), "Boom")
	c.wantActions("why review undo again")
	want(t, "a word about a tap that was already on its way", c.tap("open", safe[0]).Note, nil)
	review := c.do("why").Review
	want(t, "numbers cited by Why?", *review.Step == review.Moments[len(review.Moments)-1].Step && len(review.Moments[len(review.Moments)-1].Note.Clues) > 0, true)
	c.do("undo")
	want(t, "the state", c.board.State, "running")
	want(t, "a mark on the mine", slices.Contains(c.board.Mines, mines[0]), true)

	c.await(c.do("resign").Question.Answers[0].Command)
	want(t, "the stored state", w.stored(game).State, match.Resigned)
}

func TestCoopPlayersSeeEachOtherFromPagesAndChat(t *testing.T) {
	w := newWorld(t, options{})
	game := w.newGame(w.alice, match.Coop, engine.Intermediate)
	w.bob.Name = "**<b>Bob`"
	alice, bob := w.open(w.alice, game), w.open(w.bob, game)
	alice.wantActions("hint odds resign")
	bob.wantActions("hint odds")
	bob.openMiddle()
	wantSaid(t, alice.read(), "\\*\\*\\<b\\>Bob\\`")
	want(t, "Alice's board", alice.board.Tiles, bob.board.Tiles)

	mines, safe := w.hidden(game)
	flag := engine.Move{Action: engine.Flag, Cell: w.stored(game).View.CellAt(mines[1])}
	must(w.games.Move(t.Context(), w.press(w.alice), game, play.Batch{Moves: []engine.Move{flag}}))(t)
	want(t, "the flag from chat", bob.read().Board.Tiles[mines[1]], 'F')
	want(t, "its outline", slices.Equal(bob.board.Last, mines[1:2]), true)

	wantSaid(t, bob.hitMine(), "2 lives")
	want(t, "the lives", *bob.board.Lives, 2)
	wantSaid(t, bob.tap("open", safe[0]), "in 59 seconds")
	want(t, "the cell tapped while sitting out", bob.board.Tiles[safe[0]], '.')

	alice.tap("open", safe[0])
	alice.clear()
	bob.readUntil(func(update) bool { return bob.board.State == "won" })
	next := bob.do("again").Board.Game
	wantSaid(t, alice.read(), "**Play again** takes you to it")
	want(t, "Alice's next game", alice.do("again").Board.Game, next)
}

func TestATeamFollowsWhoeverPressedHarder(t *testing.T) {
	w := newWorld(t, options{})
	game := w.newGame(w.alice, match.Coop, engine.Beginner)
	alice := w.open(w.alice, game)
	alice.openMiddle()
	alice.clear()
	bob, late := w.open(w.bob, game), w.open(w.bob, game)
	harder := alice.do("harder").Board.Game
	wantSaid(t, bob.read(), "**Harder** takes you to it")
	bob.wantActions("review harder again")
	want(t, "Bob's next game", bob.do("harder").Board.Game, harder)

	alice.confirmed("resign")
	wantSaid(t, late.do("harder"), "is taken")
	w.open(w.bob, game).wantActions("review again")
}

func TestUndoAsksBeforeItEndsALaterStreak(t *testing.T) {
	w := newWorld(t, options{})
	lost := w.open(w.alice, w.newGame(w.alice, match.Solo, engine.Beginner))
	lost.openMiddle()
	lost.hitMine()
	later := w.open(w.alice, w.newGame(w.alice, match.Solo, engine.Beginner))
	later.openMiddle()
	later.clear()
	asked := lost.do("undo")
	wantSaid(t, asked, "ends the win streak")
	want(t, "the state before the answer", w.stored(lost.board.Game).State, match.Lost)
	want(t, "the state after it", lost.await(asked.Question.Answers[0].Command).Board.State, "running")
}

func TestADuelFromChallengeToRematch(t *testing.T) {
	w := newWorld(t, options{})
	game := must(w.games.Challenge(w.press(w.alice), engine.Mini, play.Opponent{Player: match.Player(w.bob.ID)}))(t).ID
	seats := []*client{w.open(w.alice, game), w.open(w.bob, game)}
	wantSaid(t, seats[1].first, "Alice challenges Bob")
	seats[1].wantActions("accept resign")
	seats[1].do("accept")
	seats[0].read()
	mover, waiter := seats[seats[0].board.Duel.Turn], seats[1-seats[0].board.Duel.Turn]
	want(t, "who is barred", [2]bool{mover.board.Barred, waiter.board.Barred}, [2]bool{false, true})
	wantSaid(t, waiter.tap("open", 0), "not your turn")
	wantSaid(t, mover.hitMine(), "Your turn")
	want(t, "the mover's mines", len(waiter.read().Board.Duel.Claims[waiter.board.Duel.Turn]), 1)

	w.discord.Advance(match.Patience)
	waiter.send(message{Do: "ping"})
	waiter.read()
	waiter.wantActions("claim resign")
	want(t, "the claimant's state", waiter.do("claim").Board.State, "won")
	want(t, "the other's state", mover.read().Board.State, "lost")

	want(t, "the state after one Rematch", mover.do("rematch").Board.State, "waiting")
	wantSaid(t, waiter.read(), "asked for")
	want(t, "the state after both", waiter.do("rematch").Board.State, "running")
	want(t, "the first asker's state", mover.read().Board.State, "running")

	mover.confirmed("resign")
	want(t, "word of a rematch that is over", strings.Contains(said(w.open(w.alice, game).first), "asked for"), false)
}

func (w *world) enterRace() (race, attempt uint64) {
	t := w.t
	t.Helper()
	race = must(w.games.OpenRace(w.press(w.alice), engine.Intermediate, match.NoGuess, 15*time.Minute))(t).ID
	must(0, w.games.JoinRace(w.press(w.bob), race))(t)
	must(0, w.games.StartRace(t.Context(), w.press(w.alice), race))(t)
	return race, must(w.games.PlayRace(w.press(w.alice), race))(t).ID
}

func TestARaceHasADeadlineAndShowsItsMinesOnlyAtItsEnd(t *testing.T) {
	w := newWorld(t, options{})
	race, attempt := w.enterRace()
	c := w.open(w.alice, attempt)
	want(t, "the deadline", c.board.Deadline, (15 * time.Minute).Milliseconds())
	c.wantActions("resign")
	wantSaid(t, c.hitMine(), "Boom")
	want(t, "mines shown during the race", strings.Count(c.board.Tiles, "*"), 0)
	w.discord.Advance(15 * time.Minute)
	must(0, w.games.SettleRace(race, w.discord.Now()))(t)
	want(t, "mines shown after it", strings.Count(c.readUntil(func(u update) bool { return u.Board != nil }).Board.Tiles, "*"), 39)
}

func TestABadRequestIsRefusedAndThePageGoesOn(t *testing.T) {
	w := newWorld(t, options{})
	c := w.open(w.alice, w.newGame(w.alice, match.Solo, engine.Mini))
	for _, u := range []update{c.tap("open", 25), c.tap("chord", 65535), c.await(message{Do: "start", Level: "custom"}), c.do("undo"), c.do("claim"), c.do("rematch")} {
		if u.Note == nil || strings.Contains(said(u), "went wrong") {
			t.Errorf("the answer is %q", said(u))
		}
	}
	want(t, "the next tap's cell", c.tap("flag", 0).Board.Tiles[0], 'F')
}

func TestAFirstOpenIsDroppedOnceSomeoneElseHasBegun(t *testing.T) {
	w := newWorld(t, options{})
	game := w.newGame(w.alice, match.Coop, engine.Intermediate)
	alice, bob := w.open(w.alice, game), w.open(w.bob, game)
	want(t, "the promise of a safe start", bob.board.SafeStart, true)
	first := alice.nextTap("open", 136)
	first.FirstOpen = true
	for range 2 { // the second time, as after a lost answer
		want(t, "a word about the first open", alice.await(first).Note, nil)
	}
	want(t, "the promise after it", alice.board.SafeStart, false)

	mines, _ := w.hidden(game)
	late := bob.nextTap("open", mines[0])
	late.FirstOpen = true
	wantSaid(t, bob.await(late), "nothing was opened")
	want(t, "the lives", w.stored(game).Lives, 3)
}

func TestAStruckWinnerIsToldWhyThereIsNoRank(t *testing.T) {
	w := newWorld(t, options{})
	alice := w.press(w.alice)
	must(0, w.games.Strike(alice.Guild, alice.Player))(t)
	c := w.open(w.alice, w.newGame(w.alice, match.Solo, engine.Intermediate))
	c.openMiddle()
	c.clear()
	told := said(update{Board: &c.board})
	want(t, "word of the server's strike", strings.Contains(told, "struck you from this server's tables"), true)
	want(t, "word of a global one", strings.Contains(told, "struck you from the global tables"), false)
}

func TestARacerIsToldOfAWinThatIsTooFast(t *testing.T) {
	w := newWorld(t, options{})
	_, attempt := w.enterRace()
	c := w.open(w.alice, attempt)
	var last update
	for c.board.State == "running" {
		_, safe := w.hidden(attempt)
		w.discord.Advance(time.Millisecond)
		last = c.await(c.nextTap("open", safe[0]))
	}
	wantSaid(t, last, "takes no place in the race")
	wantSaid(t, last, "once the race is over")
}
