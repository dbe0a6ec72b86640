package storage

import (
	"slices"

	"github.com/minesweeper/minesweeper/engine/match"
)

// Strike takes a player off one server's tables, or off the global ones if guild
// is zero, until Lift. Their later wins stay off too, and Forget does not end it.
func (s *Store) Strike(guild uint64, p match.Player) error {
	return s.write(func(t *txn) error {
		if t.isStruck(guild, p) {
			return nil
		}
		seasons, others := t.entriesIn(guild, p)
		// Points go last, once they have lost the bonuses that pass to others.
		entries := slices.Concat(others, seasons)
		t.putStrike(strikeKey(guild, p), t.lastFinalSeason(entries))
		t.setStruck(entries, true)
		return t.reviseCup(guild)
	})
}

// Lift ends a strike. The player's entries return, with those earned meanwhile, and so do
// the bonuses that had passed to others. The error is ErrNotFound if there was no such strike.
func (s *Store) Lift(guild uint64, p match.Player) error {
	return s.write(func(t *txn) error {
		if !t.isStruck(guild, p) {
			return ErrNotFound
		}
		// Points go last, so that they compete for a past top ten with their bonuses back.
		seasons, others := t.entriesIn(guild, p)
		t.setStruck(slices.Concat(others, seasons), false)
		t.delete(strikesBucket, strikeKey(guild, p))
		return t.reviseCup(guild)
	})
}

// Struck lists the players who are struck from a server's tables, or the global ones, by ID.
func (s *Store) Struck(guild uint64) ([]match.Player, error) {
	return read(s, func(t *txn) ([]match.Player, error) { return t.struck(guild), nil })
}

func (t *txn) struck(guild uint64) (players []match.Player) {
	for k := range t.scan(strikesBucket, idKey(guild)) {
		players = append(players, match.Player(k.lastID()))
	}
	return players
}

// enforceStrikes follows the mending of strikes, whose players may have earned entries while those were not seen.
func (t *txn) enforceStrikes(mended []change) {
	for _, ch := range mended {
		if k := key(ch.key); ch.bucket == strikesBucket && !ch.deleted {
			seasons, others := t.entriesIn(number(k[:idSize]), match.Player(k.lastID()))
			t.setStruck(slices.Concat(others, seasons), true)
		}
	}
}

func strikeKey(guild uint64, p match.Player) key { return idKey(guild).id(uint64(p)) }

// putStrike stores a strike, which moves no bonus of the seasons that ended by the day final.
func (t *txn) putStrike(k key, final match.Day) {
	var value key
	if final > 0 {
		value = dayKey(final)
	}
	t.put(strikesBucket, k, value)
}

func (t *txn) finalBeforeStrike(guild uint64, p match.Player) match.Day {
	return match.Day(number(t.get(strikesBucket, strikeKey(guild, p))))
}

// lastFinalSeason gives the last day of the latest final season in which one of the entries lies, or zero.
func (t *txn) lastFinalSeason(entries []key) (last match.Day) {
	for _, k := range entries {
		if table, _ := parseEntryKey(k); t.isFinal(table) {
			last = max(last, table.lastDay().SeasonEnd())
		}
	}
	return last
}

func (t *txn) isStruck(guild uint64, p match.Player) bool {
	return t.has(strikesBucket, strikeKey(guild, p))
}

// tableFor gives the table that holds the player's entries: its struck twin during a strike.
func (t *txn) tableFor(p match.Player, table tableID) tableID {
	return table.with(struckTrait, t.isStruck(table.guild(), p))
}

// shownRank hides a rank among the struck, which means nothing to a player.
func (id tableID) shownRank(rank int) int {
	if id.has(struckTrait) {
		return 0
	}
	return rank
}

// entriesIn lists the keys of the player's entries in one server, or the global ones.
func (t *txn) entriesIn(guild uint64, p match.Player) (seasons, others []key) {
	for k := range t.scan(entriesBucket, idKey(p)) {
		switch table, _ := parseEntryKey(k); {
		case table.guild() != guild:
		case table.rules().Keeps == match.Sum:
			seasons = append(seasons, k.add())
		default:
			others = append(others, k.add())
		}
	}
	return seasons, others
}

func (t *txn) setStruck(entries []key, struck bool) {
	for _, k := range entries {
		from, listed := parseEntryKey(k)
		if from.has(struckTrait) == struck {
			continue
		}
		to := t.locate(from.with(struckTrait, struck))
		shown := to
		if struck {
			shown = from
		}
		// A season's place has moved since it was listed, if it lost or regained a bonus.
		held := t.placeOf(from, listed.player())
		t.movingBonuses(shown, func() { t.transfer(held, from, to) })
	}
}
