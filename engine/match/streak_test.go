package match_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

var dailyModes = []match.Mode{match.Daily, match.DailyPuzzle}

func cleared(mode match.Mode, at time.Time) match.Result {
	return match.Result{Mode: mode, Day: match.DayOf(at), At: at, Outcome: match.Victory, Unassisted: true}
}

func TestAStreakBridgesOneMissedDayBetweenClearsUnderTwoDaysApart(t *testing.T) {
	monday := time.Date(2026, time.March, 2, 15, 0, 0, 0, time.FixedZone("", -8*60*60))
	for _, mode := range dailyModes {
		for after, want := range map[time.Duration]int{26 * time.Hour: 2, 48*time.Hour - time.Millisecond: 2, 48 * time.Hour: 1, 50 * time.Hour: 1} {
			var career match.Career
			career.Add(cleared(mode, monday))
			same(t, "the streak before the second clear", career.DailyTally(mode, monday.Add(after)).Streak, want-1)
			career.Add(cleared(mode, monday.Add(after)))
			same(t, "the streak after it", career.DailyTally(mode, monday.Add(after)).Streak, want)
		}
	}
}

func TestPlayingOnEachOfYourOwnDaysKeepsAStreakInAnyTimeZone(t *testing.T) {
	random := rand.New(rand.NewPCG(24, 0))
	for zone := -12; zone <= 14; zone++ {
		var career match.Career
		for day, last := 0, match.Day(0); day < 200; {
			at := time.Date(2026, time.March, 1+day, 0, random.IntN(24*60), 0, 0, time.FixedZone("", zone*60*60))
			if match.DayOf(at) == last {
				continue // that daily has been played, so the player comes back at another hour
			}
			same(t, "the streak while it waits for the day's clear", career.DailyTally(match.Daily, at).Streak, day)
			career.Add(cleared(match.Daily, at))
			day, last = day+1, match.DayOf(at)
			if t.Failed() {
				t.Fatalf("in zone %d, at %v", zone, at)
			}
		}
	}
}

func TestALostDayIsNotBridged(t *testing.T) {
	var career match.Career
	evening := noon.Add(11 * time.Hour)
	career.Add(cleared(match.Daily, evening))
	career.Add(match.Result{Mode: match.Daily, Day: match.DayOf(evening) + 1, At: evening.Add(2 * time.Hour), Outcome: match.Defeat})
	last := cleared(match.Daily, evening.Add(26*time.Hour))
	career.Add(last)
	same(t, "streak", career.Streak(last), 1)
}

func TestABridgedDayThatIsClearedLateCountsOnce(t *testing.T) {
	var career match.Career
	evening := noon.Add(11 * time.Hour)
	career.Add(cleared(match.Daily, evening))
	career.Add(cleared(match.Daily, evening.Add(26*time.Hour)))
	late := cleared(match.Daily, evening.Add(27*time.Hour))
	late.Day--
	career.Add(late)
	same(t, "streak", career.Streak(late), 3)
}

func TestAClosedDailyThatIsFinishedLateClaimsNoStreak(t *testing.T) {
	for _, mode := range dailyModes {
		var career match.Career
		career.Add(cleared(mode, noon))
		late := cleared(mode, noon.AddDate(0, 0, 6))
		late.Day = match.DayOf(noon) + 1
		career.Add(late)
		same(t, "the streak of the result, and the best", [2]int{career.Streak(late), career.Tally(mode, "", "").BestStreak}, [2]int{0, 2})
	}
}
