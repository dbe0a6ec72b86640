package storage

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

// Tall places are one in thousands, so this test seeks them out.
func TestRankingAgainstASortedSlice(t *testing.T) {
	table, err := miniTimes(0).id()
	must(t, err)
	var pool []place
	var found [topTier + 1]int
	for random, player := seeded(1), match.Player(1); found[topTier] < 5; player++ {
		p := table.place(random.Int64N(50), noon.Add(time.Duration(random.IntN(9))*time.Second), player)
		if height := p.height(); found[height] < 20-5*height {
			found[height]++
			pool = append(pool, p)
		}
	}
	w := newWorld(t)
	var sorted []place
	for step, random := 0, seeded(2); step < 1500 && !t.Failed(); step++ {
		p := pick(random, pool...)
		if step/150%2 == 1 && len(sorted) > 0 {
			p = pick(random, sorted...) // drain the table now and then
		}
		w.tamper(func(tx *txn) {
			at, held := slices.BinarySearchFunc(sorted, p, func(a, b place) int { return bytes.Compare(a, b) })
			if held {
				sorted = slices.Delete(sorted, at, at+1)
				tx.withdraw(table, p)
			} else {
				sorted = slices.Insert(sorted, at, p)
				same(t, fmt.Sprint("rank at step ", step), tx.setPlace(table, nil, p, win{}), at+1)
			}
			r, offset := ranking{tx, table}, random.IntN(len(sorted)+2)
			same(t, fmt.Sprint("total at step ", step), r.total(), len(sorted))
			want := append([]place(nil), sorted[min(offset, len(sorted)):min(offset+3, len(sorted))]...)
			same(t, fmt.Sprint("page at step ", step), r.page(offset, 3), want)
		})
	}
}
