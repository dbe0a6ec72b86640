package match_test

import (
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

func TestCoopCreditsThoseWhoMoved(t *testing.T) {
	const onlooker match.Player = 4
	s := mini(t, match.Coop).turns(bob, "flag a4 e5 c5").turns(carol, "a1").turns(onlooker, "a1")
	s.turns(carol, "unflag e5 c5; flag d1").turns(bob, "sweep; a5 c5 d5")
	same(t, "state", s.State(), match.Won)
	same(t, "credits", s.Credits(), []match.Credit{{Player: carol, Cells: 17, Flags: 1}, {Player: bob, Cells: 4, Flags: 1}})
	same(t, "outcomes", s.outcomes(), outcomes{bob: {match.Victory}, carol: {match.Victory}})
}

func TestAidsInCoopEndNobodysSoloStreak(t *testing.T) {
	s := mini(t, match.Coop).turns(alice, "a1")
	must(t, s.Assist(bob, s.next(), match.Hint))
	same(t, "aid", s.Aid(), match.Hint)
	same(t, "outcomes", s.outcomes(), outcomes{})
}

func TestOnlyItsStarterResignsCoopUntilForgotten(t *testing.T) {
	s := mini(t, match.Coop).turns(alice, "a1").turns(bob, "e1")
	refused(t, "a helper", s.Resign(bob, s.next()), match.ErrNotStarter)
	s.Forget(alice, s.next())
	same(t, "state", s.State(), match.Running)
	refused(t, "the anonymous seat", s.try(0, s.next(), "a5"), match.ErrNotYours)
	must(t, s.Resign(bob, s.next()))
	same(t, "credits", s.Credits(), []match.Credit{{Cells: 17}, {Player: bob, Cells: 1}})
	same(t, "outcomes", s.outcomes(), outcomes{bob: {match.Defeat}})
}

func coopWithLives(t *testing.T) *sitting {
	t.Helper()
	s := settings(match.Coop, engine.Mini)
	s.SpareLives = match.Coop.Rules().SpareLives
	return sit(t, s, miniBoard)
}

func TestAMineCostsALifeStopsItsBatchAndSitsItsPlayerOut(t *testing.T) {
	s := coopWithLives(t).turns(alice, "a1").turns(bob, "d1 e1")
	mine, lost := s.LifeLost()
	same(t, "the mine", []any{mine.String(), lost, s.Lives()}, []any{"D1", true, 2})
	same(t, "the rest of the batch", s.View().At(cell(t, "e1")), engine.Covered)
	hit := s.Touched()
	refused(t, "within the minute", s.try(bob, hit.Add(59*time.Second), "e1"), match.ErrSittingOut)
	s.turns(alice, "chord d2")
	same(t, "a chord beside the found mine", s.View().At(cell(t, "e1")), 1)
	must(t, s.try(bob, hit.Add(time.Minute), "a4"))

	restored, err := match.Restore(s.Record())
	must(t, err)
	same(t, "restored", []any{restored.Lives(), restored.View()}, []any{1, s.View()})
	same(t, "state after the third", s.turns(alice, "b5").State(), match.Lost)
	must(t, s.Undo(alice, s.next()))
	same(t, "lives after an undo", s.Lives(), 1)
}

func TestALonePlayerDoesNotSitOut(t *testing.T) {
	s := coopWithLives(t).turns(alice, "a1; d1; "+miniRest)
	same(t, "state", s.State(), match.Won)
}

func TestCoopCountsForAPlayerWhoJoinsAfterAnUndo(t *testing.T) {
	s := mini(t, match.Coop).turns(bob, "a1; d1")
	must(t, s.Undo(bob, s.next()))
	s.turns(carol, "e1").turns(alice, "a5").turns(bob, "c5 d5")
	same(t, "outcomes", s.outcomes(), outcomes{bob: {match.Defeat}, carol: {match.Victory}, alice: {match.Victory}})
}
