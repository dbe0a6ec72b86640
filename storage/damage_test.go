package storage

import (
	"strings"
	"testing"
)

func TestOneDamagedRecordCostsOneGame(t *testing.T) {
	w := newWorld(t)
	solo, coop := w.start(alice, mini), w.start(alice, miniCoop)
	for _, lost := range []*Game{w.start(alice, mini), w.start(alice, miniCoop), w.daily(alice)} {
		w.flipBit(gamesBucket, idKey(lost.ID))
		refused(t, "loading it", failure(w.Game(lost.ID)), ErrDamaged)
		refused(t, "saving over it", failure(w.Save(alice, lost)), ErrDamaged)
	}
	w.restart()
	report, err := w.Check()
	refused(t, "check", err, ErrDamaged)
	same(t, "faults", report.Faults, 3)

	same(t, "newest co-op", w.found(w.NewestCoop(lobby)), coop.ID)
	w.win(alice, solo, day)
	same(t, "the next day's attempt", w.attempt(alice), 0)
	for range MaxRunning - 1 {
		w.start(alice, mini)
	}
	w.wait(30 * day)
	w.sweep() // which deletes the damaged games, as the closing Check shows
}

func TestARecordCannotPassForAnother(t *testing.T) {
	w := newWorld(t)
	w.damaged = true
	first, second := w.start(alice, mini), w.start(bob, mini)
	w.tamper(func(t *txn) { t.put(gamesBucket, idKey(second.ID), t.get(gamesBucket, idKey(first.ID))) })
	refused(t, "a record under another key", failure(w.Game(second.ID)), ErrDamaged)
}

func TestCheckFindsAFaultInEachBucket(t *testing.T) {
	drop := func(t *txn, b bucket) { t.delete(b, t.first(b, nil)) }
	garble := func(t *txn, b bucket) { t.put(b, t.first(b, nil), []byte{0, 0, 0, 0, 0, 0, 0, 3}) }
	stray := func(t *txn, b bucket) { t.put(b, idKey(uint64(999)).id(999), nil) }
	miscount := func(t *txn, b bucket) {
		table, _, _ := parseRankKey(t.first(b, nil))
		ranking{t, table}.setCount(1, nil, 7)
	}
	w := newWorld(t)
	w.everyKindOfGame()
	same(t, "report", strings.SplitN(w.check().String(), "; ", 2)[1],
		"games: 13 (8 running), profiles: 3, careers: 2, dailies: 1, tables: 13 (14 entries), faults: 0")
	for b, damages := range map[bucket][]func(*txn, bucket){
		gamesBucket: {drop, garble}, profilesBucket: {garble}, careersBucket: {garble}, dailiesBucket: {garble},
		attemptsBucket: {garble, stray}, seatsBucket: {drop, stray}, coopsBucket: {drop, stray}, dueBucket: {drop, stray},
		currentBucket: {drop, garble}, boardsBucket: {stray}, linksBucket: {drop, stray},
		ranksBucket: {drop, miscount}, entriesBucket: {drop, stray},
	} {
		for i, damage := range damages {
			copied := worldAt(t, w.backedUp())
			copied.damaged = true
			copied.tamper(func(t *txn) { damage(t, b) })
			if failure(copied.Check()) == nil {
				t.Errorf("Check missed fault %d in the %s", i, bucketNames[b])
			}
		}
	}
}
