package match_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

const duelBoard = "..... ..... ..... *...* *****"

// duel gives a running duel in which Alice, in the first seat, is to move.
func duel(t *testing.T, againstBot bool) *sitting {
	t.Helper()
	layout := testkit.Layout(t, duelBoard)
	r := challenge(t, bob).Record()
	r.Mines, r.Halt, r.AgainstBot = layout.Mines(), "", againstBot
	m, err := match.Restore(r)
	must(t, err)
	return &sitting{Match: m, t: t, layout: layout}
}

func challenge(t *testing.T, opponent match.Player) *sitting {
	t.Helper()
	m, err := match.Challenge(engine.Mini, alice, opponent, false, noon)
	must(t, err)
	return &sitting{Match: m, t: t}
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func TestDuelBoards(t *testing.T) {
	for level, want := range map[engine.Level]string{engine.Mini: "5x5/7", engine.Beginner: "9x9/17", engine.Intermediate: "16x16/51"} {
		m, err := match.Challenge(level, alice, bob, false, noon)
		must(t, err)
		same(t, string(level), m.Settings().Spec.String(), want)
	}
	if _, err := match.Challenge(engine.Expert, alice, bob, false, noon); err == nil {
		t.Error("there is an Expert duel")
	}
}

func TestWhoMayAnswerAChallenge(t *testing.T) {
	_, err := match.Challenge(engine.Mini, alice, alice, false, noon)
	refused(t, "challenging oneself", err, match.ErrOwnChallenge)

	named := challenge(t, bob)
	refused(t, "a move", named.try(alice, noon, "a1"), match.ErrNotRunning)
	refused(t, "accepting one's own", named.Accept(alice, noon, seeded(1)), match.ErrOwnChallenge)
	refused(t, "a stranger accepting", named.Accept(carol, noon, seeded(1)), match.ErrNotYours)
	must(t, named.Accept(bob, second(30), seeded(1)))
	refused(t, "withdrawing too late", named.Cancel(alice, second(31)), match.ErrAnswered)
	began, _ := named.Began()
	same(t, "began", began, second(30))

	open := challenge(t, 0)
	refused(t, "a stranger declining", open.Cancel(carol, noon), match.ErrNotYours)
	must(t, open.Accept(carol, noon, seeded(1)))
	refused(t, "a second taker", open.Accept(bob, noon, seeded(1)), match.ErrAnswered)
	same(t, "players", open.Players(), []match.Player{alice, carol})
}

func TestACancelledChallengeCountsForNothing(t *testing.T) {
	for name, c := range map[string]struct {
		end      func(*sitting)
		unmoving int
	}{
		"withdrawn": {func(s *sitting) { must(t, s.Cancel(alice, noon)) }, 1},
		"declined":  {func(s *sitting) { must(t, s.Cancel(bob, noon)) }, 0},
		"lapsed":    {func(s *sitting) { s.Retire(noon) }, 1},
		"forgotten": {func(s *sitting) { s.Forget(bob, noon) }, 0},
	} {
		s := challenge(t, bob)
		c.end(s)
		same(t, name, s.State(), match.Cancelled)
		same(t, name+": the seat that did not cancel", s.Standing().Winner, c.unmoving)
		same(t, name+": outcomes", s.outcomes(), outcomes{})
		refused(t, name+": accepting", s.Accept(bob, noon, seeded(1)), match.ErrAnswered)
	}
}

func TestAcceptanceDrawsTheStarterAndSparesNoCell(t *testing.T) {
	starts, mined := [2]int{}, map[engine.Cell]bool{}
	for seed := range uint64(200) {
		s := challenge(t, bob)
		must(t, s.Accept(bob, noon, seeded(seed)))
		starts[s.Standing().Turn]++
		for _, mine := range s.Record().Mines {
			mined[mine] = true
		}
	}
	same(t, "cells that held a mine", len(mined), 25)
	if min(starts[0], starts[1]) < 75 {
		t.Errorf("the seats started %v times", starts)
	}
}

func TestAMineScoresAndKeepsTheTurn(t *testing.T) {
	s := duel(t, false).turns(alice, "a5; a1")
	same(t, "board", testkit.Rows(s.View()), "00000 00000 11011 .434. *....")
	refused(t, "out of turn", s.try(alice, s.next(), "b5"), match.ErrNotYourTurn)
	refused(t, "a stranger", s.try(carol, s.next(), "b5"), match.ErrNotYours)
	for _, text := range []string{"b5 c5", "flag b5", "chord a3", "sweep", "a1", "a5"} {
		refused(t, text, s.try(bob, s.next(), text), match.ErrOneCell)
	}
	refused(t, "a hint", s.Assist(bob, s.next(), match.Hint), match.ErrNoAids)

	s.turns(bob, "b5; c5; d5")
	same(t, "state at three of seven", s.State(), match.Running)
	seat, run := s.LastTurn()
	same(t, "last seat and run", []int{seat, len(run)}, []int{1, 3})
	s.turns(bob, "e5")
	standing := s.Standing()
	same(t, "state", s.State(), match.Won)
	same(t, "winner and claims", []int{standing.Winner, len(standing.Claims[0]), len(standing.Claims[1])}, []int{1, 1, 4})
	same(t, "outcomes", s.outcomes(), outcomes{alice: {match.Defeat}, bob: {match.Victory}})
	_, honours := s.Effects(s.Results(), newcomers)
	same(t, "stake", honours.Stake, 16)
	same(t, "mines shown", strings.Count(testkit.Rows(s.View()), "*"), 7)
}

func TestADuelWonInOneRunHasItsTime(t *testing.T) {
	same(t, "time", duel(t, false).turns(alice, "a5; b5; c5; d5").Score().Time, 4*time.Second)
}

func TestTheWaitingPlayerMayClaimAfterSilence(t *testing.T) {
	s := duel(t, false).turns(alice, "a1")
	due := s.Touched().Add(10 * time.Minute)
	refused(t, "early", s.ClaimWin(alice, due.Add(-time.Millisecond), nil), match.ErrTooSoon)
	refused(t, "on turn", s.ClaimWin(bob, due, nil), match.ErrNotYourTurn)
	refused(t, "a stranger", s.ClaimWin(carol, due, nil), match.ErrNotYours)
	must(t, s.ClaimWin(alice, due, nil))
	same(t, "outcomes", s.outcomes(), outcomes{alice: {match.Victory}, bob: {match.Defeat}})
	refused(t, "in co-op", mini(t, match.Coop).ClaimWin(bob, due, nil), match.ErrNotYourTurn)
}

func TestLeavingADuelForfeitsIt(t *testing.T) {
	resigned := duel(t, false)
	must(t, resigned.Resign(bob, noon))
	same(t, "resigned", resigned.outcomes(), outcomes{alice: {match.Victory}, bob: {match.Defeat}})

	forgotten := duel(t, false)
	forgotten.Forget(alice, noon)
	same(t, "forgotten", forgotten.outcomes(), outcomes{bob: {match.Victory}})
	same(t, "players", forgotten.Players(), []match.Player{0, bob})
}

func TestTheBotEarnsNoResultAndMovesNoRating(t *testing.T) {
	s := duel(t, true).turns(alice, "a1").turns(bob, "a5; b5; c5; d5")
	same(t, "outcomes", s.outcomes(), outcomes{alice: {match.Defeat}})
	_, honours := s.Effects(s.Results(), newcomers)
	same(t, "stake", honours.Stake, 0)
}

func TestEloStake(t *testing.T) {
	for lead, want := range map[int]int{0: 16, 200: 8, -200: 24, 400: 3, -400: 29, 2000: 1, -2000: 32} {
		same(t, "stake", match.EloStake(match.StartingElo+lead, match.StartingElo), want)
	}
}
