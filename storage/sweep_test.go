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
	const games = 3*sweepStep + 1
	for range games {
		w.lose(alice, w.start(alice, mini))
	}
	more, err := w.Sweep(w.wait(31 * day))
	must(t, err)
	same(t, "more", more, true)
	same(t, "games after one step", w.check().Games, games-sweepStep)
	same(t, "further steps", w.sweep(), 3)
	same(t, "games at the end", w.check().Games, 0)
}

func TestTheFileDoesNotGrowWithHistory(t *testing.T) {
	w := newWorld(t)
	playDays := func(days int) Report {
		for range days {
			w.now = w.now.Truncate(day).Add(day)
			must(t, failure(w.PutDaily(match.DayOf(w.now), Daily{Layout: layoutOf(engine.Intermediate.Spec())})))
			w.win(alice, w.daily(alice), time.Minute)
			w.win(bob, w.start(bob, mini), time.Second)
			w.start(carol, miniCoop)
			w.resign(bob, w.duel(alice, bob))
			w.sweep()
		}
		return w.check()
	}
	// Both spans end on a Wednesday, late in a month.
	early, late := playDays(84), playDays(182)
	if late.Bytes > early.Bytes*5/4 {
		t.Errorf("the file grew from %d to %d bytes", early.Bytes, late.Bytes)
	}
	late.Bytes = early.Bytes
	same(t, "what the file holds", late, early)
}
