package play

import (
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

func TestWhenAPostIsOwed(t *testing.T) {
	now := time.Date(2026, time.March, 4, 12, 0, 0, 0, time.UTC)
	today := match.DayOf(now)
	for name, c := range map[string]struct {
		hour          int
		post          storage.DailyPost
		owed, givenUp bool
	}{
		"before its hour":          {hour: 13},
		"on its hour":              {hour: 12, owed: true},
		"after a missed hour":      {hour: 0, post: storage.DailyPost{Day: today - 1, Message: 1}, owed: true},
		"after a missed day":       {hour: 13, post: storage.DailyPost{Day: today - 2, Message: 1}},
		"already posted":           {hour: 12, post: storage.DailyPost{Day: today, Claimed: now, Message: 1}},
		"the clock went back":      {hour: 0, post: storage.DailyPost{Day: today + 1, Message: 1}},
		"claimed a moment ago":     {hour: 12, post: storage.DailyPost{Day: today, Claimed: now.Add(-time.Minute)}, owed: true},
		"claimed too long ago":     {hour: 11, post: storage.DailyPost{Day: today, Claimed: now.Add(-3 * time.Minute)}, givenUp: true},
		"rejected":                 {hour: 12, post: storage.DailyPost{Day: today, Claimed: now, Rejected: true}, givenUp: true},
		"yesterday's was in doubt": {hour: 12, post: storage.DailyPost{Day: today - 1}, owed: true},
	} {
		server := storage.Server{Schedule: storage.PostSchedule{On: true, Hour: c.hour}, Post: c.post}
		if owed, givenUp := OwesPost(server, now), PostGivenUp(server, now); owed != c.owed || givenUp != c.givenUp {
			t.Errorf("%s: owed is %v, and given up %v", name, owed, givenUp)
		}
		if server.Schedule.On = false; OwesPost(server, now) {
			t.Errorf("%s: a post that is off is owed", name)
		}
	}
}
