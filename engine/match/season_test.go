package match

import (
	"testing"
	"time"
)

func TestTurningUpBeatsOneFastDay(t *testing.T) {
	for rank, want := range []int{0, 5, 3, 1, 0, 0} {
		if got := RankBonus(rank); got != want {
			t.Errorf("rank %d earns a bonus of %d, want %d", rank, got, want)
		}
	}
	if fast, steady := ClearPoints+RankBonus(1), 2*ClearPoints; fast >= steady {
		t.Errorf("one first place earns %d, and two slow clears only %d", fast, steady)
	}
}

func TestASeasonEndsWithItsMonth(t *testing.T) {
	for day, want := range map[string]string{
		"2026-02-01": "2026-02-28", "2028-02-10": "2028-02-29", "2026-12-31": "2026-12-31", "2027-01-01": "2027-01-31",
	} {
		start, err := time.Parse(time.DateOnly, day)
		if got := DayOf(start).SeasonEnd().Start().Format(time.DateOnly); err != nil || got != want {
			t.Errorf("the season of %s ends on %s (%v), want %s", day, got, err, want)
		}
	}
}
