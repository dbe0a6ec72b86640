package storage

import (
	"errors"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

func (w *world) enterDaily(g *Game, guild uint64) int {
	w.t.Helper()
	rank, err := w.EnterDaily(g.ID, guild, w.now)
	must(w.t, err)
	return rank
}

func TestTheLastDailyOfAMonthCountsOverMidnight(t *testing.T) {
	w := newWorld(t)
	w.guild, w.now = 0, time.Date(2026, time.March, 31, 23, 50, 0, 0, time.UTC)
	march, april := Table{Contest: match.Seasons, Guild: server, At: w.now}, Table{Contest: match.Seasons, Guild: server, At: w.now.Add(day)}
	fast, slow := w.win(bob, w.daily(bob), time.Minute), w.daily(alice)
	same(t, "rank while it runs", w.enterDaily(slow, server), 0)
	w.wait(time.Hour)
	w.sweep()
	w.win(alice, slow, 0)
	same(t, "March, with one attempt", w.entries(march), []row{{1, alice.Player, "Alice", 15}})
	for range 2 {
		same(t, "rank when shared after midnight", w.enterDaily(fast, server), 1)
	}
	same(t, "March, with both", w.entries(march), []row{{1, bob.Player, "Bob", 15}, {2, alice.Player, "Alice", 13}})
	same(t, "April", w.entries(april), nil)

	w.wait(day)
	same(t, "rank when shared too late", w.enterDaily(fast, otherServer), 0)
	w.sweep()
	same(t, "rank in a past table", w.enterDaily(slow, server), 2)
	champions, err := w.Champions(server, match.DayOf(noon))
	must(t, err)
	same(t, "champions", champions, []Entry{{Rank: 1, Player: bob.Player, Name: "Bob", Value: 15, At: fast.Match.Touched()}})

	w.now = time.Date(2027, time.April, 30, 23, 59, 0, 0, time.UTC)
	w.sweep()
	same(t, "entries after 13 months", len(w.entries(march)), 2)
	w.wait(4 * day)
	w.sweep()
	same(t, "tables a few days later", w.check().Tables, 0)
}

func TestOnlyADailyCanBeEntered(t *testing.T) {
	w := newWorld(t)
	refused(t, "an unknown game", failure(w.EnterDaily(99, server, w.now)), ErrNotFound)
	if failure(w.EnterDaily(w.start(alice, mini).ID, server, w.now)) == nil {
		t.Error("entered a solo game as a daily")
	}
}

func TestAStrikeOutlastsWinsAndForget(t *testing.T) {
	w := newWorld(t)
	w.win(bob, w.start(bob, mini), time.Minute)
	must(t, w.Strike(server, alice.Player))
	must(t, failure(w.Forget(alice.Player, w.now)))
	w.restart()
	g := w.win(alice, w.start(alice, mini), 9*time.Second)
	same(t, "honours while struck", g.Honours, match.Honours{PersonalBest: true, GlobalRank: 1, Streak: 1})
	same(t, "while struck", w.entries(miniTimes(server)), []row{{1, bob.Player, "Bob", 60_000}})

	refused(t, "lifting the wrong strike", w.Lift(0, alice.Player), ErrNotFound)
	must(t, w.Lift(server, alice.Player))
	same(t, "once lifted", w.page(miniTimes(server), alice.Player).Own,
		Entry{1, alice.Player, "Alice", 9000, w.now, layoutOf(mini.Spec).ThreeBV(), g.ID})
}

// marchOfThree gives Alice and Bob 41 points each, and Carol 35, if nobody is struck.
func (w *world) marchOfThree() (march Table) {
	for _, podium := range [][]Actor{{alice, bob, carol}, {bob, carol, alice}, {alice, bob, carol}} {
		for i, by := range podium {
			w.win(by, w.daily(by), time.Duration(i+1)*time.Minute)
		}
		w.wait(day)
	}
	return Table{Contest: match.Seasons, Guild: server, At: noon}
}

func (w *world) points(season Table) map[string]int64 {
	points := map[string]int64{}
	for _, e := range w.entries(season) {
		points[e.name] = e.value
	}
	return points
}

func TestLiftingAStrikePutsAFinalSeasonBackAsItWas(t *testing.T) {
	final := func(w *world) { w.wait(40 * day); w.sweep() }
	strike := func(by Actor) func(*world) { return func(w *world) { must(t, w.Strike(server, by.Player)) } }
	lift := func(by Actor) func(*world) { return func(w *world) { must(t, w.Lift(server, by.Player)) } }
	for name, steps := range map[string][]func(*world){
		"struck before":          {strike(alice), final, lift(alice)},
		"struck after":           {final, strike(alice), lift(alice)},
		"struck twice":           {strike(alice), final, strike(alice), lift(alice)},
		"one before, one after":  {strike(alice), final, strike(bob), lift(alice), lift(bob)},
		"lifted the other way":   {strike(alice), final, strike(bob), lift(bob), lift(alice)},
		"everyone struck before": {strike(alice), strike(bob), strike(carol), final, lift(carol), lift(alice), lift(bob)},
		"everyone struck after":  {final, strike(alice), strike(bob), strike(carol), lift(carol), lift(alice), lift(bob)},
	} {
		w := newWorld(t)
		march := w.marchOfThree()
		for _, step := range steps {
			step(w)
		}
		same(t, name, w.points(march), map[string]int64{"Alice": 41, "Bob": 41, "Carol": 35})
	}
}

func TestAStrikeFromFormat3IsLiftedRightly(t *testing.T) {
	for _, struckBeforeFinal := range []bool{true, false} {
		w := newWorld(t)
		march := w.marchOfThree()
		if struckBeforeFinal {
			must(t, w.Strike(server, alice.Player))
		}
		w.wait(40 * day)
		w.sweep()
		must(t, w.Strike(server, alice.Player))
		w.rot(func(t *txn) {
			t.put(strikesBucket, strikeKey(server, alice.Player), nil)
			for _, name := range bucketNames[uptimeBucket:] {
				must(w.t, t.tx.DeleteBucket([]byte(name)))
			}
			must(w.t, t.tx.Bucket(formatBucket).Put(formatKey, key{}.id(3)))
		})
		w.restart()
		must(t, w.Lift(server, alice.Player))
		same(t, "points", w.points(march), map[string]int64{"Alice": 41, "Bob": 41, "Carol": 35})
	}
}

func TestAForgetBetweenAFinalSeasonAndALiftTakesNoUnpaidBonus(t *testing.T) {
	w := newWorld(t)
	for n := range uint64(5) {
		w.win(actorOf(n+1), w.daily(actorOf(n+1)), time.Duration(n+1)*time.Minute)
	}
	must(t, w.Strike(server, 1))
	w.wait(40 * day)
	w.sweep()
	must(t, errors.Join(failure(w.Forget(2, w.now)), w.Lift(server, 1)))
	same(t, "points", w.points(Table{Contest: match.Seasons, Guild: server, At: noon}), map[string]int64{"Player 1": 15, "Player 3": 13, "Player 4": 11, "Player 5": 10})
}
