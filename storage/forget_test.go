package storage

import (
	"bytes"
	"encoding/binary"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// traces counts, by bucket, the keys and values that hold the actor's ID, name or channel.
func (w *world) traces(of Actor) map[string]int {
	marks := [][]byte{[]byte(of.Name)}
	for _, id := range []uint64{uint64(of.Player), of.Channel} {
		marks = append(marks, idKey(id), binary.AppendUvarint(nil, id))
	}
	found := map[string]int{}
	for name, pairs := range w.contents() {
		for _, pair := range pairs {
			for _, mark := range marks {
				if bytes.Contains(pair, mark) {
					found[name]++
				}
			}
		}
	}
	return found
}

func TestForgetLeavesOnlyTodaysAttempt(t *testing.T) {
	w, inDM := newWorld(t), alice
	inDM.Channel = 0x0d0d0d0d0d0d0d0d
	w.win(inDM, w.daily(inDM), day)
	w.everyKindOfGame()
	w.prefer(alice, everyPreference)
	must(t, w.SetCurrent(alice, w.start(bob, miniCoop).ID))
	must(t, failure(w.ReplaceBoard(w.start(inDM, mini).ID, inDM.Channel, 5)))
	w.start(inDM, miniCoop)
	w.botDuel(inDM)
	w.flipBit(gamesBucket, idKey(w.start(inDM, mini).ID))

	must(t, w.Forget(alice.Player, w.now))
	same(t, "traces", w.traces(inDM), map[string]int{"attempts": 1})
	refused(t, "looking up today's daily", failure(w.DailyAttempt(alice.Player, match.DayOf(w.now))), ErrDailyTaken)
	refused(t, "starting it again", failure(w.Save(alice, w.unsavedDaily(alice))), ErrDailyTaken)

	w.wait(2 * day)
	w.sweep()
	same(t, "traces two days on", w.traces(inDM), map[string]int{})
	w.daily(alice)
}

func TestForgetKeepsSharedGamesForTheOthers(t *testing.T) {
	w := newWorld(t)
	coop := w.start(alice, miniCoop)
	w.move(bob, coop, engine.Flag, coop.Match.Record().Mines[0])
	w.save(bob, coop)
	finished, running, invited := w.resign(bob, w.duel(alice, bob)), w.duel(alice, bob), w.challenge(carol, alice.Player, false)
	solo := w.start(alice, mini)

	must(t, w.Forget(alice.Player, w.wait(time.Second)))
	for _, c := range []struct {
		game  *Game
		state match.State
		seats []match.Player
	}{
		{coop, match.Running, []match.Player{0, bob.Player}},
		{finished, match.Resigned, []match.Player{0, bob.Player}},
		{running, match.Resigned, []match.Player{0, bob.Player}},
		{invited, match.Cancelled, []match.Player{carol.Player, 0}},
	} {
		m := w.load(c.game.ID).Match
		same(t, "state", m.State(), c.state)
		same(t, "seats", m.Players(), c.seats)
		refused(t, "a save that would seat her again", failure(w.Save(bob, c.game)), ErrConflict)
	}
	refused(t, "a save that would bring her game back", failure(w.Save(alice, solo)), ErrConflict)
	w.wantRecord(bob, match.Duel, 2, 1)
	same(t, "ratings: 984 beat 1016", w.entries(Table{Contest: Duels, Guild: server}), []row{{1, bob.Player, "Bob", 1001}})
	w.win(bob, w.load(coop.ID), time.Second)
	w.wantRecord(alice, match.Coop, 0, 0)

	must(t, w.Forget(bob.Player, w.now))
	refused(t, "a game that both have left", failure(w.Game(finished.ID)), ErrNotFound)
}
