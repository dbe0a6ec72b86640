package storage

import (
	"bytes"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

func (w *world) turnoutOf(guild uint64, at time.Time) Turnout {
	w.t.Helper()
	turnout, err := w.Turnout(guild, match.DayOf(at))
	must(w.t, err)
	return turnout
}

func TestATurnoutCountsEachPlayerOnceAWeekAndNamesNobody(t *testing.T) {
	w := newWorld(t)
	w.win(alice, w.start(alice, mini), time.Second)
	w.lose(bob, w.start(bob, mini))
	w.resign(carol, w.start(carol, mini))
	w.guild = otherServer
	w.win(alice, w.start(alice, mini), time.Second)
	w.guild = server
	w.restart()
	w.win(alice, w.start(alice, mini), time.Second)
	same(t, "here and there", []Turnout{w.turnoutOf(server, noon), w.turnoutOf(otherServer, noon)}, []Turnout{{2, 3}, {1, 1}})
	for _, pair := range w.contents()[bucketNames[turnoutsBucket]] {
		same(t, "a count names Alice", bytes.Contains(pair, idKey(alice.Player)), false)
	}

	w.wait(7 * day)
	w.win(alice, w.start(alice, mini), time.Second)
	must(t, failure(w.Forget(bob.Player, w.now)))
	w.sweep()
	same(t, "last week and this", []Turnout{w.turnoutOf(server, noon), w.turnoutOf(server, w.now)}, []Turnout{{2, 3}, {1, 1}})
	w.wait(7 * day)
	w.sweep()
	same(t, "the week before last", w.turnoutOf(server, noon), Turnout{})

	lastWeek := w.now.Add(-7 * day)
	w.flipBit(turnoutsBucket, turnoutKey(server, match.DayOf(lastWeek)))
	refused(t, "a check of a damaged count", failure(w.Check()), ErrDamaged)
	same(t, "a damaged count", w.turnoutOf(server, lastWeek), Turnout{})
}
