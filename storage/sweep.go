package storage

import (
	"bytes"
	"time"
)

// sweepStep bounds the games and entries of one Sweep, since moves wait behind it.
const sweepStep = 64

// Sweep takes one small step of upkeep, and reports whether more is due. It
// retires games idle for 30 days, deletes those over for 30 days, and
// deletes the tables and dailies of periods that ended before yesterday.
func (s *Store) Sweep(now time.Time) (more bool, err error) {
	err = s.write(func(t *txn) (err error) {
		for range sweepStep {
			if more, err = t.sweepOne(now); err != nil || !more {
				break
			}
		}
		return err
	})
	return more && err == nil, err
}

func (t *txn) sweepOne(now time.Time) (swept bool, err error) {
	if k := t.first(dueBucket, nil); k != nil && bytes.Compare(k[:idSize], key{}.time(now)) <= 0 {
		return true, t.expire(k, now)
	}
	for _, b := range []bucket{dailiesBucket, attemptsBucket} {
		if k := t.first(b, nil); k != nil && dayExpired(k, now) {
			t.delete(b, k)
			return true, nil
		}
	}
	if k := t.first(ranksBucket, nil); k != nil && dayExpired(k, now) {
		if table, tier, p := parseRankKey(k); tier == 0 {
			t.withdraw(table, p)
		} else {
			t.delete(ranksBucket, k) // only damage leaves a marker with no places
		}
		return true, nil
	}
	return false, nil
}

// expire deals with a game whose due entry has come up.
func (t *txn) expire(due key, now time.Time) error {
	game := due.lastID()
	t.removeEntry(game, indexEntry{dueBucket, due})
	h, err := t.heading(game)
	if err == nil && h.expiry().After(now) {
		t.addEntry(game, dueEntry(game, h.expiry()), nil)
		return nil
	}
	if err == nil && !h.over() {
		if g, err := t.game(game); err == nil {
			g.Match.Retire(now)
			t.addEntry(game, dueEntry(game, g.heading().expiry()), nil)
			_, err = t.save(g)
			return err
		}
	}
	t.deleteGame(game)
	return nil
}
