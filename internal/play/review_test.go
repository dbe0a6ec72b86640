package play

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

func (f *fixture) lose(p match.Player, id uint64) uint64 {
	f.t.Helper()
	_, mines := f.covered(id)
	same(f.t, "the state", f.ok(f.act(p, id, engine.Open, mines[len(mines)-1])).State, match.Lost)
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
	causes, err := f.Losses(t.Context(), alice)
	must(t, err)
	same(t, "the causes", causes, map[match.Verdict]int{match.NeedlessGuess: 1})
}
