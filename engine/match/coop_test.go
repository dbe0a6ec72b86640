package match_test

import (
	"testing"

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
	refused(t, "a helper", s.Resign(bob, s.next()), match.ErrNotYours)
	s.Forget(alice, s.next())
	same(t, "state", s.State(), match.Running)
	refused(t, "the anonymous seat", s.try(0, s.next(), "a5"), match.ErrNotYours)
	must(t, s.Resign(bob, s.next()))
	same(t, "credits", s.Credits(), []match.Credit{{Cells: 17}, {Player: bob, Cells: 1}})
	same(t, "outcomes", s.outcomes(), outcomes{bob: {match.Defeat}})
}
