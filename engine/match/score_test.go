package match_test

import (
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

func TestWhichWinsRank(t *testing.T) {
	solo := settings(match.Solo, engine.Mini)
	narrow := solo
	narrow.Narrow = true
	const threeBV2 = "..... ..... ..... ..... ****."
	for _, c := range []struct {
		name           string
		settings       match.Settings
		picture, turns string
		bar            match.Bar
	}{
		{"a plain win", solo, miniBoard, "a1;" + miniRest, ""},
		{"3BV at the floor", solo, "..... ..... ..... *.... .***.", "a1; a5 e5", ""},
		{"3BV below the floor", solo, threeBV2, "a1; e5", match.Low3BV},
		{"co-op", settings(match.Coop, engine.Mini), miniBoard, "a1;" + miniRest, match.NotSolo},
		{"custom", settings(match.Solo, engine.Custom), miniBoard, "a1;" + miniRest, match.CustomBoard},
		{"narrow", narrow, miniBoard, "a1; flag d1 a4 b5 e5", match.NarrowRules},
		{"assisted", solo, miniBoard, "a1; flag d1 a4 b5 c5; unflag c5;" + miniRest, match.WasAssisted},
		{"won in the dealing turn", solo, miniBoard, "a1 " + miniRest, match.NoTime},
		{"won in the dealing turn, after flags", solo, miniBoard, "flag d1 a4 b5 e5; a1", match.NoTime},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := sit(t, c.settings, c.picture).turns(alice, c.turns)
			same(t, "state", s.State(), match.Won)
			same(t, "bar", s.Bar(), c.bar)
			same(t, "has a ranked time", s.Results()[len(s.Results())-1].RankedTime > 0, c.bar == "")
			same(t, "has a time", s.Score().Time > 0, c.bar != match.NoTime)
		})
	}
}

func TestAWinInNoTimeDoesNotRank(t *testing.T) {
	s := mini(t, match.Solo)
	must(t, s.try(alice, second(5), "a1"))
	must(t, s.try(alice, second(4), miniRest))
	same(t, "bar", s.Bar(), match.NoTime)
}

func TestANarrowGameKeepsOutOfItsLevelsStreak(t *testing.T) {
	narrow := settings(match.Solo, engine.Mini)
	narrow.Narrow = true
	s := sit(t, narrow, miniBoard).turns(alice, "a1")
	same(t, "board", testkit.Rows(s.View()), "001.. 001.. 11... ..... .....")
	same(t, "level of the result", s.turns(alice, "d1").Results()[0].Level, engine.Custom)
}

func TestARunningMatchTellsNothingOfItsLayout(t *testing.T) {
	s := sit(t, settings(match.Solo, engine.Mini), "..... ..... ..... ..... ****.").turns(alice, "a1; flag a5")
	same(t, "board", testkit.Rows(s.View()), "00000 00000 00000 23321 F....")
	same(t, "bar", s.Bar(), "")
	same(t, "score", s.Score(), match.Score{})
	same(t, "credits", s.Credits(), nil)
}

func TestScore(t *testing.T) {
	for turns, want := range map[string]match.Score{
		"a1;" + miniRest:                   {Time: time.Second, ThreeBV: 5, Cleared: 5, Moves: 5},
		"a1; flag d1 a4 e5; sweep; a5":     {Time: 3 * time.Second, ThreeBV: 5, Cleared: 5, Moves: 7},
		"a1; e1; a4":                       {Time: 2 * time.Second, ThreeBV: 5, Cleared: 2, Moves: 3},
		"c1; d1":                           {Time: time.Second, ThreeBV: 5, Cleared: 0, Moves: 2},
		"flag a1; e3; unflag a1; e1 e1 d1": {Time: 3 * time.Second, ThreeBV: 5, Cleared: 1, Moves: 5},
	} {
		same(t, turns, mini(t, match.Solo).turns(alice, turns).Score(), want)
	}
}

func TestAWinAboveTen3BVASecondIsKeptButEntersNoTable(t *testing.T) {
	for took, want := range map[time.Duration]match.Bar{499 * time.Millisecond: match.TooFast, 500 * time.Millisecond: ""} {
		s := mini(t, match.Solo).turns(alice, "a1")
		must(t, s.try(alice, s.Touched().Add(took), miniRest))
		same(t, "bar", s.Bar(), want)
		effects, _ := s.Effects(s.Results(), newcomers)
		tally := effects[0].Career.Tally(match.Solo, engine.Mini, match.Classic)
		if want == match.TooFast {
			same(t, "tally", []any{tally.Wins, tally.Streak, tally.TooFast, tally.Best}, []any{1, 0, took, time.Duration(0)})
			same(t, "marks", len(effects[0].Marks), 0)
		} else {
			same(t, "marks", effects[0].Marks, []match.Mark{{Contest: match.Streaks, Value: 1}, {Contest: match.Times, Value: took.Milliseconds()}})
		}
	}
}
