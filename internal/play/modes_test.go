package play

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// atOnce makes each player's request at the same moment, and gives the answers in the players' order.
func (f *fixture) atOnce(ask func(Request) (Turn, error), players ...match.Player) ([]Turn, []error) {
	turns, errs := make([]Turn, len(players)), make([]error, len(players))
	var asking sync.WaitGroup
	for i, p := range players {
		asking.Go(func() { turns[i], errs[i] = ask(f.by(p)) })
	}
	asking.Wait()
	return turns, errs
}

func TestTwoRequestsAtOnceBeginOneDaily(t *testing.T) {
	f := newFixture(t)
	turns, errs := f.atOnce(func(r Request) (Turn, error) { return f.Daily(t.Context(), r, false) }, alice, alice)
	must(t, errors.Join(errs...))
	same(t, "the second attempt", turns[1].ID, turns[0].ID)
}

func TestOfTwoWhoAcceptAtOnceOnePlays(t *testing.T) {
	f := newFixture(t)
	for range 5 {
		id := f.ok(f.Challenge(f.by(alice), engine.Mini, Opponent{})).ID
		turns, errs := f.atOnce(func(r Request) (Turn, error) { return f.Accept(r, id) }, bob, carol)
		first := slices.Index(errs, nil)
		same(t, "the opponent", turns[first].Seats[1].Player, []match.Player{bob, carol}[first])
		refused(t, "the other", errs[1-first], match.ErrAnswered)
	}
}

func TestAChallengerWhoNeverMovedLosesNoRating(t *testing.T) {
	f := newFixture(t)
	id := f.ok(f.Challenge(f.by(alice), engine.Mini, Opponent{})).ID
	f.pass(20 * 24 * time.Hour)
	if f.ok(f.Accept(f.by(bob), id)).Standing.Turn == 1 {
		safe, _ := f.covered(id)
		f.ok(f.act(bob, id, engine.Open, safe[0]))
	}
	f.pass(match.Patience)
	same(t, "the claim wins", f.ok(f.Claim(f.by(bob), id)).WonBy(bob), true)
	rating, err := f.Rating(guild, alice)
	must(t, err)
	same(t, "the challenger's rating", rating, 0)
}

func TestTwoPressesOfPlayAgainMakeOneCoopGame(t *testing.T) {
	f := newFixture(t)
	won := f.win(alice, f.opened(alice, match.Coop, engine.Beginner)).ID
	turns, errs := f.atOnce(func(r Request) (Turn, error) { return f.Again(r, won) }, alice, bob)
	must(t, errors.Join(errs...))
	same(t, "both are given one new game", turns[0].ID == turns[1].ID && turns[0].ID != won, true)
}

func TestANewGameFollowsAChangedLevel(t *testing.T) {
	f := newFixture(t)
	id := f.opened(alice, match.Solo, engine.Intermediate)
	same(t, "before the change", f.ok(f.Again(f.by(alice), id)).Settings.Level, engine.Intermediate)
	must(t, errorOf(f.ChangePreferences(f.by(alice), func(p *storage.Preferences) { p.Level = engine.Expert })))
	same(t, "after it", f.ok(f.Again(f.by(alice), id)).Settings.Level, engine.Expert)
}

func TestWeeksAndMonthsStartAfresh(t *testing.T) {
	f := newFixture(t)
	winIn := func(d time.Duration) uint64 {
		id := f.opened(alice, match.Solo, engine.Beginner)
		f.pass(d)
		return f.win(alice, id).ID
	}
	leader := func(period match.Span) uint64 {
		table := storage.Table{Contest: match.Times, Level: engine.Beginner, Board: match.NoGuess, Span: period, At: f.time()}
		page, err := f.Leaderboard(table, alice, 0, 1)
		must(t, err)
		return page.Own.Game
	}
	fast := winIn(10 * time.Second)
	f.pass(32 * 24 * time.Hour)
	same(t, "a new month", leader(match.Month), 0)
	slow := winIn(20 * time.Second)
	same(t, "the leaders", [3]uint64{leader(match.AllTime), leader(match.Month), leader(match.Week)}, [3]uint64{fast, slow, slow})
}

func TestForgetGivesNoSecondAttemptInALongRace(t *testing.T) {
	f := newFixture(t)
	race, err := f.OpenRace(f.by(alice), engine.Mini, match.NoGuess, time.Hour)
	must(t, errors.Join(err, f.JoinRace(f.by(bob), race.ID), f.JoinRace(f.by(carol), race.ID), f.StartRace(t.Context(), f.by(alice), race.ID)))
	f.win(bob, f.ok(f.PlayRace(f.by(bob), race.ID)).ID)
	must(t, errors.Join(f.Forget(f.by(bob)), f.Forget(f.by(carol))))
	refused(t, "playing again", errorOf(f.PlayRace(f.by(bob), race.ID)), match.ErrBoardSeen)
	refused(t, "joining again", f.JoinRace(f.by(bob), race.ID), match.ErrBoardSeen)
	for _, p := range []match.Player{carol, alice} { // neither had seen the board
		f.win(p, f.ok(f.PlayRace(f.by(p), race.ID)).ID)
	}
	must(t, f.FinishRace(f.by(alice), race.ID))
	stored, err := f.store.Race(race.ID)
	must(t, err)
	same(t, "the forgotten players that a finished race names", len(stored.Heat.Barred), 0)
}

func TestEachViewerIsOfferedWhatTheyMayDo(t *testing.T) {
	f := newFixture(t)
	offered := func(id uint64, viewer match.Player) string {
		game, err := f.Game(id)
		must(t, err)
		return fmt.Sprint(game.Actions(viewer, f.time()))
	}
	solo, coop := f.opened(alice, match.Solo, engine.Expert), f.opened(alice, match.Coop, engine.Expert)
	same(t, "solo", offered(solo, alice), "[flag restart hint odds resign]")
	same(t, "a co-op game's helper", offered(coop, bob), "[flag hint odds own-controls]")
	_, mines := f.covered(solo)
	f.ok(f.act(alice, solo, engine.Open, mines[0]))
	same(t, "a loss", offered(solo, alice), "[why review undo again replay]")

	duel := f.ok(f.Challenge(f.by(alice), engine.Mini, Opponent{Player: bob})).ID
	same(t, "a challenge", offered(duel, alice)+offered(duel, bob), "[resign][accept resign]")
	begun := f.ok(f.Accept(f.by(bob), duel))
	mover, waiter := begun.Seats[begun.Standing.Turn].Player, begun.Seats[1-begun.Standing.Turn].Player
	same(t, "a duel", offered(duel, waiter)+offered(duel, Everyone), "[resign][claim resign]")
	f.pass(match.Patience)
	same(t, "a silent duel", offered(duel, waiter)+offered(duel, mover), "[claim resign][resign]")
}
