package storage

import (
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

// forgetStep bounds the games and entries that one transaction of Forget erases.
const forgetStep = 128

// Anonymised lists the shared games and races in which a forgotten player had a seat.
type Anonymised struct{ Games, Races []uint64 }

// Forget erases a player's games, results, table entries, name and preferences.
// Games and races shared with other people keep an anonymous seat: a running
// duel is forfeited, and a challenge cancelled. A strike remains, and so does
// the fact of an attempt at the day's daily, until Expire removes that day, or
// in a race that can still be joined, until it ends.
//
// A long history is erased in several transactions, between which other writes
// go on. If a crash or an error comes after the first, Expire finishes the work.
//
// It lists the shared games and races that it changed, even after an error.
// Races and running games come first. An Expire that runs meanwhile takes on
// some of the rest, which are then not listed.
func (s *Store) Forget(p match.Player, at time.Time) (all Anonymised, err error) {
	for first, more := true, true; more; first = false {
		var step Anonymised
		err := s.write(func(t *txn) (err error) {
			if first {
				t.put(forgettingBucket, idKey(p), key{}.time(at))
				t.forgetIdentity(p, at)
			}
			step = Anonymised{}
			more, err = repeat(forgetStep, func() (bool, error) { return t.forgetOne(p, &step) })
			return err
		})
		if err != nil {
			return all, err
		}
		all = Anonymised{append(all.Games, step.Games...), append(all.Races, step.Races...)}
	}
	return all, nil
}

// forgetOne erases the next thing of a player who is being forgotten. Entries
// follow games, since a forfeited duel needs the player's rating.
func (t *txn) forgetOne(p match.Player, changed *Anonymised) (more bool, err error) {
	asked := t.get(forgettingBucket, idKey(p))
	if asked == nil {
		return false, nil
	}
	at := time.UnixMilli(int64(number(asked))).UTC()
	if k := t.first(entrantsBucket, idKey(p)); k != nil {
		t.delete(entrantsBucket, k)
		return true, t.leaveRace(k.lastID(), p, changed)
	}
	if k := t.first(holdersBucket, idKey(p)); k != nil {
		t.delete(holdersBucket, k)
		return true, t.recallRole(k.lastID())
	}
	for _, seats := range []key{idKey(p).add(rolePlaying), idKey(p).add(roleStarter), idKey(p)} {
		if k := t.first(seatsBucket, seats); k != nil {
			t.delete(seatsBucket, k)
			return true, t.leaveGame(k.lastID(), p, at, changed)
		}
	}
	if k := t.first(currentBucket, idKey(p)); k != nil {
		t.removeEntry(key(t.get(currentBucket, k)).lastID(), indexEntry{currentBucket, k})
		return true, nil
	}
	if k := t.first(entriesBucket, idKey(p)); k != nil {
		table, held := parseEntryKey(k)
		if shown := table.with(struckTrait, false); t.bonusesAreSettled(shown) {
			t.withdraw(table, held)
		} else {
			t.movingBonuses(shown, func() { t.withdraw(table, held) })
		}
		return true, nil
	}
	t.forgetIdentity(p, at) // again, for whatever the player did meanwhile
	t.delete(forgettingBucket, idKey(p))
	return false, nil
}

// enforceErasures follows the mending of keys, which a Forget may have missed while they were damaged.
// Whoever has neither a profile nor a career has been forgotten.
func (t *txn) enforceErasures(mended []change, at time.Time) error {
	for _, ch := range mended {
		if ch.deleted || !slices.Contains([]bucket{entriesBucket, seatsBucket, entrantsBucket, holdersBucket}, ch.bucket) {
			continue
		}
		player := key(ch.key[:idSize])
		if t.has(profilesBucket, player) || t.has(careersBucket, player) {
			continue
		}
		t.put(forgettingBucket, player, key{}.time(at))
		step := func() (bool, error) { return t.forgetOne(match.Player(number(player)), new(Anonymised)) }
		if _, err := repeat(forgetStep, step); err != nil {
			return err
		}
	}
	return nil
}

func (t *txn) forgetIdentity(p match.Player, at time.Time) {
	for _, on := range shelves {
		t.forgetAttempts(on, p, match.DayOf(at))
	}
	for _, b := range []bucket{careersBucket, profilesBucket} {
		t.loadLasting(b, idKey(p), func(*codec) {}) // a record under a damaged key would be missed, and come back
		t.delete(b, idKey(p))
	}
}

// leaveGame takes the player out of a game, or deletes one that is unreadable or that nobody else has a place in.
func (t *txn) leaveGame(game uint64, p match.Player, at time.Time, changed *Anonymised) error {
	if h, err := t.heading(game); err == nil && (h.seatsOtherThan(p) || h.admits(stranger) && !h.over()) {
		if g, err := t.game(game); err == nil {
			g.Match.Forget(p, at)
			changed.Games = append(changed.Games, game)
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

func (t *txn) forgetAttempts(on shelf, p match.Player, today match.Day) {
	for day := match.Day(0); ; day++ {
		next, _ := t.bucket(on.attempts).Cursor().Seek(dayKey(day))
		if next == nil {
			return
		}
		day = match.Day(number(next[:daySize]))
		for _, k := range t.keys(on.guilds, attemptKey(day, p)) {
			t.delete(on.guilds, k)
		}
		switch k := attemptKey(day, p); {
		case !t.has(on.attempts, k):
		case day < today:
			t.delete(on.attempts, k)
		default:
			t.put(on.attempts, k, idKey(uint64(0)))
		}
	}
}
