package storage

import (
	"fmt"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

func TestDiscardingDamagedRecordsLeavesASoundFile(t *testing.T) {
	w := newWorld(t)
	w.win(alice, w.start(alice, mini), time.Second)
	w.win(bob, w.start(bob, mini), 2*time.Second)
	var entry key
	w.tamper(func(t *txn) {
		entry = t.first(entriesBucket, idKey(alice.Player))
		t.changed(t.store(serversBucket, idKey(uint64(7)), (&Server{PrivateSolo: true}).fields))
	})
	sound := w.contents()
	discarded, err := w.DiscardDamaged()
	must(t, err)
	same(t, "discarded from a sound file", len(discarded), 0)
	same(t, "a sound file", w.contents(), sound)

	w.flipBit(profilesBucket, idKey(alice.Player))
	w.flipBit(careersBucket, idKey(alice.Player))
	w.flipBit(serversBucket, idKey(uint64(7)))
	w.flipBit(entriesBucket, entry)
	discarded, err = w.DiscardDamaged()
	must(t, err)
	of := fmt.Sprintf(" of player %d", alice.Player)
	same(t, "discarded", discarded, []string{"profile" + of, "career" + of, "set-up of server 7", "3BV and replay of an entry" + of})
	w.check()
	w.wantRecord(alice, match.Solo, 0, 0)
	w.wantRecord(bob, match.Solo, 1, 1)
	same(t, "table", w.entries(miniTimes(0)), []row{{1, alice.Player, "", 1000}, {2, bob.Player, "Bob", 2000}})
}

func TestWideDamageIsNotDiscarded(t *testing.T) {
	w := newWorld(t)
	w.damaged = true
	w.tamper(func(t *txn) {
		for p := range uint64(mostDiscarded + 1) {
			t.put(careersBucket, idKey(p+1), []byte("garbled"))
		}
	})
	before := w.contents()
	refused(t, "discarding", failure(w.DiscardDamaged()), ErrDamaged)
	same(t, "the file", w.contents(), before)
}
