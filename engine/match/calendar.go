package match

import (
	"math"
	"time"
)

// Span is how long each period of a leaderboard lasts. Periods are UTC, and weeks start on Monday.
type Span string

// The spans.
const (
	AllTime Span = "all"
	Month   Span = "month"
	Week    Span = "week"
	OneDay  Span = "day"
)

// Forever is the last day of AllTime.
const Forever Day = math.MaxInt32

// Back gives the first day of the period that is count before the day's own.
func (s Span) Back(day Day, count int) Day {
	switch start := day.Start(); s {
	case OneDay:
		return day - Day(count)
	case Week:
		return day - Day(day.SinceMonday()+7*count)
	case Month:
		return DayOf(start.AddDate(0, -count, 1-start.Day()))
	}
	return day
}

// End gives the last day of the day's period.
func (s Span) End(day Day) Day {
	if s == AllTime {
		return Forever
	}
	return s.Back(day, -1) - 1
}

// Between counts the periods from one day's to a later day's.
func (s Span) Between(earlier, later Day) int {
	switch s {
	case OneDay:
		return int(later - earlier)
	case Week:
		return int(s.Back(later, 0)-s.Back(earlier, 0)) / 7
	case Month:
		from, to := earlier.Start(), later.Start()
		return 12*(to.Year()-from.Year()) + int(to.Month()-from.Month())
	}
	return 0
}

// Day counts UTC days from 1 January 1970.
type Day int

const secondsPerDay = 24 * 60 * 60

// DayOf gives the UTC day of an instant.
func DayOf(t time.Time) Day { return Day(t.Unix() / secondsPerDay) }

// Start is the day's midnight.
func (d Day) Start() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// SinceMonday counts from zero.
func (d Day) SinceMonday() int { return (int(d.Start().Weekday()) + 6) % 7 }
