package storage

import (
	"cmp"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/engine/match"
)

func upgradeToFormat4(tx *bolt.Tx) error {
	if !upgradeBegun(tx) {
		if err := moveUptime(tx); err != nil {
			return err
		}
	}
	return runPasses(tx, upgradeBatch,
		pass{strikesBucket, (*txn).upgradeStrike}, pass{gamesBucket, (*txn).upgradePuzzle},
		pass{careersBucket, (*txn).upgradeCareer}, pass{serversBucket, (*txn).upgradeServer})
}

// moveUptime takes the uptime out of the format's bucket, which the journal does not cover.
func moveUptime(tx *bolt.Tx) error {
	if err := createBuckets(tx, uptimeBucket, uptimeBucket); err != nil {
		return err
	}
	t, state := &txn{tx: tx}, tx.Bucket(formatBucket)
	if record := state.Get(uptimeKey); record != nil {
		t.put(uptimeBucket, uptimeKey, slices.Clone(record))
	}
	return cmp.Or(t.err, state.Delete(uptimeKey))
}

// upgradeStrike notes which seasons were final before a format 3 strike. A line that
// was struck earlier has lost its bonuses, so any points but those of clears give it away.
func (t *txn) upgradeStrike(k key) error {
	if len(k) != 2*idSize {
		return nil // damaged
	}
	seasons, _ := t.entriesIn(number(k[:idSize]), match.Player(k.lastID()))
	var final match.Day
	for _, entry := range seasons {
		if table, held := parseEntryKey(entry); table.value(held)%match.ClearPoints != 0 {
			final = max(final, table.lastDay())
		}
	}
	t.putStrike(k, final)
	return nil
}

// upgradePuzzle gives a puzzle's rating a field of its own. It was kept in those of a duel.
func (t *txn) upgradePuzzle(k key) error {
	if h, err := t.heading(number(k)); err != nil || !h.mode.Rules().Judged() {
		return nil //nolint:nilerr // a damaged game stays as it is
	}
	g, err := t.game(number(k))
	if err != nil || g.Honours.Elo[0] == 0 {
		return nil //nolint:nilerr // the same
	}
	h := &g.Honours
	h.PuzzleRating, h.Elo, h.Stake = match.RatingChange{Rating: h.Elo[0], By: h.Stake}, [2]int{}, 0
	return t.store(gamesBucket, k, g.fields)
}

// upgradeCareer fills in what earlier formats did not keep. Where that can only be guessed, the guess is in the player's favour.
func (t *txn) upgradeCareer(k key) error {
	var career match.Career
	var lastDaily match.Day
	if t.load(careersBucket, k, careerFields(&career)) != nil || t.load(careersBucket, k, func(c *codec) { c.ints(new(int), (*int)(&lastDaily)) }) != nil {
		return nil //nolint:nilerr // a damaged career is mended when it is read
	}
	career.LastRanked = cmp.Or(career.LastRanked, busiestClass(career))
	for i := range career.Tallies {
		switch tally := &career.Tallies[i]; {
		case tally.Mode.Rules().Daily():
			upgradeRuns(tally, lastDaily)
		case tally.Streak > 0 && tally.LastWin.IsZero():
			tally.LastWin = t.afterRunningGames(match.Player(number(k)))
		}
	}
	return t.store(careersBucket, k, careerFields(&career))
}

// busiestClass is the one with the most recent times, or zero.
func busiestClass(career match.Career) (class match.Class) {
	most := 0
	for _, tally := range career.Tallies {
		for i, recent := range [][]time.Duration{tally.Recent, tally.TapRecent} {
			if tally.Level != "" && len(recent) > most {
				class, most = match.Class{Level: tally.Level, Board: tally.Board, Input: inputCodes[i]}, len(recent)
			}
		}
	}
	return class
}

// upgradeRuns dates each run's clears as far apart as they can have been, so that it bridges any one missed day.
func upgradeRuns(tally *match.Tally, lastDaily match.Day) {
	if len(tally.Runs) == 0 && tally.Streak > 0 {
		tally.Runs = []match.Run{{First: lastDaily - match.Day(tally.Streak) + 1, Last: lastDaily}}
	}
	for i, run := range tally.Runs {
		if run.LastClear.IsZero() {
			tally.Runs[i].FirstClear, tally.Runs[i].LastClear = run.First.Start(), (run.Last + 2).Start()
		}
	}
}

// afterRunningGames dates a streak's last win so that no game which the player has left idle can end it.
func (t *txn) afterRunningGames(p match.Player) (at time.Time) {
	for _, h := range slices.Concat(t.running(p, roleStarter), t.running(p, rolePlaying)) {
		if !h.touched.Before(at) {
			at = h.touched.Add(time.Millisecond)
		}
	}
	return at
}

// upgradeServer puts a server's daily post among the jobs.
func (t *txn) upgradeServer(k key) error {
	jobs, _ := t.indexEntriesOf(serversBucket, number(k)) // a damaged server has its post switched off
	t.putKeys(jobs)
	return nil
}
