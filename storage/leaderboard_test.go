package storage

import (
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

func TestTheEarlierOfEqualTimesLeads(t *testing.T) {
	w := newWorld(t)
	win := func(by Actor, seconds time.Duration) match.Honours {
		return w.win(by, w.start(by, mini), seconds*time.Second).Honours
	}
	win(bob, 5)
	w.guild = otherServer
	same(t, "an equal time", win(alice, 5), match.Honours{PersonalBest: true, GlobalRank: 2, ServerRank: 1, Streak: 1})
	same(t, "one's own time again", win(bob, 5), match.Honours{ServerRank: 2, Streak: 2})
	w.guild = 0
	same(t, "a faster time in a DM", win(carol, 4), match.Honours{PersonalBest: true, GlobalRank: 1, Streak: 1})
	same(t, "table", w.entries(miniTimes(0)), []row{{1, carol.Player, "Carol", 4000}, {2, bob.Player, "Bob", 5000}, {3, alice.Player, "Alice", 5000}})
}

func TestWeeksStartOnMondayAndMonthsOnTheFirst(t *testing.T) {
	w := newWorld(t)
	monday := time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC)
	w.now = monday.Add(-time.Second - 2*time.Millisecond)
	late, early := w.start(alice, mini), w.start(bob, mini)
	w.win(bob, early, time.Second-time.Millisecond)
	w.win(alice, late, time.Millisecond)
	for _, period := range []match.Span{match.Week, match.Month} {
		table := miniTimes(0)
		table.Span, table.At = period, monday.Add(-7*day)
		same(t, "the old "+string(period), w.entries(table), []row{{1, bob.Player, "Bob", 999}})
		table.At = monday.In(time.FixedZone("", -8*60*60))
		same(t, "the new "+string(period), w.entries(table), []row{{1, alice.Player, "Alice", 1001}})
	}
}

func TestEloMovesTheStakeBetweenPeopleInAServer(t *testing.T) {
	w := newWorld(t)
	same(t, "equals", w.resign(bob, w.duel(alice, bob)).Honours, match.Honours{Elo: [2]int{1016, 984}, Stake: 16})
	same(t, "an upset", w.resign(alice, w.duel(alice, bob)).Honours, match.Honours{Elo: [2]int{999, 1001}, Stake: 17})
	same(t, "against the bot", w.resign(alice, w.botDuel(alice)).Honours, match.Honours{})
	w.guild = 0
	same(t, "in a DM", w.resign(alice, w.duel(alice, bob)).Honours, match.Honours{})
	same(t, "table", w.entries(Table{Contest: match.Duels, Guild: server}), []row{{1, bob.Player, "Bob", 1001}, {2, alice.Player, "Alice", 999}})
	w.wantRecord(alice, match.Duel, 4, 1)
}

func TestTablesRefuseWhatTheyDoNotKnow(t *testing.T) {
	w := newWorld(t)
	for _, table := range []Table{{}, {Contest: match.Times, Level: "nightmare"}, {Contest: match.Dailies, Input: "voice"}, {Contest: match.Times, Level: engine.Mini, Span: "year"}} {
		if failure(w.Leaderboard(table, 0, 0, 10)) == nil {
			t.Errorf("read the table %+v", table)
		}
	}
}
