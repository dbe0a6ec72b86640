package storage

import (
	"bytes"
	"encoding/binary"
	"errors"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/testing/diskfault"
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
	w.win(inDM, w.daily(inDM), time.Minute)
	w.win(inDM, w.start(inDM, mini), time.Minute)
	w.wait(35 * day)
	w.sweep() // which keeps her in the top tens of a day, a week, a month and a season
	w.enterDaily(w.daily(inDM), otherServer)
	w.wait(day)
	w.everyKindOfGame()
	w.prefer(alice, everyPreference)
	must(t, w.Attend(asking(alice, 1), w.start(bob, miniCoop).ID))
	must(t, failure(w.ReplaceBoard(w.start(inDM, mini).ID, inDM.Channel, 5)))
	w.lose(inDM, w.start(inDM, miniCoop))
	w.botDuel(inDM)
	w.flipBit(gamesBucket, idKey(w.start(inDM, mini).ID))

	must(t, failure(w.Forget(alice.Player, w.now)))
	same(t, "traces", w.traces(inDM), map[string]int{"attempts": 1})
	attempts, err := w.DailyAttempts(match.Daily, alice.Player, match.DayOf(w.now))
	same(t, "today's daily is erased", err == nil && attempts.Erased, true)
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

	changed, err := w.Forget(alice.Player, w.wait(time.Second))
	must(t, err)
	same(t, "changed", changed, Anonymised{Games: []uint64{running.ID, invited.ID, coop.ID, finished.ID}})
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
	same(t, "ratings: 984 beat 1016", w.entries(Table{Contest: match.Duels, Guild: server}), []row{{1, bob.Player, "Bob", 1001}})
	w.win(bob, w.load(coop.ID), time.Second)
	w.wantRecord(alice, match.Coop, 0, 0)

	must(t, failure(w.Forget(bob.Player, w.now)))
	refused(t, "a game that both have left", failure(w.Game(finished.ID)), ErrNotFound)
}

// fillLostGames gives one player a long history.
func (w *world) fillLostGames(by Actor, games int) {
	record := w.lose(by, w.start(by, mini)).Match.Record()
	w.fill(games-1, func(t *txn, _ int) {
		m, err := match.Restore(record)
		must(w.t, failure(t.save(w.wrap(by, m, err))))
	})
}

func TestSweepFinishesAForgetThatWasCutShort(t *testing.T) {
	w, inDM := newWorld(t), alice
	inDM.Channel = 0x0d0d0d0d0d0d0d0d
	const games = 3 * forgetStep
	w.fillLostGames(inDM, games-2)
	w.win(inDM, w.start(inDM, mini), time.Minute)
	duel := w.duel(alice, bob)

	commits, crash := 0, errors.New("the power went")
	restore := diskfault.Set(w.path, func() error {
		if commits++; commits > 1 {
			return crash
		}
		return nil
	})
	changed, err := w.Forget(alice.Player, w.now)
	restore()
	refused(t, "forget", err, crash)
	same(t, "changed by the first step", changed, Anonymised{Games: []uint64{duel.ID}})
	w.restart()
	w.wantProfile(alice, Profile{})
	same(t, "games left after one step, with the duel", w.check().Games, games-forgetStep+1)
	w.sweep()
	same(t, "traces", w.traces(inDM), map[string]int{})
}
