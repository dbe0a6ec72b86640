package storage

import (
	"bytes"
	"errors"

	"github.com/minesweeper/minesweeper/engine/match"
)

// Entry is a line of a leaderboard.
type Entry struct {
	// Rank counts from 1. It is zero for a player who is not in the table.
	Rank   int
	Player match.Player
	// Name is empty on a global table if the player hides it.
	Name string
	// Value is in the unit of the table's Contest.
	Value int64
}

// Page is a stretch of a leaderboard, with its full length and the asker's entry.
type Page struct {
	Entries []Entry
	Total   int
	Own     Entry
}

// Leaderboard gives up to limit entries, after skipping offset. Of equal values the earlier leads.
func (s *Store) Leaderboard(table Table, asker match.Player, offset, limit int) (Page, error) {
	id, err := table.id()
	if err != nil {
		return Page{}, err
	}
	offset = max(offset, 0)
	return read(s, func(t *txn) (Page, error) {
		entry := func(before int, p place) Entry {
			profile := t.profile(p.player())
			if profile.HideName && table.Guild == 0 {
				profile.Name = ""
			}
			return Entry{Rank: before + 1, Player: p.player(), Name: profile.Name, Value: id.value(p)}
		}
		r := ranking{t, id}
		page := Page{Total: r.total()}
		for i, p := range r.page(offset, limit) {
			page.Entries = append(page.Entries, entry(offset+i, p))
		}
		if own := t.placeOf(id, asker); own != nil {
			page.Own = entry(r.pathTo(own).before, own)
		}
		return page, nil
	})
}

// Strike removes all of a player's entries from one server's tables.
func (s *Store) Strike(guild uint64, p match.Player) error {
	if guild == 0 {
		return errors.New("entries are struck from a server's tables, not the global ones")
	}
	return s.write(func(t *txn) error {
		for _, k := range t.keys(entriesBucket, idKey(p)) {
			if table, held := parseEntryKey(k); table.guild() == guild {
				t.withdraw(table, held)
			}
		}
		return nil
	})
}

func entryKey(table tableID, p place) key { return idKey(p.player()).add(table...).add(p...) }

func parseEntryKey(k key) (tableID, place) {
	return tableID(k[idSize:][:tableIDSize]), place(k[idSize+tableIDSize:])
}

// placeOf gives nil for a player who is not in the table.
func (t *txn) placeOf(table tableID, p match.Player) place {
	k := t.first(entriesBucket, idKey(p).add(table...))
	if k == nil {
		return nil
	}
	_, held := parseEntryKey(k)
	return held
}

// improve gives a player the place if it beats the one they hold. It returns the new rank, or zero.
func (t *txn) improve(table tableID, offered place) (rank int) {
	held := t.placeOf(table, offered.player())
	if held != nil && bytes.Compare(held[:idSize], offered[:idSize]) <= 0 {
		return 0
	}
	return t.move(table, held, offered)
}

// move replaces a player's place, which is nil if they had none.
func (t *txn) move(table tableID, from, to place) (rank int) {
	if from != nil {
		t.withdraw(table, from)
	}
	t.put(entriesBucket, entryKey(table, to), nil)
	return ranking{t, table}.insert(to) + 1
}

func (t *txn) withdraw(table tableID, held place) {
	t.delete(entriesBucket, entryKey(table, held))
	ranking{t, table}.remove(held)
}
