package storage

import (
	"bytes"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

// A seat's role is part of its key, so that a player's few running games lie
// apart from their many others.
const (
	roleStarter = 's' // of a running game that counts towards MaxRunning
	roleDaily   = 'd' // of a running daily
	rolePlaying = 'p' // in any other game that is not over
	roleOther   = 'o'
)

// indexEntry is a key that leads to a record. Each of a game's has a link back from the game,
// so that even a game whose record is damaged can be deleted without a trace.
type indexEntry struct {
	bucket bucket
	key    key
}

func (e indexEntry) link(game uint64) key { return idKey(game).add(byte(e.bucket)).add(e.key...) }

func parseLink(link key) (game uint64, e indexEntry) {
	return number(link[:idSize]), indexEntry{bucket(link[idSize]), link[idSize+1:]}
}

func (t *txn) addEntry(game uint64, e indexEntry, value []byte) {
	t.put(e.bucket, e.key, value)
	t.put(linksBucket, e.link(game), nil)
}

func (t *txn) removeEntry(game uint64, e indexEntry) {
	t.delete(e.bucket, e.key)
	t.delete(linksBucket, e.link(game))
}

// putKeys and deleteKeys are for the indexes of races and servers, which have no links.
func (t *txn) putKeys(entries []indexEntry) {
	for _, e := range entries {
		t.put(e.bucket, e.key, nil)
	}
}

func (t *txn) deleteKeys(entries []indexEntry) {
	for _, e := range entries {
		t.delete(e.bucket, e.key)
	}
}

// replaceKeys writes only the entries that differ, since a cup has a thousand.
func (t *txn) replaceKeys(old, wanted []indexEntry) {
	stale := make(map[slot]bool, len(old))
	for _, e := range old {
		stale[e.slot()] = true
	}
	for _, e := range wanted {
		if !stale[e.slot()] {
			t.put(e.bucket, e.key, nil)
		}
		delete(stale, e.slot())
	}
	t.deleteKeys(slices.DeleteFunc(old, func(e indexEntry) bool { return !stale[e.slot()] }))
}

func (e indexEntry) slot() slot { return slot{e.bucket, string(e.key)} }

// isPerson reports whether a seat is neither anonymous nor the program's.
func (h heading) isPerson(seat int) bool { return h.players[seat] != 0 && (seat != 1 || !h.againstBot) }

// entries lists the game's keys among the seats and the co-op games.
func (h heading) entries(game uint64) (entries []indexEntry) {
	for seat, p := range h.players {
		if h.isPerson(seat) {
			entries = append(entries, seatEntry(p, h.role(seat), game))
		}
	}
	if h.state == match.Running && h.admits(stranger) {
		entries = append(entries, indexEntry{coopsBucket, idKey(h.channel).id(^game)})
	}
	return entries
}

func (h heading) role(seat int) byte {
	switch rules := h.mode.Rules(); {
	case h.over():
		return roleOther
	case rules.Daily():
		return roleDaily
	case rules.Limited && seat == 0:
		return roleStarter
	}
	return rolePlaying
}

func seatEntry(p match.Player, role byte, game uint64) indexEntry {
	return indexEntry{seatsBucket, idKey(p).add(role).id(game)}
}

// upgradeSeats gives a format 1 game's seats the role rolePlaying, which that
// format lacked. It may be run twice.
func (t *txn) upgradeSeats(game uint64, h heading) {
	for seat, p := range h.players {
		if h.isPerson(seat) && h.role(seat) == rolePlaying {
			t.removeEntry(game, seatEntry(p, roleOther, game))
			t.addEntry(game, seatEntry(p, rolePlaying, game), nil)
		}
	}
}

func (h heading) over() bool { return h.state != match.Running && h.state != match.Invited }

func dueEntry(game uint64, at time.Time) indexEntry {
	return indexEntry{dueBucket, key{}.time(at).id(game)}
}

// reindex writes only the entries that differ, which for most moves is none.
// A game's due entry stays put as it is played: Expire moves it on when it comes up.
func (t *txn) reindex(game uint64, before, after heading) {
	if before.state == after.state && before.channel == after.channel && slices.Equal(before.players, after.players) {
		return
	}
	if before.revision == 0 {
		t.addEntry(game, dueEntry(game, after.touched.Add(min(idleLimit, keepFinished))), nil)
	}
	old, wanted := before.entries(game), after.entries(game)
	for _, e := range old {
		if !slices.ContainsFunc(wanted, e.equal) {
			t.removeEntry(game, e)
		}
	}
	for _, e := range wanted {
		if !slices.ContainsFunc(old, e.equal) {
			t.addEntry(game, e, nil)
		}
	}
}

func (e indexEntry) equal(other indexEntry) bool {
	return e.bucket == other.bucket && bytes.Equal(e.key, other.key)
}

func (t *txn) deleteGame(game uint64) {
	for _, link := range t.keys(linksBucket, idKey(game)) {
		t.removeEntry(parseLink(link))
	}
	for _, k := range t.keys(boardsBucket, idKey(game)) {
		t.delete(boardsBucket, k)
	}
	t.delete(gamesBucket, idKey(game))
}

type headed struct {
	id uint64
	heading
}

// running lists the player's readable games in a running role, longest idle first.
func (t *txn) running(p match.Player, role byte) (games []headed) {
	for k := range t.scan(seatsBucket, idKey(p).add(role)) {
		if h, err := t.heading(k.lastID()); err == nil {
			games = append(games, headed{k.lastID(), h})
		}
	}
	slices.SortStableFunc(games, func(a, b headed) int { return a.touched.Compare(b.touched) })
	return games
}
