package match_test

import (
	"slices"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

func soloResult(outcome match.Outcome, seconds time.Duration) match.Result {
	return match.Result{
		Outcome: outcome, Mode: match.Solo, Level: engine.Mini, Board: match.Classic, Unassisted: true, RankedTime: seconds * time.Second,
	}
}

func TestCareerKeepsStreaksAndBestsByLevelAndBoard(t *testing.T) {
	assistedWin, otherLevel, otherBoard := soloResult(match.Victory, 0), soloResult(match.Defeat, 0), soloResult(match.Victory, 1)
	assistedWin.Unassisted, otherLevel.Level, otherBoard.Board = false, engine.Expert, match.NoGuess
	var career match.Career
	for _, c := range []struct {
		name   string
		result match.Result
		streak int
		best   bool
	}{
		{"a first win", soloResult(match.Victory, 9), 1, true},
		{"an equal time", soloResult(match.Victory, 9), 2, false},
		{"a loss at another level", otherLevel, 2, false},
		{"a win on another board", otherBoard, 2, true},
		{"an unranked win", soloResult(match.Victory, 0), 3, false},
		{"becoming assisted", soloResult(match.Assisted, 0), 0, false},
		{"an assisted win", assistedWin, 0, false},
		{"a faster win", soloResult(match.Victory, 8), 1, true},
		{"a loss", soloResult(match.Defeat, 0), 0, false},
	} {
		same(t, c.name+" is a best", career.Add(c.result), c.best)
		same(t, "streak after "+c.name, career.Tally(match.Solo, engine.Mini, match.Classic).Streak, c.streak)
	}
	same(t, "tally", career.Tally(match.Solo, engine.Mini, match.Classic), match.Tally{
		Mode: match.Solo, Level: engine.Mini, Board: match.Classic, Games: 6, Wins: 5, BestStreak: 3,
		Best: 8 * time.Second, Recent: []time.Duration{9 * time.Second, 9 * time.Second, 8 * time.Second}, Days: slices.Repeat([]match.Day{match.DayOf(time.Time{})}, 3),
	})
	same(t, "duels", career.Tally(match.Duel, engine.Mini, match.Classic), match.Tally{Mode: match.Duel})
	same(t, "tallies", len(career.Tallies), 3)
}

func TestCareerKeepsTheClassOfTheLastRankedSoloWin(t *testing.T) {
	tapped, unranked, daily := soloResult(match.Victory, 90), soloResult(match.Victory, 0), soloResult(match.Victory, 5)
	tapped.Level, tapped.Input, daily.Mode = engine.Expert, match.Tap, match.Daily
	var career match.Career
	for _, r := range []match.Result{soloResult(match.Victory, 9), tapped, unranked, daily, soloResult(match.Defeat, 0)} {
		career.Add(r)
	}
	same(t, "class", career.LastRanked, match.Class{Level: engine.Expert, Board: match.Classic, Input: match.Tap})
}

func TestCareerKeepsTheLatestFiftyTimes(t *testing.T) {
	var career match.Career
	for n := range time.Duration(10_000) {
		career.Add(soloResult(match.Victory, n+1))
	}
	recent := career.Tallies[0].Recent
	same(t, "length", len(recent), 50)
	same(t, "ends", []time.Duration{recent[0], recent[49]}, []time.Duration{9951 * time.Second, 10_000 * time.Second})
}

func TestDailyStreakCountsConsecutiveDays(t *testing.T) {
	var career match.Career
	for _, c := range []struct {
		day        match.Day
		outcome    match.Outcome
		unassisted bool
		want       int
	}{
		{100, match.Victory, true, 1}, {101, match.Victory, true, 2}, {103, match.Victory, true, 1}, {104, match.Defeat, true, 0},
		{105, match.Victory, true, 1}, {106, match.Victory, false, 0}, {107, match.Victory, true, 1},
	} {
		career.Add(match.Result{Mode: match.Daily, Day: c.day, At: c.day.Start(), Outcome: c.outcome, Unassisted: c.unassisted})
		same(t, "streak", career.DailyTally(match.Daily, c.day.Start()).Streak, c.want)
	}
	same(t, "the day after", career.DailyTally(match.Daily, match.Day(108).Start()).Streak, 1)
	same(t, "after a missed day", career.DailyTally(match.Daily, match.Day(109).Start()).Streak, 0)
}
