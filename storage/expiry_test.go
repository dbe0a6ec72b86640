package storage

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

func TestSweepRetiresIdleGamesThenDeletesThem(t *testing.T) {
	w := newWorld(t)
	g, undealt, invited := w.start(alice, mini), w.save(alice, w.unsaved(alice, mini)), w.challenge(alice, 0, false)
	duel := w.duel(alice, bob)
	must(t, failure(w.ReplaceBoard(g.ID, lobby, 5)))
	w.wait(10 * day)
	w.move(alice, g, engine.Flag, g.Match.Record().Mines[0])
	w.save(alice, g)
	stateAfter := func(wait time.Duration) match.State {
		w.wait(wait)
		w.sweep()
		return w.load(g.ID).Match.State()
	}

	same(t, "just short of 30 days idle", stateAfter(30*day-time.Millisecond), match.Running)
	same(t, "an undealt game", w.load(undealt.ID).Match.State(), match.Retired)
	same(t, "a challenge", w.load(invited.ID).Match.State(), match.Cancelled)
	w.wantRecord([]Actor{alice, bob}[duel.Match.Standing().Turn], match.Duel, 1, 0)
	same(t, "after 30 days idle", stateAfter(time.Millisecond), match.Retired)
	same(t, "just short of 30 days retired", stateAfter(30*day-time.Millisecond), match.Retired)
	w.wait(time.Millisecond)
	w.sweep()
	same(t, "what is left", slices.Sorted(maps.Keys(w.contents())), []string{"careers", "profiles"})
	w.wantRecord(alice, match.Solo, 1, 0)
}

func TestSweepTakesSmallSteps(t *testing.T) {
	w := newWorld(t)
	const games = 3*expiryStep + 1
	for range games {
		w.lose(alice, w.start(alice, mini))
	}
	_, more, err := w.Expire(w.wait(31 * day))
	must(t, err)
	same(t, "more", more, true)
	same(t, "games after one step", w.check().Games, games-expiryStep)
	same(t, "further steps", w.sweep(), 3)
	same(t, "games at the end", w.check().Games, 0)
}

func TestTheFileDoesNotGrowWithHistory(t *testing.T) {
	w := newWorld(t)
	playDays := func(days int) Report {
		for range days / 5 {
			w.now = w.now.Truncate(day).Add(5 * day)
			must(t, failure(w.PutDaily(match.Daily, match.DayOf(w.now), match.Preset{Layout: layoutOf(engine.Intermediate.Spec())})))
			w.win(alice, w.daily(alice), time.Minute)
			w.win(bob, w.start(bob, mini), time.Second)
			w.start(carol, miniCoop)
			w.resign(bob, w.duel(alice, bob))
			w.sweep()
		}
		return w.check()
	}
	// Both spans end on the same date, once 13 months of top tens are kept.
	early, late := playDays(450), playDays(365)
	if late.Bytes > early.Bytes*5/4 {
		t.Errorf("the file grew from %d to %d bytes", early.Bytes, late.Bytes)
	}
	late.Bytes = early.Bytes
	same(t, "what the file holds", late, early)
}

func TestAGameIsKeptWhileItStandsOnAFirstPage(t *testing.T) {
	w := newWorld(t)
	w.guild = 0
	w.win(alice, w.start(alice, mini), time.Hour) // her streak's entry
	w.lose(alice, w.start(alice, mini))
	best := w.win(alice, w.start(alice, mini), time.Minute)
	keptAfter := func(faster ...uint64) bool {
		for _, n := range faster {
			w.win(actorOf(n), w.start(actorOf(n), mini), 30*time.Second)
		}
		w.wait(day)
		w.sweep()
		return failure(w.Game(best.ID)) == nil
	}
	w.wait(500 * day)
	same(t, "kept in first place", keptAfter(), true)
	same(t, "games kept", w.check().Games, 2)
	same(t, "kept in tenth place", keptAfter(1, 2, 3, 4, 5, 6, 7, 8, 9), true)
	same(t, "kept in eleventh place", keptAfter(10), false)
	same(t, "its entry", w.page(miniTimes(0), alice.Player).Own,
		Entry{11, alice.Player, "Alice", 60_000, best.Match.Touched(), layoutOf(mini.Spec).ThreeBV(), 0})
}

func TestAPastTableShowsItsTopTenThroughoutItsSweep(t *testing.T) {
	w, week := newWorld(t), miniTimes(0)
	week.Span, week.At = match.Week, w.now
	w.fillRanking(week, 3*expiryStep)
	top := w.entries(week)[:10]
	w.wait(7 * day)
	for more := true; more; {
		var err error
		_, more, err = w.Expire(w.now)
		must(t, err)
		same(t, "the top ten", w.entries(week)[:10], top)
	}
	same(t, "entries left", w.check().Entries, 10)
}
