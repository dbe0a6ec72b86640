package storage

import (
	"cmp"
	"slices"

	"github.com/minesweeper/minesweeper/engine/match"
)

// Finished gives up to limit of the player's finished games, newest first, after skipping
// offset. It counts those whose mode is wanted, and gives their total too.
func (s *Store) Finished(p match.Player, wanted func(match.Mode) bool, offset, limit int) (games []*Game, total int, err error) {
	games, err = read(s, func(t *txn) (games []*Game, err error) {
		found := t.newestFirst(idKey(p).add(roleOther), wanted)
		total = len(found)
		for _, h := range found[min(offset, total):min(offset+limit, total)] {
			if g, err := t.game(h.id); err == nil {
				games = append(games, g)
			}
		}
		return games, nil
	})
	return games, total, err
}

// Lost gives up to limit of the player's games whose mode is wanted and that a
// mine has ended, newest first. One whose loss was undone is among them, however it went on.
func (s *Store) Lost(p match.Player, wanted func(match.Mode) bool, limit int) ([]*Game, error) {
	return read(s, func(t *txn) (games []*Game, err error) {
		for _, h := range t.newestFirst(idKey(p), wanted) {
			if len(games) == limit {
				break
			}
			if h.state != match.Lost && !t.hasUndo(h.id) {
				continue
			}
			if g, err := t.game(h.id); err == nil {
				games = append(games, g)
			}
		}
		return games, nil
	})
}

// newestFirst lists the readable games among some seats whose mode is wanted.
func (t *txn) newestFirst(seats key, wanted func(match.Mode) bool) (found []headed) {
	for k := range t.scan(seatsBucket, seats) {
		if h, err := t.heading(k.lastID()); err == nil && wanted(h.mode) {
			found = append(found, headed{k.lastID(), h})
		}
	}
	slices.SortFunc(found, func(a, b headed) int { return cmp.Or(b.touched.Compare(a.touched), cmp.Compare(b.id, a.id)) })
	return found
}

// hasUndo reads a game without replaying it.
func (t *txn) hasUndo(id uint64) bool {
	var r match.Record
	err := t.load(gamesBucket, idKey(id), func(c *codec) { gameFields(c, &heading{}, &Game{}, &r) })
	return err == nil && len(r.Undone) > 0
}

// OnATable reports whether the player's game stands on a global table, or on one of the server's.
func (s *Store) OnATable(game uint64, p match.Player, guild uint64) (bool, error) {
	return read(s, func(t *txn) (bool, error) {
		for k := range t.scan(entriesBucket, idKey(p)) {
			table, held := parseEntryKey(k)
			if (table.guild() == 0 || table.guild() == guild) && !table.has(struckTrait) && t.winOf(table, held).game == game {
				return true, nil
			}
		}
		return false, nil
	})
}
