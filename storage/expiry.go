package storage

import (
	"bytes"
	"math"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

const (
	// expiryStep bounds the games and entries of one Expire, since moves wait behind it.
	expiryStep = 64
	// recheckKept is how often Expire asks whether a game still stands on a first page.
	recheckKept = 24 * time.Hour
)

// Expire takes one small step of upkeep. It gives the games that it retired, and reports whether more is due.
//
// It retires games that have been idle for 30 days of uptime. It deletes games and races
// that have been over for 30 days, except a game on the first page of an
// all-time table. It cuts the tables of periods that ended before yesterday to
// their top ten, and deletes those after 13 months. It also finishes a Forget
// that was cut short.
func (s *Store) Expire(now time.Time) (retired []uint64, more bool, err error) {
	err = s.write(func(t *txn) (err error) {
		retired = nil
		more, err = repeat(expiryStep, func() (bool, error) { return t.expireOne(now, &retired) })
		return err
	})
	if err != nil {
		return nil, false, err
	}
	return retired, more, nil
}

// repeat does a piece of work while there is more of it, at most limit times.
func repeat(limit int, work func() (more bool, err error)) (more bool, err error) {
	for range limit {
		if more, err = work(); err != nil || !more {
			break
		}
	}
	return more, err
}

func (t *txn) expireOne(now time.Time, retired *[]uint64) (expired bool, err error) {
	if k := t.first(forgettingBucket, nil); k != nil {
		_, err := t.forgetOne(match.Player(number(k)), new(Anonymised))
		return true, err
	}
	if k := t.first(dueBucket, nil); k != nil && isDue(k, now) {
		return true, t.expire(k, now, retired)
	}
	for _, kind := range []JobKind{EndRace, dropRace} {
		if k := t.first(jobsBucket, key{byte(kind)}); k != nil && isDue(k[1:], now.Add(-keepFinished)) {
			t.delete(jobsBucket, k)
			t.deleteRace(k.lastID())
			return true, nil
		}
	}
	for _, b := range []bucket{dailiesBucket, dailyGuildsBucket, attemptsBucket, puzzlesBucket, puzzleGuildsBucket, puzzleAttemptsBucket, turnoutsBucket} {
		if k := t.first(b, nil); k != nil && dayExpired(k, now) {
			t.delete(b, k)
			return true, nil
		}
	}
	if k := t.first(ranksBucket, nil); k != nil && dayExpired(k, now) {
		t.shrinkTable(k)
		return true, nil
	}
	return false, nil
}

// isDue reports whether the time that starts a key has come.
func isDue(k key, now time.Time) bool { return bytes.Compare(k[:idSize], key{}.time(now)) <= 0 }

// shrinkTable takes a step towards emptying the table of a first key. It works
// from the bottom and moves the top ten together, so readers always see the top.
func (t *txn) shrinkTable(first key) {
	switch table, tier, p := parseRankKey(first); {
	case tier > 0:
		t.delete(ranksBucket, first) // only damage leaves a marker with no places
	case table.has(archivedTrait):
		t.withdraw(table, p)
	case !t.dropBelowTop(table):
		for _, p := range (ranking{t, table}).page(0, math.MaxInt32) {
			t.transfer(p, table, table.archive())
		}
	}
}

// expire deals with a game whose due entry has come up.
func (t *txn) expire(due key, now time.Time, retired *[]uint64) error {
	game := due.lastID()
	t.removeEntry(game, indexEntry{dueBucket, due})
	h, err := t.heading(game)
	expiry := h.touched.Add(keepFinished)
	if !h.over() {
		expiry = t.uptime().Outages.Deadline(h.touched, idleLimit)
	}
	if err == nil && expiry.After(now) {
		t.addEntry(game, dueEntry(game, expiry), nil)
		return nil
	}
	if err == nil && !h.over() {
		if g, err := t.game(game); err == nil {
			g.Match.Retire(now)
			*retired = append(*retired, game)
			t.addEntry(game, dueEntry(game, now.Add(keepFinished)), nil)
			_, err = t.save(g)
			return err
		}
	}
	if err == nil && h.over() && t.onFirstPage(game, h.players[0]) {
		t.addEntry(game, dueEntry(game, now.Add(recheckKept)), nil)
		return nil
	}
	t.deleteGame(game)
	return nil
}

// onFirstPage reports whether the player's game stands in the top ten of an all-time table.
func (t *txn) onFirstPage(game uint64, p match.Player) bool {
	for k := range t.scan(entriesBucket, idKey(p).add(dayKey(match.Forever)...)) {
		table, held := parseEntryKey(k)
		if !table.has(struckTrait) && t.winOf(table, held).game == game && (ranking{t, table}).routeTo(held).before < topPlaces {
			return true
		}
	}
	return false
}
