package play

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// track is a service with one race that has started. Its entrants are players 1, 2 and so on.
type track struct {
	*Service
	t     testing.TB
	race  uint64
	start time.Time
}

// emptyTrack has no race yet. It starts on a Saturday.
func emptyTrack(t testing.TB) *track {
	t.Helper()
	k := &track{t: t, start: time.Date(2026, time.March, 7, 12, 0, 0, 0, time.UTC)}
	store, err := storage.Open(filepath.Join(t.TempDir(), "race.db"), storage.Options{})
	k.must(err)
	t.Cleanup(func() {
		_, damage := store.Check()
		k.must(errors.Join(damage, store.Close()))
	})
	k.Service = New(store, Config{
		Patience: time.Minute, HostTime: func() time.Time { return k.start }, Random: func() *rand.Rand { return rand.New(rand.NewPCG(1, 0)) },
	})
	t.Cleanup(k.Close)
	return k
}

func newTrack(t testing.TB, level engine.Level, entrants match.Player) *track {
	t.Helper()
	return emptyTrack(t).withRace(level, match.NoGuess, entrants)
}

func (k *track) withRace(level engine.Level, board match.Board, entrants match.Player) *track {
	k.t.Helper()
	lobby, err := k.OpenRace(k.by(1, 0), level, board, match.UsualRace)
	k.must(err)
	k.race = lobby.ID
	for p := match.Player(2); p <= entrants; p++ {
		k.must(k.JoinRace(k.by(p, 0), k.race))
	}
	k.must(k.StartRace(k.t.Context(), k.by(1, 0), k.race))
	return k
}

func (k *track) must(err error) {
	if k.t.Helper(); err != nil {
		k.t.Fatal(err)
	}
}

func (k *track) by(p match.Player, after time.Duration) Request {
	at := k.start.Add(after)
	return Request{Player: p, Name: fmt.Sprint("Player ", p), ID: NewID(at), At: at, Guild: 7, Channel: 8}
}

func (k *track) plays(p match.Player) uint64 {
	k.t.Helper()
	turn, err := k.PlayRace(k.by(p, 0), k.race)
	k.must(err)
	return turn.ID
}

// winning opens every safe cell.
func (k *track) winning() (batch Batch) {
	race, err := k.store.Race(k.race)
	k.must(err)
	size := race.Heat.Level.Spec().Size
	for i := range size.Cells() {
		if cell := size.CellAt(i); !slices.Contains(race.Heat.Mines, cell) {
			batch.Moves = append(batch.Moves, engine.Move{Action: engine.Open, Cell: cell})
		}
	}
	return batch
}

func (k *track) standings() Race {
	k.t.Helper()
	race, err := k.Race(k.race)
	k.must(err)
	return race
}

func (k *track) firstPlaces(p match.Player) int {
	career, err := k.Career(p)
	k.must(err)
	return career.Tally(match.Race, "", "").FirstPlaces
}

// awaitEnd runs the timer, as a start of the bot would, until the race is over.
func (k *track) awaitEnd(now time.Duration, meanwhile func()) {
	k.t.Helper()
	ctx, stop := context.WithTimeout(k.t.Context(), 30*time.Second)
	defer stop()
	races := k.NewFeed(func(c Change) bool { return c.Race != 0 })
	k.TrustClock(func() (time.Time, bool) { return k.start.Add(now), true }, func() bool { return true })
	var work sync.WaitGroup
	work.Go(meanwhile)
	races.Each(ctx, func(c Change) {
		if race, _ := k.RaceHeading(c.Race); race.Over {
			stop()
		}
	})
	if work.Wait(); errors.Is(ctx.Err(), context.DeadlineExceeded) {
		k.t.Fatalf("no end was announced: %+v", k.standings())
	}
}

func TestFiftyRaceAtOnceAndEachPlaysOnce(t *testing.T) {
	t.Parallel()
	k := newTrack(t, engine.Mini, match.MaxEntrants)
	moves := k.winning()
	k.awaitEnd(0, func() {
		var racers sync.WaitGroup
		for p := match.Player(1); p <= match.MaxEntrants; p++ {
			racers.Go(func() {
				first, err1 := k.PlayRace(k.by(p, 0), k.race)
				again, err2 := k.PlayRace(k.by(p, time.Second), k.race)
				_, err3 := k.Move(t.Context(), k.by(p, time.Duration(100-p)*time.Second), first.ID, moves)
				if err := errors.Join(err1, err2, err3); err != nil || again.ID != first.ID {
					t.Errorf("player %d had games %d and %d: %v", p, first.ID, again.ID, err)
				}
			})
		}
		racers.Wait()
	})
	for i, place := range k.standings().Places {
		if place.Rank != i+1 || place.Player != match.Player(50-i) || place.Time != time.Duration(50+i)*time.Second {
			t.Errorf("row %d is %+v", i+1, place)
		}
	}
	if first, second := k.firstPlaces(50), k.firstPlaces(49); first != 1 || second != 0 {
		t.Errorf("the first two have %d and %d first places", first, second)
	}
}

func TestMovesAndStandingsDoNotWaitForTheRacesLock(t *testing.T) {
	t.Parallel()
	k := newTrack(t, engine.Mini, 2)
	attempt := k.plays(1)
	defer k.gameLocks.lock(k.race)()
	_, err := k.Move(t.Context(), k.by(1, time.Minute), attempt, k.winning())
	if k.must(err); k.standings().Places[0].Rank != 1 {
		t.Errorf("the standings are %+v", k.standings())
	}
}

func TestARaceWhoseLastMoveCameJustBeforeAStopEndsAtTheNextStart(t *testing.T) {
	t.Parallel()
	k := newTrack(t, engine.Mini, 2)
	winner, quitter := k.plays(1), k.plays(2)
	k.Close()
	_, err := k.Move(t.Context(), k.by(1, time.Minute), winner, k.winning())
	k.must(err)
	_, err = k.Resign(k.by(2, time.Minute), quitter, true)
	k.must(err)
	if _, err := k.RaceReplay(k.by(3, time.Minute), k.race, winner, 2); !errors.Is(err, ErrNotOver) {
		t.Errorf("a replay before the end gave %v", err)
	}
	k.Service = New(k.store, Config{})
	defer k.Close()
	k.awaitEnd(2*time.Minute, func() {})
	_, err = k.RaceReplay(k.by(3, time.Hour), k.race, winner, 2)
	k.must(err)

	solo, err := k.Start(k.by(1, time.Hour), Order{Private: new(true)})
	k.must(err)
	if _, err := k.RaceReplay(k.by(3, time.Hour), 0, solo.ID, 2); !errors.Is(err, ErrInvalid) {
		t.Errorf("the replay of a game in no race gave %v", err)
	}
}

func TestAMoveThatMeetsTheEndOfItsRaceIsCountedOrRefused(t *testing.T) {
	t.Parallel()
	const entrants = 12
	k := newTrack(t, engine.Mini, entrants)
	moves, attempts := k.winning(), map[match.Player]uint64{}
	for p := match.Player(1); p <= entrants; p++ {
		attempts[p] = k.plays(p)
	}
	var outcomes [entrants + 1]error
	k.awaitEnd(time.Hour, func() {
		var racers sync.WaitGroup
		for p, attempt := range attempts {
			racers.Go(func() { _, outcomes[p] = k.Move(t.Context(), k.by(p, 899*time.Second), attempt, moves) })
		}
		racers.Wait()
	})
	for _, place := range k.standings().Places {
		err := outcomes[place.Player]
		counted, refused := err == nil && place.State == match.Won, errors.Is(err, match.ErrNotRunning) && place.State == match.Retired
		if !counted && !refused {
			t.Errorf("a move gave %v, and its player stands at %+v", err, place)
		}
	}
}

// BenchmarkRace compares one reading of the largest standings with one move in the same race.
func BenchmarkRace(b *testing.B) {
	k := newTrack(b, engine.Expert, match.MaxEntrants)
	moves := k.winning()
	moves.Moves = moves.Moves[:len(moves.Moves)*3/4]
	var turn Turn
	for p := match.Player(1); p <= match.MaxEntrants; p++ {
		var err error
		turn, err = k.Move(b.Context(), k.by(p, time.Minute), k.plays(p), moves)
		k.must(err)
	}
	b.Run("standings", func(b *testing.B) {
		for b.Loop() {
			k.standings()
		}
	})
	flag := Batch{Moves: []engine.Move{{Action: engine.ToggleFlag, Cell: turn.View.CellAt(slices.Index(turn.View.Tiles, engine.Covered))}}}
	b.Run("move", func(b *testing.B) {
		for b.Loop() {
			_, err := k.Move(b.Context(), k.by(match.MaxEntrants, time.Minute), turn.ID, flag)
			k.must(err)
		}
	})
}
