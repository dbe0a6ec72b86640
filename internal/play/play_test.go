package play

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/testing/diskfault"
	"github.com/minesweeper/minesweeper/storage"
)

func TestARequestCountsOnce(t *testing.T) {
	f := newFixture(t)
	start := f.by(alice)
	id := f.ok(f.Start(start, Order{})).ID
	refused(t, "the start again", errorOf(f.Start(start, Order{})), ErrRepeated)
	toggle, batch := f.by(alice), batchOf(engine.ToggleFlag, engine.Cell{})
	f.ok(f.Move(t.Context(), toggle, id, batch))
	refused(t, "the move again", errorOf(f.Move(t.Context(), toggle, id, batch)), ErrRepeated)
	same(t, "flags", f.ok(f.ShowInPlace(f.by(alice), id)).View.Flags(), 1)
}

func TestNumberedMovesArePlayedOnceEach(t *testing.T) {
	f := newFixture(t)
	id := f.opened(alice, match.Solo, engine.Expert)
	_, mines := f.covered(id)
	send := func(first uint64, cells ...engine.Cell) Turn {
		batch := batchOf(engine.ToggleFlag, cells...)
		batch.Stream, batch.First = 9, first
		return f.ok(f.Move(t.Context(), f.by(alice), id, batch))
	}
	send(1, mines[:2]...)
	turn := send(2, mines[1:3]...)
	same(t, "flags after an overlap", turn.View.Flags(), 3)
	again := send(1, mines[:3]...)
	same(t, "flags after a repeat", again.View.Flags(), 3)
	same(t, "revision", again.Revision, turn.Revision)
	same(t, "played", again.StreamPlayed, 3)
}

func TestMovesAtOnceAllCount(t *testing.T) {
	f := newFixture(t)
	id := f.opened(alice, match.Coop, engine.Expert)
	_, mines := f.covered(id)
	var movers sync.WaitGroup
	for i, mine := range mines[:20] {
		movers.Go(func() {
			if _, err := f.act(match.Player(i+1), id, engine.Flag, mine); err != nil {
				t.Error(err)
			}
		})
	}
	movers.Wait()
	same(t, "flags", f.ok(f.ShowInPlace(f.by(alice), id)).View.Flags(), 20)
}

func TestAFailedSaveChangesNothingAndTellsNobody(t *testing.T) {
	f := newFixture(t)
	id := f.opened(alice, match.Solo, engine.Expert)
	_, mines := f.covered(id)
	changes, stop := f.Watch(id)
	defer stop()
	repair := diskfault.Full(f.path)
	refused(t, "the move", errorOf(f.act(alice, id, engine.Open, mines[0])), ErrNotSaved)
	repair()
	same(t, "state", f.ok(f.ShowInPlace(f.by(alice), id)).State, match.Running)
	same(t, "changes", len(changes), 0)
}

func TestAWatcherWhoNeverReadsHoldsUpNoMove(t *testing.T) {
	f := newFixture(t)
	id := f.opened(alice, match.Solo, engine.Expert)
	changes, stop := f.Watch(id)
	defer stop()
	feed := f.NewFeed(func(Change) bool { return true })
	_, mines := f.covered(id)
	for _, mine := range mines[:30] {
		f.ok(f.act(alice, id, engine.Flag, mine))
	}
	same(t, "flags that the watcher sees", (<-changes).View.Flags(), 30)
	ctx, cancel := context.WithCancel(t.Context())
	feed.Each(ctx, func(c Change) {
		same(t, "flags that the feed sees", c.Game.View.Flags(), 30)
		cancel()
	})
	must(t, f.Forget(f.by(alice)))
	same(t, "an erased game", (<-changes).ID, 0)
}

func TestOnlyItsPlayersSeeOrPlayAGame(t *testing.T) {
	f := newFixture(t)
	id := f.opened(alice, match.Solo, engine.Expert)
	for what, err := range map[string]error{
		"look": errorOf(f.ShowInPlace(f.by(bob), id)), "show": errorOf(f.ShowAnew(f.by(bob), id)), "hint": errorOf(f.Hint(f.by(bob), id, true)),
		"move": errorOf(f.act(bob, id, engine.Flag, engine.Cell{})), "resign": errorOf(f.Resign(f.by(bob), id, true)),
	} {
		refused(t, what, err, match.ErrNotYours)
	}
	refused(t, "an early replay", errorOf(f.Replay(f.by(bob), id, 2)), ErrNotOver)
	daily := f.win(alice, f.ok(f.Daily(t.Context(), f.by(alice), false)).ID)
	refused(t, "a daily's replay", errorOf(f.Replay(f.by(bob), daily.ID, 2)), match.ErrNotYours)
}

func TestAnAidAsksBeforeItCostsARecord(t *testing.T) {
	f := newFixture(t)
	solo, coop := f.opened(alice, match.Solo, engine.Expert), f.opened(alice, match.Coop, engine.Expert)
	refused(t, "solo", errorOf(f.Hint(f.by(alice), solo, false)), ErrConfirm)
	same(t, "aid once refused", f.ok(f.ShowInPlace(f.by(alice), solo)).Aid, "")
	hinted := f.ok(f.Hint(f.by(alice), solo, true))
	same(t, "known mines", hinted.KnownMines, hinted.Hint.Mines)
	f.ok(f.Odds(f.by(alice), solo, false))
	f.ok(f.Hint(f.by(bob), coop, false))
}

func TestAWinGrantsOneHarder(t *testing.T) {
	f := newFixture(t)
	won := f.win(alice, f.opened(alice, match.Solo, engine.Beginner))
	same(t, "the next board", f.ok(f.Harder(f.by(alice), won.ID)).Settings.Spec.String(), "9x10/19")
	refused(t, "a second", errorOf(f.Harder(f.by(alice), won.ID)), ErrHarderUsed)
}

func TestTheBotRepliesWithinTheMove(t *testing.T) {
	f := newFixture(t)
	turn := f.ok(f.Challenge(f.by(alice), engine.Beginner, Opponent{carol, true}))
	for !turn.Over() {
		same(t, "the seat to move", turn.Standing.Turn, 0)
		safe, mines := f.covered(turn.ID)
		turn = f.ok(f.act(alice, turn.ID, engine.Open, slices.Concat(safe, mines)[0]))
	}
	same(t, "winner", turn.Standing.Winner, 1)
}

func TestAHeldClockHidesTheBoardAndStartsAtTheNextLook(t *testing.T) {
	f := newFixture(t)
	first := f.by(alice)
	id := f.ok(f.Daily(t.Context(), first, false)).ID
	must(t, f.NotShown(first, id))
	held, err := f.Game(id)
	must(t, err)
	same(t, "cells shown while the clock is held", held.View.Opened(), 0)

	f.pass(time.Hour)
	second := f.by(alice)
	same(t, "began", f.ok(f.Daily(t.Context(), second, false)).Began, second.At)
	f.ok(f.ShowInPlace(f.by(alice), id))
	must(t, f.NotShown(second, id))
	same(t, "began, once it has been seen elsewhere", f.ok(f.ShowInPlace(f.by(alice), id)).Began, second.At)
}

func TestTapAndChatTimesRankApart(t *testing.T) {
	f := newFixture(t)
	id := f.opened(alice, match.Solo, engine.Beginner)
	_, mines := f.covered(id)
	tap := f.by(alice)
	tap.Input = match.Tap
	f.ok(f.Move(t.Context(), tap, id, batchOf(engine.Flag, mines[0])))
	f.win(alice, id)
	f.win(bob, f.opened(bob, match.Solo, engine.Beginner))
	for input, want := range map[match.Input]match.Player{match.Tap: alice, match.Chat: bob} {
		page, err := f.store.Leaderboard(storage.Table{Contest: match.Times, Level: engine.Beginner, Board: match.NoGuess, Input: input}, 0, 0, 10)
		if must(t, err); page.Total != 1 || page.Entries[0].Player != want {
			t.Errorf("the %q table is %+v", input, page)
		}
	}
}

func TestWhichGameATypedMoveMeans(t *testing.T) {
	f := newFixture(t)
	meant := func(p match.Player) (id uint64, choices int) {
		game, err := f.Meant(f.by(p))
		if which, ok := errors.AsType[*WhichGame](err); ok {
			return 0, len(which.Choices)
		}
		must(t, err)
		return game.ID, 0
	}
	want := func(what string, p match.Player, id uint64, choices int) {
		t.Helper()
		if gotID, gotChoices := meant(p); gotID != id || gotChoices != choices {
			t.Errorf("%s: game %d or %d choices, want %d or %d", what, gotID, gotChoices, id, choices)
		}
	}
	refused(t, "no game", errorOf(f.Meant(f.by(alice))), ErrNoGame)
	solo := f.opened(alice, match.Solo, engine.Expert)
	want("her own", alice, solo, 0)
	coop := f.opened(bob, match.Coop, engine.Expert)
	want("a newcomer", carol, coop, 0)
	want("a co-op game posted since", alice, 0, 2)
	f.ok(f.ShowAnew(f.by(alice), solo))
	want("once she has chosen", alice, solo, 0)
	f.ok(f.Resign(f.by(alice), solo, false))
	want("once hers has ended", alice, 0, 1)
}

func TestALevelIsDealtWhileCustomSearchesFillTheDealer(t *testing.T) {
	f := newFixture(t)
	for range cap(f.dealer.custom) {
		f.dealer.custom <- struct{}{}
	}
	same(t, "kind", f.ok(f.ShowInPlace(f.by(alice), f.opened(alice, match.Solo, engine.Expert))).Kind, match.NoGuess)
}

func TestATapSeesWhatTheStoreDidSinceTheLast(t *testing.T) {
	f := newFixture(t)
	tap := func(p match.Player, id uint64) error {
		_, mines := f.covered(id)
		r := f.by(p)
		r.Input = match.Tap
		return errorOf(f.Move(t.Context(), r, id, batchOf(engine.Flag, mines[0])))
	}
	resigned, erased := f.opened(alice, match.Solo, engine.Expert), f.opened(bob, match.Solo, engine.Expert)
	must(t, errors.Join(tap(alice, resigned), tap(alice, resigned), tap(bob, erased)))
	f.ok(f.Restart(f.by(alice), resigned, true))
	_, err := f.Move(t.Context(), f.by(alice), resigned, batchOf(engine.Flag, engine.Cell{Column: 29}))
	refused(t, "a resigned game", err, match.ErrNotRunning)
	must(t, f.Forget(f.by(bob)))
	refused(t, "an erased game", errorOf(f.ShowInPlace(f.by(bob), erased)), ErrGone)
}
