package storage

import (
	"bytes"

	"github.com/minesweeper/minesweeper/engine/match"
)

// An entry is stored twice: under its table in the ranks bucket, and under its
// player in the entries bucket. The functions here keep the two in step.

const entryKeySize = idSize + tableIDSize + placeSize

func entryKey(table tableID, p place) key { return idKey(p.player()).add(table...).add(p...) }

func parseEntryKey(k key) (tableID, place) {
	return tableID(k[idSize:][:tableIDSize]), place(k[idSize+tableIDSize:])
}

// win is the game that earned an entry.
type win struct {
	game    uint64
	threeBV int
}

func (w *win) fields(c *codec) {
	c.ids(&w.game)
	c.ints(&w.threeBV)
}

// winOf gives the zero win for an entry that has none, or a damaged one.
func (t *txn) winOf(table tableID, p place) (won win) {
	if t.load(entriesBucket, entryKey(table, p), won.fields) != nil {
		return win{}
	}
	return won
}

func (t *txn) putEntry(k key, won win) {
	var record []byte
	if won != (win{}) {
		record, _ = encode(k, won.fields) // numbers always encode
	}
	t.put(entriesBucket, k, record)
}

// locate gives the table's archive once it has one, and until then the table.
func (t *txn) locate(table tableID) tableID {
	if table.lastDay() != match.Forever && t.first(ranksBucket, key(table.archive())) != nil {
		return table.archive()
	}
	return table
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
func (t *txn) improve(table tableID, offered place, won win) (rank int) {
	held := t.placeOf(table, offered.player())
	if held != nil && bytes.Compare(held[:idSize], offered[:idSize]) <= 0 {
		return 0
	}
	return t.setPlace(table, held, offered, won)
}

// setPlace replaces a player's place, which is nil if they had none.
func (t *txn) setPlace(table tableID, from, to place, won win) (rank int) {
	if from != nil {
		t.withdraw(table, from)
	}
	t.putEntry(entryKey(table, to), won)
	return ranking{t, table}.insert(to) + 1
}

func (t *txn) withdraw(table tableID, held place) {
	t.delete(entriesBucket, entryKey(table, held))
	ranking{t, table}.remove(held)
}

// transfer takes an entry to a twin of its table. An archive that is full loses its last.
func (t *txn) transfer(held place, from, to tableID) {
	won := t.winOf(from, held)
	t.withdraw(from, held)
	if t.improve(to, held, won); to.has(archivedTrait) {
		t.dropBelowTop(to)
	}
}

// dropBelowTop withdraws a table's last entry, unless that is in the top ten, or shares a season's title.
func (t *txn) dropBelowTop(table tableID) (dropped bool) {
	r := ranking{t, table}
	last := r.page(max(r.total()-1, topPlaces), 1)
	if len(last) == 0 || table.rules().Crowns && r.routeTo(last[0][:idSize]).before == 0 {
		return false
	}
	t.withdraw(table, last[0])
	return true
}
