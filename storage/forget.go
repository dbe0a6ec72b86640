package storage

import (
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

// Forget erases a player's games, results, table entries, name and preferences.
// Games shared with other people keep an anonymous seat: a running duel is
// forfeited, and a challenge cancelled. Only the fact of an attempt at the day's
// daily remains, until Sweep removes that day.
func (s *Store) Forget(p match.Player, at time.Time) error {
	return s.write(func(t *txn) error {
		for _, seat := range t.keys(seatsBucket, idKey(p)) {
			if err := t.vacate(seat.lastID(), p, at); err != nil {
				return err
			}
		}
		for _, k := range t.keys(currentBucket, idKey(p)) {
			t.removeEntry(number(t.get(currentBucket, k)), indexEntry{currentBucket, k})
		}
		for _, k := range t.keys(entriesBucket, idKey(p)) {
			t.withdraw(parseEntryKey(k))
		}
		t.forgetAttempts(p, match.DayOf(at))
		t.delete(careersBucket, idKey(p))
		t.delete(profilesBucket, idKey(p))
		return nil
	})
}

// vacate takes the player out of a game, or deletes one that is theirs alone or unreadable.
func (t *txn) vacate(game uint64, p match.Player, at time.Time) error {
	if h, err := t.heading(game); err == nil && h.seatsOtherThan(p) {
		if g, err := t.game(game); err == nil {
			g.Match.Forget(p, at)
			_, err = t.save(g)
			return err
		}
	}
	t.deleteGame(game)
	return nil
}

func (h heading) seatsOtherThan(p match.Player) bool {
	for seat, other := range h.players {
		if other != p && h.isPerson(seat) {
			return true
		}
	}
	return false
}

func (t *txn) forgetAttempts(p match.Player, today match.Day) {
	for day := match.Day(0); ; day++ {
		next, _ := t.bucket(attemptsBucket).Cursor().Seek(dayKey(day))
		if next == nil {
			return
		}
		day = match.Day(number(next[:daySize]))
		switch k := dayKey(day).id(uint64(p)); {
		case !t.has(attemptsBucket, k):
		case day < today:
			t.delete(attemptsBucket, k)
		default:
			t.put(attemptsBucket, k, idKey(uint64(0)))
		}
	}
}
