package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

func (f *fixture) lose(p match.Player, id uint64) uint64 {
	f.t.Helper()
	_, mines := f.covered(id)
	game, err := f.Game(id)
	must(f.t, err)
	same(f.t, "the state", f.ok(f.act(p, id, engine.Open, mines[len(mines)-1-game.Undos])).State, match.Lost)
	return id
}

func TestWhoMayReviewAndPlayABoardAgain(t *testing.T) {
	f := newFixture(t)
	rights := func(p match.Player, id uint64) string {
		_, noReview := f.Review(t.Context(), f.by(p), id)
		_, noPractice := f.Practise(f.by(p), id)
		return fmt.Sprint(noReview == nil, noPractice == nil)
	}
	running := f.opened(alice, match.Solo, engine.Expert)
	same(t, "a running game", rights(alice, running), "false false")
	same(t, "a public loss", rights(bob, f.lose(alice, running)), "true true")

	must(t, errorOf(f.ChangePreferences(f.by(alice), func(p *storage.Preferences) { p.Private = true })))
	lost := f.lose(alice, f.opened(alice, match.Solo, engine.Expert))
	same(t, "a private loss", rights(alice, lost)+", "+rights(bob, lost), "true true, false false")
	same(t, "a private win on a table", rights(bob, f.win(alice, f.opened(alice, match.Solo, engine.Beginner)).ID), "true true")

	daily := f.win(alice, f.ok(f.Daily(t.Context(), f.by(alice), false)).ID).ID
	same(t, "an open daily", rights(alice, daily)+", "+rights(bob, daily), "true false, false false")
	race, err := f.OpenRace(f.by(alice), engine.Expert, match.NoGuess, time.Hour)
	must(t, errors.Join(err, f.StartRace(t.Context(), f.by(alice), race.ID)))
	attempt := f.lose(alice, f.ok(f.PlayRace(f.by(alice), race.ID)).ID)
	same(t, "an open race", rights(alice, attempt)+", "+rights(bob, attempt), "true false, false false")

	f.pass(48 * time.Hour)
	must(t, f.SettleRace(race.ID, f.time()))
	same(t, "once they have closed", rights(bob, daily)+", "+rights(bob, attempt), "true true, true true")
}

func TestAnOpenDailysReviewTellsNothingOfItsMines(t *testing.T) {
	f := newFixture(t)
	id := f.ok(f.Daily(t.Context(), f.by(alice), false)).ID
	_, unproved := f.provable(id)
	safe, mines := f.covered(id)
	farSafe := safe[slices.IndexFunc(safe, func(c engine.Cell) bool { return slices.Contains(unproved, c) })]
	f.ok(f.act(alice, id, engine.Flag, farSafe))
	review, err := f.Review(t.Context(), f.by(alice), f.lose(alice, id))
	must(t, err)
	same(t, "wrong flags that nothing has shown", review.WrongFlags, 0)
	frames, err := f.Timeline(f.by(alice), id)
	must(t, err)
	for frame := range frames {
		same(t, "mines and wrong flags on the timeline", frame.View.Count(engine.Mine)+frame.View.Count(engine.WrongFlag), 0)
	}

	fatal := review.Moments[len(review.Moments)-1]
	retry := f.ok(f.Retry(t.Context(), f.by(alice), id, fatal.Step))
	_, standIns := f.covered(retry.ID)
	same(t, "Try it is played on the true mines", slices.Equal(standIns, mines), false)
	same(t, "the numbers that it shows", retry.View.Opened(), fatal.Before.Opened())
	proved, _ := f.provable(retry.ID)
	same(t, "one proved cell", f.ok(f.act(alice, retry.ID, engine.Open, proved[0])).State, match.Won)
	same(t, "the rating", f.puzzleRating(alice), match.StartingPuzzleRating)
}

func TestPracticeHasTheSameMinesAndCountsForNothing(t *testing.T) {
	f := newFixture(t)
	id := f.opened(alice, match.Solo, engine.Beginner)
	start, err := f.Game(id)
	must(t, err)
	end := f.win(alice, id)
	practice := f.ok(f.Practise(f.by(bob), id))
	same(t, "the opening", practice.View.Text(""), start.View.Text(""))
	same(t, "the end", f.win(bob, practice.ID).View.Text(""), end.View.Text(""))
	career, err := f.Career(bob)
	must(t, err)
	same(t, "tallies", len(career.Tallies), 0)
}

func TestHistoryIsNewestFirstAndLossesHaveCauses(t *testing.T) {
	f := newFixture(t)
	older := f.opened(alice, match.Solo, engine.Expert)
	newer := f.win(alice, f.opened(alice, match.Coop, engine.Beginner)).ID
	f.solve(alice, f.ok(f.Puzzle(t.Context(), f.by(alice))))
	f.opened(alice, match.Solo, engine.Expert)
	f.lose(alice, older)
	for page, want := range []uint64{older, newer, older} {
		history, err := f.History(alice, page, 1)
		must(t, err)
		same(t, "the page", [2]uint64{history.Games[0].ID, uint64(history.Total)}, [2]uint64{want, 2})
	}
	causes, err := f.Losses(t.Context(), f.by(alice), alice)
	must(t, err)
	same(t, "the causes", causes, map[match.Verdict]int{match.NeedlessGuess: 1})
}

func (f *fixture) losses(p match.Player) map[match.Verdict]int {
	f.t.Helper()
	causes, err := f.Losses(f.t.Context(), f.by(p), p)
	must(f.t, err)
	return causes
}

func TestALossIsAmongTheLossesOnceWhateverFollowsItsUndo(t *testing.T) {
	f := newFixture(t)
	id := f.lose(alice, f.opened(alice, match.Solo, engine.Expert))
	want := map[match.Verdict]int{match.NeedlessGuess: 1}
	f.ok(f.Undo(f.by(alice), id, true))
	same(t, "while the game goes on", f.losses(alice), want)
	f.ok(f.Undo(f.by(alice), f.lose(alice, id), true))
	f.win(alice, id)
	same(t, "after a second undo and a win", f.losses(alice), want)
}

func TestALossIsFoundBehindManyWins(t *testing.T) {
	f := newFixture(t)
	f.lose(alice, f.opened(alice, match.Solo, engine.Expert))
	for range 31 {
		f.win(alice, f.opened(alice, match.Solo, engine.Intermediate))
	}
	same(t, "the causes", f.losses(alice), map[match.Verdict]int{match.NeedlessGuess: 1})
}

func TestALossInPracticeIsNotAmongTheLosses(t *testing.T) {
	f := newFixture(t)
	won := f.win(alice, f.opened(alice, match.Solo, engine.Expert))
	f.lose(alice, f.ok(f.Practise(f.by(alice), won.ID)).ID)
	same(t, "the causes", f.losses(alice), map[match.Verdict]int{})
}

func TestTryItOnASecretBoardShowsOnlyTheNumbersThatThePlayerSaw(t *testing.T) {
	f := newFixture(t)
	race := f.race()
	for name, id := range map[string]uint64{
		"a daily": f.ok(f.Daily(t.Context(), f.by(alice), false)).ID,
		"a race":  f.ok(f.PlayRace(f.by(alice), race)).ID,
	} {
		// A flag keeps one cell of the next opening covered.
		game, err := f.store.Game(id)
		must(t, err)
		layout, err := engine.NewLayout(game.Match.Settings().Spec.Size, game.Match.Record().Mines)
		must(t, err)
		safe, _ := f.covered(id)
		if i := slices.IndexFunc(safe, func(c engine.Cell) bool { return layout.At(c) == 0 }); i >= 0 {
			beside := slices.Collect(layout.Spec().Neighbours(safe[i]))
			f.ok(f.act(alice, id, engine.Flag, beside...))
			f.ok(f.act(alice, id, engine.Open, safe[i]))
		}
		review, err := f.Review(t.Context(), f.by(alice), f.lose(alice, id))
		must(t, err)
		fatal := review.Moments[len(review.Moments)-1]
		want := numbersOf(fatal.Before)
		retry := f.ok(f.Retry(t.Context(), f.by(alice), id, fatal.Step))
		same(t, name+" at the start", numbersOf(retry.View), want)
		proved, _ := f.provable(retry.ID)
		solved := f.ok(f.act(alice, retry.ID, engine.Open, proved[0]))
		same(t, name+" is solved", solved.State, match.Won)
		same(t, name+" at the end", numbersOf(solved.View), want)
		same(t, name+" marks the answer", solved.KnownSafe, proved[:1])
	}
}

func TestTryItOnAnOpenBoardShowsTheTrueNumber(t *testing.T) {
	f := newFixture(t)
	id := f.opened(alice, match.Solo, engine.Expert)
	retry := f.ok(f.Retry(t.Context(), f.by(alice), f.lose(alice, id), 1))
	proved, _ := f.provable(retry.ID)
	solved := f.ok(f.act(alice, retry.ID, engine.Open, proved[0]))
	f.ok(f.Undo(f.by(alice), id, true))
	same(t, "the number", solved.View.At(proved[0]), f.win(alice, id).View.At(proved[0]))
}

func numbersOf(view engine.View) string { return strings.ReplaceAll(view.Text(""), "F", ".") }

func TestOnePlayersReviewsLeaveRoomForAnothers(t *testing.T) {
	f := newFixture(t)
	f.studies = make(chan struct{}, 2)
	lost := f.lose(bob, f.opened(bob, match.Solo, engine.Expert))
	const presses = 31
	finish := make(chan struct{})
	var pressing sync.WaitGroup
	defer pressing.Wait()
	defer close(finish)
	for range presses {
		pressing.Go(func() { _ = f.study(t.Context(), alice, func(context.Context) { <-finish }) })
	}
	f.until("every press is waiting", func() bool {
		f.studyLocks.mu.Lock()
		defer f.studyLocks.mu.Unlock()
		return len(f.studies) > 0 && f.studyLocks.held[uint64(alice)].wanted == presses
	})
	same(t, "places that her presses take", len(f.studies), 1)
	same(t, "his losses", f.losses(bob), map[match.Verdict]int{match.NeedlessGuess: 1})
	must(t, errorOf(f.Review(t.Context(), f.by(bob), lost)))
}
