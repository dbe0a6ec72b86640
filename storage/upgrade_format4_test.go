package storage

import (
	"errors"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// upgradeFromFormat3 makes a change, and opens the file again as one of format 3.
func (w *world) upgradeFromFormat3(change func(*txn) error) {
	w.t.Helper()
	must(w.t, w.db.Update(func(tx *bolt.Tx) error {
		err := (&txn{tx: tx}).run(change)
		for _, name := range bucketNames[uptimeBucket:] {
			err = errors.Join(err, tx.DeleteBucket([]byte(name)))
		}
		return errors.Join(err, tx.Bucket(formatBucket).Put(formatKey, key{}.id(3)))
	}))
	w.restart()
}

// format1Career stores only the fixed fields, with the last day whose daily was won.
func format1Career(t *txn, p match.Player, lastDaily match.Day, tallies ...match.Tally) error {
	return t.store(careersBucket, idKey(p), func(c *codec) {
		c.ints(new(int), (*int)(&lastDaily))
		list(c, &tallies, func(t *match.Tally) {
			enum(c, &t.Mode, modeCodes)
			enum(c, &t.Level, levelCodes)
			enum(c, &t.Board, boardCodes)
			c.ints(&t.Games, &t.Wins, &t.Streak, &t.BestStreak)
			c.duration(&t.Best)
			list(c, &t.Recent, c.duration)
		})
	})
}

func TestAnOldDailyStreakGoesOnAndBridgesAMissedDay(t *testing.T) {
	for missed, want := range []int{6, 6, 1} {
		w := newWorld(t)
		w.upgradeFromFormat3(func(t *txn) error {
			return format1Career(t, alice.Player, match.DayOf(w.now)-1-match.Day(missed), match.Tally{Mode: match.Daily, Games: 5, Wins: 5, Streak: 5})
		})
		w.wait(11*time.Hour + 59*time.Minute)
		same(t, "streak", w.win(alice, w.daily(alice), 23*time.Hour).Honours.Streak, want)
	}
}

func TestAnOldCareerOpensOnItsBusiestTable(t *testing.T) {
	w := newWorld(t)
	tally := func(level engine.Level, wins int) match.Tally {
		return match.Tally{Mode: match.Solo, Level: level, Board: match.Classic, Recent: make([]time.Duration, wins)}
	}
	w.upgradeFromFormat3(func(t *txn) error {
		return format1Career(t, alice.Player, 0, tally(engine.Mini, 1), tally(engine.Expert, 3), tally(engine.Beginner, 2))
	})
	career, err := w.Career(alice.Player)
	must(t, err)
	same(t, "class", career.LastRanked, match.Class{Level: engine.Expert, Board: match.Classic})
}

func TestAnOldStreakOutlivesOnlyTheGamesLeftIdleBeforeTheUpgrade(t *testing.T) {
	w := newWorld(t)
	w.start(alice, mini)
	w.upgradeFromFormat3(func(t *txn) error {
		return format1Career(t, alice.Player, 0, match.Tally{Mode: match.Solo, Level: engine.Mini, Board: match.Classic, Streak: 4})
	})
	for _, want := range []int{4, 0} {
		w.wait(idleLimit + time.Second)
		w.sweep()
		same(t, "streak", w.tally(alice, match.Solo).Streak, want)
		w.start(alice, mini)
	}
}

func TestAnUpgradeMovesAPuzzlesRatingAndLeavesADuels(t *testing.T) {
	w := newWorld(t)
	m, err := match.NewPuzzle(match.Puzzle, alice.Player, layoutOf(engine.Mini.Spec()), match.Setup{Open: []engine.Cell{{}}, Rating: 900}, w.now)
	puzzle, duel := w.save(alice, w.wrap(alice, m, err)), w.resign(bob, w.duel(alice, bob))
	puzzle.Honours = match.Honours{Elo: [2]int{780}, Stake: -120}
	w.upgradeFromFormat3(func(t *txn) error { return t.store(gamesBucket, idKey(puzzle.ID), puzzle.fields) })
	same(t, "the puzzle's", w.load(puzzle.ID).Honours, match.Honours{PuzzleRating: match.RatingChange{Rating: 780, By: -120}})
	same(t, "the duel's", w.load(duel.ID).Honours, match.Honours{Elo: [2]int{1016, 984}, Stake: 16})
}

func TestAnUpgradeQueuesTheDailyPostsThatAreOn(t *testing.T) {
	w := newWorld(t)
	w.upgradeFromFormat3(func(t *txn) error {
		on, off := Server{Schedule: PostSchedule{On: true}, Post: DailyPost{Message: 5}}, Server{Post: DailyPost{Message: 6}}
		return errors.Join(t.store(serversBucket, key{}.id(server), on.fields), t.store(serversBucket, key{}.id(otherServer), off.fields))
	})
	for _, kind := range []JobKind{SendPost, RefreshPost} {
		same(t, "jobs", w.jobs(kind), []Job{{kind, time.UnixMilli(0).UTC(), server}})
	}
}
