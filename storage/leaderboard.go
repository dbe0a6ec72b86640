package storage

import (
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

// Entry is a line of a leaderboard.
type Entry struct {
	// Rank counts from 1. It is zero for a player who is not in the table. Where a contest Crowns, equal values share it.
	Rank   int
	Player match.Player
	// Name is empty on a global table if the player hides it.
	Name string
	// Value is in the unit of the table's Contest.
	Value int64
	// At is when it was earned. In a season, that is the latest daily that counts.
	At time.Time
	// ThreeBV is that of the win's board, or zero if it is not known.
	ThreeBV int
	// Game is the win, or zero if that is no longer stored or the contest has no Replays.
	Game uint64
}

// Page is a stretch of a leaderboard, with its full length and the asker's entry.
type Page struct {
	Entries []Entry
	Total   int
	Own     Entry
	// Archived marks a past period, of which only the top ten are left.
	Archived bool
	// Struck says that the asker is struck from this server's tables, or the global ones.
	Struck bool
}

// Leaderboard gives up to limit entries, after skipping offset. Of equal values the earlier leads.
func (s *Store) Leaderboard(table Table, asker match.Player, offset, limit int) (Page, error) {
	id, err := table.id()
	if err != nil {
		return Page{}, err
	}
	offset = max(offset, 0)
	return read(s, func(t *txn) (Page, error) {
		id := t.locate(id)
		r := ranking{t, id}
		entry := func(before int, p place) Entry {
			if id.rules().Crowns {
				before = r.routeTo(p[:idSize]).before
			}
			profile := t.profile(p.player())
			if profile.HideName && table.Guild == 0 {
				profile.Name = ""
			}
			won := t.winOf(id, p)
			if !id.rules().Replays || !t.has(gamesBucket, idKey(won.game)) {
				won.game = 0
			}
			return Entry{
				Rank: before + 1, Player: p.player(), Name: profile.Name, Value: id.value(p),
				At: p.time(), ThreeBV: won.threeBV, Game: won.game,
			}
		}
		page := Page{Total: r.total(), Archived: id.has(archivedTrait), Struck: t.isStruck(table.Guild, asker)}
		for i, p := range r.page(offset, limit) {
			page.Entries = append(page.Entries, entry(offset+i, p))
		}
		if own := t.placeOf(id, asker); own != nil {
			page.Own = entry(r.routeTo(own).before, own)
		}
		return page, nil
	})
}

// Value gives what a player holds on a table, even while they are struck from it. The error may be ErrNotFound.
func (s *Store) Value(table Table, p match.Player) (int64, error) {
	id, err := table.id()
	if err != nil {
		return 0, err
	}
	return read(s, func(t *txn) (int64, error) {
		if value, held := t.valueOn(id, p); held {
			return value, nil
		}
		return 0, ErrNotFound
	})
}

func (t *txn) valueOn(table tableID, p match.Player) (value int64, held bool) {
	table = t.tableFor(p, table)
	if held := t.placeOf(table, p); held != nil {
		return table.value(held), true
	}
	return 0, false
}
