package storage

import (
	"cmp"
	"slices"

	"github.com/minesweeper/minesweeper/engine/match"
)

// Finished gives up to limit of the player's finished games, newest first, after skipping
// offset. It counts those whose mode and state are wanted, and gives their total too.
func (s *Store) Finished(p match.Player, wanted func(match.Mode, match.State) bool, offset, limit int) (games []*Game, total int, err error) {
	games, err = read(s, func(t *txn) (games []*Game, err error) {
		var found []headed
		for k := range t.scan(seatsBucket, idKey(p).add(roleOther)) {
			if h, err := t.heading(k.lastID()); err == nil && wanted(h.mode, h.state) {
				found = append(found, headed{k.lastID(), h})
			}
		}
		slices.SortFunc(found, func(a, b headed) int { return cmp.Or(b.touched.Compare(a.touched), cmp.Compare(b.id, a.id)) })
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
