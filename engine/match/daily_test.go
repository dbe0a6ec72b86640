package match_test

import (
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

// dailyBoard opens at A1 as far as row 11. Its first mines are A12, C12 and E12.
var dailyBoard = strings.Repeat("................ ", 11) + strings.Repeat("*.*.*.*.*.*.*.*. ", 5)

func daily(t *testing.T, at time.Time) *sitting {
	t.Helper()
	layout := testkit.Layout(t, dailyBoard)
	m, err := match.NewDaily(alice, layout, engine.Cell{}, at)
	must(t, err)
	return &sitting{Match: m, t: t, layout: layout}
}

func TestADailyStartsOpenAndTimedAndKeepsItsDay(t *testing.T) {
	today := match.DayOf(noon)
	shown := (today + 1).Start().Add(-time.Minute)
	s := daily(t, shown)
	same(t, "cells open", s.View().Opened(), 11*16)
	must(t, s.try(alice, shown.Add(3*time.Minute), strings.Join(s.cells(false), " ")))
	same(t, "results", s.Results(), []match.Result{{
		Player: alice, Outcome: match.Victory, Mode: match.Daily, Level: engine.Intermediate, Board: match.NoGuess,
		At: shown.Add(3 * time.Minute), Day: today, Unassisted: true, RankedTime: 3 * time.Minute, ThreeBV: 41,
	}})
}

func TestADailyHasNoAids(t *testing.T) {
	s := daily(t, noon)
	refused(t, "hint", s.Assist(alice, noon, match.Hint), match.ErrNoAids)
	refused(t, "undo", s.turns(alice, "a12").Undo(alice, s.next()), match.ErrNoAids)
}

func TestADailyKeepsItsMinesHidden(t *testing.T) {
	lost := daily(t, noon).turns(alice, "flag b12; chord a11")
	loss, _ := lost.Loss()
	same(t, "wrong flags", loss.WrongFlags, nil)
	same(t, "exploded", lost.View().Count(engine.Exploded), 1)
	resigned := daily(t, noon)
	must(t, resigned.Resign(alice, noon))
	for _, s := range []*sitting{lost, resigned} {
		same(t, "outcomes", s.outcomes(), outcomes{alice: {match.Defeat}})
		for frame := range s.Replay(10) {
			same(t, "mines and wrong flags shown", frame.View.Count(engine.Mine)+frame.View.Count(engine.WrongFlag), 0)
		}
	}
}

func TestADailyNeedsASafeOpening(t *testing.T) {
	for _, opening := range []string{"a12", "q1"} {
		if _, err := match.NewDaily(alice, testkit.Layout(t, dailyBoard), cell(t, opening), noon); err == nil {
			t.Errorf("a daily opened at %s", opening)
		}
	}
}

func TestDaysAreUTC(t *testing.T) {
	shanghaiDawn := time.Date(2026, time.March, 5, 7, 59, 59, 0, time.FixedZone("", 8*60*60))
	same(t, "start", match.DayOf(shanghaiDawn).Start(), noon.Add(-12*time.Hour))
	same(t, "a second later", match.DayOf(shanghaiDawn.Add(time.Second)), match.DayOf(noon)+1)
}
