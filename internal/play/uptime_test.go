package play

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// duel gives a running duel, with the player on turn and the one who waits.
func (f *fixture) duel() (id uint64, onTurn, waiting match.Player) {
	f.t.Helper()
	id = f.ok(f.Challenge(f.by(alice), engine.Beginner, Opponent{Player: bob})).ID
	game := f.ok(f.Accept(f.by(bob), id))
	return id, game.Seats[game.Standing.Turn].Player, game.Seats[1-game.Standing.Turn].Player
}

// race starts a race of the default length between Alice and Bob.
func (f *fixture) race() uint64 {
	f.t.Helper()
	race, err := f.OpenRace(f.by(alice), engine.Beginner, match.NoGuess, match.UsualRace)
	must(f.t, errors.Join(err, f.JoinRace(f.by(bob), race.ID), f.StartRace(f.t.Context(), f.by(alice), race.ID)))
	return race.ID
}

func TestDowntimeIsAddedBackToADuelsTurn(t *testing.T) {
	f := newFixture(t)
	id, _, waiting := f.duel()
	f.pass(4 * time.Minute)
	f.stopFor(time.Hour)
	refused(t, "a claim as the bot comes back", errorOf(f.Claim(f.by(waiting), id)), match.ErrTooSoon)
	f.pass(5*time.Minute + 50*time.Second)
	refused(t, "a claim after almost ten minutes of uptime", errorOf(f.Claim(f.by(waiting), id)), match.ErrTooSoon)
	f.pass(10 * time.Second)
	same(t, "after ten", f.ok(f.Claim(f.by(waiting), id)).State, match.Retired)
}

func TestALostConnectionIsDowntimeToo(t *testing.T) {
	f := newFixture(t)
	id, _, waiting := f.duel()
	var reachable atomic.Bool
	f.TrustClock(func() (time.Time, bool) { return f.time(), true }, reachable.Load)
	ctx, stop := context.WithCancel(t.Context())
	var keeping sync.WaitGroup
	defer keeping.Wait()
	defer stop()
	keeping.Go(func() { f.keepUptime(ctx) })
	f.until("the loss is noticed", func() bool { return !f.uptime.up.Load() })
	f.pass(time.Hour)
	reachable.Store(true)
	refused(t, "a claim as the connection comes back", errorOf(f.Claim(f.by(waiting), id)), match.ErrTooSoon)
}

func TestDowntimeIsAddedBackToARaceAndToAnIdleGame(t *testing.T) {
	f := newFixture(t)
	solo, id := f.played(carol, match.Solo, engine.Beginner), f.race()
	attempt := f.ok(f.PlayRace(f.by(alice), id))
	const downtime = 40 * 24 * time.Hour
	f.stopFor(downtime)
	must(t, errors.Join(f.SettleRace(id, f.time()), f.expire(t.Context(), f.time())))
	race, err := f.Race(id)
	must(t, err)
	same(t, "the race's deadline", race.Deadline, attempt.Deadline.Add(downtime))
	same(t, "the attempt", f.win(alice, attempt.ID).State, match.Won)
	same(t, "the solo game", f.state(solo), match.Running)
}
