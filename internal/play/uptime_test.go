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

func TestDowntimeIsTakenOffARacersTime(t *testing.T) {
	f := newFixture(t)
	race, err := f.OpenRace(f.by(alice), engine.Intermediate, match.NoGuess, time.Hour)
	must(t, errors.Join(err, f.StartRace(t.Context(), f.by(alice), race.ID)))
	before := f.win(carol, f.ok(f.PlayRace(f.by(carol), race.ID)).ID)
	daily, attempt := f.ok(f.Daily(t.Context(), f.by(alice), false)).ID, f.ok(f.PlayRace(f.by(alice), race.ID)).ID
	safe, _ := f.covered(attempt)
	f.ok(f.act(alice, attempt, engine.Open, safe[0]))
	for range 2 {
		f.stopFor(10 * time.Minute)
		must(t, f.resume(f.time()))
		f.pass(time.Second)
	}
	back := f.ok(f.ShowInPlace(f.by(alice), attempt))
	same(t, "the running clock", f.time().Sub(back.Began), 4*time.Second)
	// The pace would be too fast to rank, had the board not been in sight all along.
	won := f.ok(f.act(alice, attempt, engine.Open, safe...))
	same(t, "her time", won.Ending.Score.Time, 5*time.Second)
	f.pass(time.Second)
	after := f.win(bob, f.ok(f.PlayRace(f.by(bob), race.ID)).ID)

	race, err = f.Race(race.ID)
	must(t, err)
	var times []time.Duration
	for _, place := range race.Places {
		times = append(times, place.Time)
	}
	same(t, "the times", times, []time.Duration{5 * time.Second, before.Elapsed, after.Elapsed})
	same(t, "her rank", race.Places[0].Rank, 1)
	frames, err := f.Timeline(f.by(alice), attempt)
	must(t, err)
	times = nil
	for frame := range frames {
		times = append(times, frame.Elapsed)
	}
	same(t, "her timeline", times[:3], []time.Duration{0, time.Second, 5 * time.Second})
	review, err := f.Review(t.Context(), f.by(alice), attempt)
	must(t, err)
	same(t, "her longest wait", review.Moments[review.LongestWait].Wait, 4*time.Second)
	same(t, "a daily keeps the downtime", f.win(alice, daily).Elapsed > 20*time.Minute, true)
}

func TestACrashGivesARacerNoTimeInWhichTheyMoved(t *testing.T) {
	f := newFixture(t)
	race := f.race()
	attempt := f.ok(f.PlayRace(f.by(alice), race)).ID
	f.pass(19 * time.Second)
	_, mines := f.covered(attempt)
	f.ok(f.act(alice, attempt, engine.Flag, mines[0]))
	f.Close()
	f.pass(time.Hour)
	f.uptime.up.Store(false) // the uptime was last noted before the race
	must(t, f.resume(f.time()))
	same(t, "her time", f.win(alice, attempt).Elapsed, 81*time.Second)
}
