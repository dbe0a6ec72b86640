package storage

import (
	"cmp"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

func (w *world) attempt(by Actor) uint64 {
	w.t.Helper()
	attempts, err := w.DailyAttempts(match.Daily, by.Player, match.DayOf(w.now))
	must(w.t, err)
	return cmp.Or(attempts.Older, attempts.Today)
}

func TestTheFirstBoardOfADayStands(t *testing.T) {
	w, today := newWorld(t), match.DayOf(noon)
	spec := engine.Intermediate.Spec()
	first, rival := match.Preset{Layout: layoutOf(spec)}, match.Preset{Layout: engine.Deal(seeded(99), spec, engine.Cell{})}
	for _, bad := range []match.Preset{{}, {Layout: first.Layout, Opening: first.Layout.Mines()[0]}, {Layout: first.Layout, Opening: engine.Cell{Row: 16}}} {
		if failure(w.PutDaily(match.Daily, today, bad)) == nil {
			t.Errorf("stored a %v daily that opens at %v", bad.Layout.Spec(), bad.Opening)
		}
	}
	refused(t, "before the deal", failure(w.Daily(match.Daily, today)), ErrNotFound)
	for _, offered := range []match.Preset{first, rival} {
		stands, err := w.PutDaily(match.Daily, today, offered)
		must(t, err)
		same(t, "the board that stands", stands, first)
	}
	w.restart()
	stored, err := w.Daily(match.Daily, today)
	must(t, err)
	same(t, "after a restart", stored, first)
}

func TestADailyAttemptAcrossMidnight(t *testing.T) {
	w := newWorld(t)
	eve := w.wait(12*time.Hour - time.Minute)
	same(t, "before the attempt", w.attempt(alice), 0)
	g := w.daily(alice)
	refused(t, "a second attempt", failure(w.Save(alice, w.unsavedDaily(alice))), ErrDailyTaken)

	w.now = g.Match.Touched().Add(2 * time.Minute)
	w.sweep()
	same(t, "after midnight", w.attempt(alice), g.ID)
	same(t, "honours", w.win(alice, g, 0).Honours, match.Honours{PersonalBest: true, GlobalRank: 1, ServerRank: 1, Streak: 1})
	same(t, "the eve's table", w.entries(Table{Contest: match.Dailies, At: eve}), []row{{1, alice.Player, "Alice", 120_000}})
	same(t, "today's table", w.entries(Table{Contest: match.Dailies, At: w.now}), nil)

	same(t, "once that is won", w.attempt(alice), 0)
	next := w.win(alice, w.daily(alice), time.Hour)
	same(t, "streak", next.Honours.Streak, 2)
	same(t, "once today's is won", w.attempt(alice), next.ID)
	refused(t, "a second attempt after a win", failure(w.Save(alice, w.unsavedDaily(alice))), ErrDailyTaken)
}

func TestADailyWonDaysLateRevivesNoTable(t *testing.T) {
	w := newWorld(t)
	g := w.daily(alice)
	w.wait(5 * day)
	w.sweep()
	same(t, "attempt", w.attempt(alice), g.ID)
	w.win(alice, g, 0)
	w.wantRecord(alice, match.Daily, 1, 1)
	same(t, "tables", w.check().Tables, 0)
}

func TestTodaysAttemptCanStartWhileAnOlderOneRuns(t *testing.T) {
	w := newWorld(t)
	want := func(when string, want DailyAttempts) {
		t.Helper()
		got, err := w.DailyAttempts(match.Daily, alice.Player, match.DayOf(w.now))
		must(t, err)
		same(t, when, got, want)
	}
	older := w.daily(alice)
	want("on the first day", DailyAttempts{Today: older.ID})
	w.wait(day)
	want("on the next", DailyAttempts{Older: older.ID})
	today := w.daily(alice)
	want("with both running", DailyAttempts{Today: today.ID, Older: older.ID})
	w.win(alice, older, time.Minute)
	w.win(alice, today, time.Minute)
	want("with both won", DailyAttempts{Today: today.ID})
	same(t, "points", w.entries(Table{Contest: match.Seasons, At: w.now}), []row{{1, alice.Player, "Alice", 30}})
	must(t, failure(w.Forget(alice.Player, w.now)))
	want("once forgotten", DailyAttempts{Erased: true})
}
