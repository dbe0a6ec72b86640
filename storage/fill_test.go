package storage

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/minesweeper/minesweeper/engine/match"
)

// actorOf plays the game with the same number.
func actorOf(n uint64) Actor {
	return Actor{Player: match.Player(n), Name: fmt.Sprint("Player ", n), Locale: "en-US", Channel: n}
}

// fill applies change to 1 through count, in large transactions.
func (w *world) fill(count int, change func(t *txn, n int)) {
	const chunk = 2000
	for from := 1; from <= count; from += chunk {
		w.tamper(func(t *txn) {
			for n := from; n <= min(count, from+chunk-1); n++ {
				change(t, n)
			}
		})
	}
}

// fillRanking ranks so many players. It fills each bucket in the order of its keys, which is many times quicker than play.
func (w *world) fillRanking(of Table, ranked int) {
	table, err := of.id()
	must(w.t, err)
	places, random := make([]place, ranked), seeded(1)
	w.fill(ranked, func(t *txn, n int) {
		places[n-1] = table.place(1000+random.Int64N(600_000), noon, match.Player(n))
		t.put(entriesBucket, entryKey(table, places[n-1]), nil)
		must(w.t, failure(t.changeProfile(actorOf(uint64(n)), nil)))
	})
	slices.SortFunc(places, func(a, b place) int { return bytes.Compare(a, b) })
	w.fill(ranked, func(t *txn, n int) { ranking{t, table}.insert(places[n-1]) })
}
