package storage

import (
	"slices"
	"time"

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
		if r.Mode.Rules().Fleeting {
			return t.noteLesson(r)
		}
		career := t.career(r.Player)
		ratingBefore := career.PuzzleRating()
		g.Honours.PersonalBest = career.Add(r)
		if err := t.store(careersBucket, idKey(r.Player), careerFields(&career)); err != nil {
			return err
		}
		marks, won := r.Marks(career), win{g.ID, r.ThreeBV}
		if marks.Rating != 0 {
			g.Honours.Ratings[0], g.Honours.Stake = marks.Rating, marks.Rating-ratingBefore
			t.enterPuzzleRating(r, marks.Rating, g.Guild)
		}
		if !r.Mode.Rules().Ranked {
			continue
		}
		g.Honours.Streak = career.Streak(r)
		g.Honours.GlobalRank = t.enter(r, marks, won, 0)
		if g.Guild != 0 {
			g.Honours.ServerRank = t.enter(r, marks, won, g.Guild)
		}
		if marks.Daily != 0 {
			for _, k := range t.keys(shelfOf(r.Mode).guilds, attemptKey(r.Day, r.Player)) {
				t.enter(r, marks, won, k.lastID())
			}
		}
	}
	if fresh[0].Rated && g.Guild != 0 {
		t.storeRatings(g, seated, fresh[0].At)
	}
	return nil
}

// enter offers a result's marks to a server's tables, or the global ones. It
// gives the rank that they earned among all times or the day's dailies, or zero.
func (t *txn) enter(r match.Result, marks match.Marks, won win, guild uint64) (rank int) {
	if marks.Daily != 0 {
		table := shelfOf(r.Mode).table(guild, r.Day, r.Input)
		rank = t.enterDaily(table, table.place(marks.Daily.Milliseconds(), r.At, r.Player), won)
	}
	offer := func(contest Contest, period Period, value int64) int {
		table, err := Table{contest, guild, r.Level, r.Board, period, r.At, r.Input}.id()
		if err != nil || value == 0 {
			return 0
		}
		table = t.tableFor(r.Player, table)
		return table.shownRank(t.improve(table, table.place(value, r.At, r.Player), won))
	}
	offer(Ladder, AllTime, int64(marks.Rung))
	offer(Streaks, AllTime, int64(marks.Streak))
	offer(Times, Week, marks.Time.Milliseconds())
	offer(Times, Month, marks.Time.Milliseconds())
	return max(rank, offer(Times, AllTime, marks.Time.Milliseconds()))
}

// storeRatings keeps the Elo that a duel leaves its players with.
func (t *txn) storeRatings(g *Game, seated []match.Player, at time.Time) {
	players := g.Match.Players()
	var before [2]int
	for seat, p := range players {
		if p == 0 && seat < len(seated) {
			p = seated[seat]
		}
		before[seat], _ = t.rating(g.Guild, p)
	}
	g.Honours.Ratings, g.Honours.Stake = g.Match.Rate(before)
	for seat, p := range players {
		if p != 0 {
			table := t.tableFor(p, ratingsOf(g.Guild))
			t.setPlace(table, t.placeOf(table, p), table.place(int64(g.Honours.Ratings[seat]), at, p), win{})
		}
	}
}

func (t *txn) noteLesson(r match.Result) error {
	if r.Outcome != match.Victory || r.Topic == "" {
		return nil
	}
	_, err := t.changeProfile(Actor{Player: r.Player}, func(p *Profile) { p.Lessons = p.Lessons.with(r.Topic) })
	return err
}

// enterPuzzleRating shows a player's one rating in the global table, in this server's, and in any other that has them already.
func (t *txn) enterPuzzleRating(r match.Result, rating int, here uint64) {
	guilds := []uint64{0, here}
	for k := range t.scan(entriesBucket, idKey(r.Player).add(dayKey(forever)...)) {
		if table, _ := parseEntryKey(k); table.contest() == Puzzles {
			guilds = append(guilds, table.guild())
		}
	}
	slices.Sort(guilds)
	for _, guild := range slices.Compact(guilds) {
		table, _ := Table{Contest: Puzzles, Guild: guild}.id() // valid for any guild
		table = t.tableFor(r.Player, table)
		t.setPlace(table, t.placeOf(table, r.Player), table.place(int64(rating), r.At, r.Player), win{})
	}
}
