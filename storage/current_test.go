package storage

import (
	"errors"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

func (w *world) wantCurrent(why string, of Actor, want uint64) {
	w.t.Helper()
	same(w.t, why, w.found(w.Current(of.Player, of.Channel)), want)
}

func asking(a Actor, request uint64) Actor {
	a.Request = request
	return a
}

func elsewhere(a Actor) Actor {
	a.Channel = otherChannel
	return a
}

func TestEachPlayerHasOneCurrentGameInAChannel(t *testing.T) {
	w := newWorld(t)
	first, second, away := w.start(alice, mini), w.start(alice, mini), w.start(elsewhere(alice), mini)
	w.wantCurrent("starting sets it", alice, second.ID)
	w.wantCurrent("in another channel", elsewhere(alice), away.ID)
	w.wantCurrent("for another player", bob, 0)
	w.lose(alice, first)
	w.wantCurrent("a game that ends does not give way to an older one", alice, first.ID)
	must(t, w.Attend(asking(alice, 2), away.ID))
	must(t, errors.Join(w.Attend(asking(alice, 1), second.ID), w.Attend(asking(alice, 3), 999), w.Attend(asking(alice, 4), w.start(bob, mini).ID)))
	w.wantCurrent("Attend sets it, but not for an earlier request, an unknown game or another's", alice, away.ID)
}

func TestADuelBecomesCurrentOnlyByOnesOwnAct(t *testing.T) {
	w := newWorld(t)
	duel := w.challenge(alice, bob.Player, false)
	w.wantCurrent("a challenge", alice, duel.ID)
	solo := w.start(alice, mini)
	w.accept(bob, duel)
	w.wantCurrent("the challenger", alice, solo.ID)
	w.wantCurrent("the opponent", bob, duel.ID)

	mover, waiter := alice, bob
	if duel.Match.Standing().Turn == 1 {
		mover, waiter = bob, alice
	}
	meanwhile := w.start(waiter, mini)
	w.move(mover, duel, engine.Open, engine.Cell{})
	w.save(mover, duel)
	w.wantCurrent("after the other's move", waiter, meanwhile.ID)

	w.botDuel(carol)
	w.wantCurrent("the bot", Actor{Player: botPlayer, Channel: lobby}, 0)
}

func TestNewestCoopIsTheChannelsNewestRunningOne(t *testing.T) {
	w := newWorld(t)
	older, newer := w.start(alice, miniCoop), w.start(bob, miniCoop)
	w.start(elsewhere(alice), miniCoop)
	w.start(alice, mini)
	w.save(carol, older)
	same(t, "both running", w.found(w.NewestCoop(lobby)), newer.ID)
	w.lose(carol, newer)
	same(t, "one lost", w.found(w.NewestCoop(lobby)), older.ID)
	w.win(carol, older, 0)
	same(t, "both over", w.found(w.NewestCoop(lobby)), 0)
	must(t, newer.Match.Undo(bob.Player, w.now))
	w.save(bob, newer)
	same(t, "after an undo", w.found(w.NewestCoop(lobby)), newer.ID)
}

func TestReplaceBoardNeverOutdatesTheNewerMessage(t *testing.T) {
	w := newWorld(t)
	id := w.start(alice, mini).ID
	for _, c := range []struct{ game, channel, message, want uint64 }{
		{id, lobby, 10, 0}, {id, lobby, 30, 10}, {id, lobby, 20, 20}, {id, lobby, 30, 0},
		{id, otherChannel, 40, 0}, {id, lobby, 50, 30}, {999, lobby, 60, 0},
	} {
		older, err := w.ReplaceBoard(c.game, c.channel, c.message)
		must(t, err)
		same(t, "outdated", older, c.want)
	}
}
