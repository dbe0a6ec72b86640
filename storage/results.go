package storage

import (
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// applyResults enters the match's new results in careers and tables. seated are
// the players as last stored, who include one that has just been forgotten.
func (t *txn) applyResults(g *Game, seated []match.Player) error {
	results := g.Match.Results()
	fresh := results
	if g.appliedFrom == g.Match {
		fresh = results[min(g.applied, len(results)):]
	}
	g.applied, g.appliedFrom = len(results), g.Match
	if len(fresh) == 0 {
		return nil
	}
	g.Honours = Honours{}
	for _, r := range fresh {
		career, _ := t.career(r.Player) // a damaged career starts afresh
		g.Honours.PersonalBest = career.Add(r)
		if err := t.store(careersBucket, idKey(r.Player), careerFields(&career)); err != nil {
			return err
		}
		if r.Mode == match.Solo || r.Mode == match.Daily {
			g.Honours.Streak = career.Tally(r.Mode, r.Level, r.Board).Streak
			g.Honours.GlobalRank = t.enter(r, 0, g.Honours.Streak)
			if g.Guild != 0 {
				g.Honours.ServerRank = t.enter(r, g.Guild, g.Honours.Streak)
			}
		}
	}
	if fresh[0].Rated && g.Guild != 0 {
		t.rate(g, seated, fresh[0].At)
	}
	return nil
}

// enter offers a result to a server's tables, or the global ones. It gives the
// rank that it earned among all times or its day's dailies, or zero.
func (t *txn) enter(r match.Result, guild uint64, streak int) (rank int) {
	if r.Outcome != match.Victory || !r.Unassisted {
		return 0
	}
	offer := func(contest Contest, period Period, at time.Time, value int64) int {
		table, err := Table{Contest: contest, Guild: guild, Level: r.Level, Board: r.Board, Period: period, At: at}.id()
		if err != nil || value == 0 || table.expired(r.At) {
			return 0
		}
		return t.improve(table, table.place(value, r.At, r.Player))
	}
	millis := r.RankedTime.Milliseconds()
	if r.Mode == match.Daily {
		return offer(Dailies, AllTime, r.Day.Start(), millis)
	}
	offer(Ladder, AllTime, r.At, int64(r.Rung))
	if r.Level == engine.Custom {
		return 0
	}
	offer(Streaks, AllTime, r.At, int64(streak))
	offer(Times, Week, r.At, millis)
	offer(Times, Month, r.At, millis)
	return offer(Times, AllTime, r.At, millis)
}

// rate moves the stake of a duel from its loser to its winner.
func (t *txn) rate(g *Game, seated []match.Player, at time.Time) {
	table, _ := Table{Contest: Duels, Guild: g.Guild}.id() // valid for any guild
	players := g.Match.Players()
	ratings := [2]int{match.StartingElo, match.StartingElo}
	for seat, p := range players {
		if p == 0 && seat < len(seated) {
			p = seated[seat]
		}
		if held := t.placeOf(table, p); held != nil {
			ratings[seat] = int(table.value(held))
		}
	}
	winner := g.Match.Standing().Winner
	stake := match.EloStake(ratings[winner], ratings[1-winner])
	ratings[winner] += stake
	ratings[1-winner] -= stake
	for seat, p := range players {
		if p != 0 {
			t.move(table, t.placeOf(table, p), table.place(int64(ratings[seat]), at, p))
		}
	}
	g.Honours.Ratings, g.Honours.Stake = ratings, stake
}
