package screen

import (
	"slices"
	"strconv"
	"strings"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// span is how long one period of a table lasts. Periods are UTC, and weeks start on Monday.
type span int

const (
	forever span = iota
	oneDay
	oneWeek
	oneMonth
)

// history says, for each span, how many past periods make the 13 months that are
// kept, and how many make about one month.
var history = map[span]struct{ kept, stride int }{oneDay: {396, 30}, oneWeek: {56, 4}, oneMonth: {13, 1}}

// back gives the first day of the period that is count before the day's own.
func (s span) back(day match.Day, count int) match.Day {
	start := day.Start()
	switch s {
	case oneDay:
		return day - match.Day(count)
	case oneWeek:
		return day - match.Day(day.SinceMonday()+7*count)
	case oneMonth:
		return match.DayOf(start.AddDate(0, -count, 1-start.Day()))
	}
	return day
}

// between counts the periods from one day's to a later day's.
func (s span) between(earlier, later match.Day) int {
	switch s {
	case oneDay:
		return int(later - earlier)
	case oneWeek:
		return int(s.back(later, 0)-s.back(earlier, 0)) / 7
	case oneMonth:
		from, to := earlier.Start(), later.Start()
		return 12*(to.Year()-from.Year()) + int(to.Month()-from.Month())
	}
	return 0
}

// offered lists the ages that fit in one menu, newest first: the current period
// and the last, those around the one in view, and one for each month to jump to.
func (s span) offered(inView int) []int {
	const around = 4
	kept, stride := history[s].kept, history[s].stride
	ages := []int{0, 1}
	centre := max(around, min(inView, kept-around))
	for age := centre - around; age <= centre+around; age++ {
		ages = append(ages, age)
	}
	for age := stride; age <= kept; age += stride {
		ages = append(ages, age)
	}
	slices.Sort(ages)
	return slices.Compact(ages)
}

var recentKeys = map[span][]string{oneDay: {"calendar.today", "calendar.yesterday"}, oneWeek: {"choice.week", "calendar.last-week"}}

// name words the period that is age before today's: "Yesterday", "Week of Mar 2" or "March 2026".
func (s span) name(words locale.Words, today match.Day, age int) string {
	if recent := recentKeys[s]; age < len(recent) {
		return words.Say(recent[age])
	}
	switch first := s.back(today, age); s {
	case oneDay:
		return shortDate(words, first, today)
	case oneWeek:
		return words.Fill("calendar.week", locale.Args{"Date": shortDate(words, first, today)})
	case oneMonth:
		return monthAndYear(words, first)
	}
	return ""
}

func monthAndYear(words locale.Words, day match.Day) string {
	year, month, _ := day.Start().Date()
	return words.Fill("calendar.month", locale.Args{"Month": strings.Fields(words.Say("calendar.months"))[month-1], "Year": strconv.Itoa(year)})
}

// shortDate leaves out the year if it is today's.
func shortDate(words locale.Words, day, today match.Day) string {
	year, month, date := day.Start().Date()
	name := strings.Fields(words.Say("calendar.short-months"))[month-1]
	text := words.Fill("calendar.date", locale.Args{"Month": name, "Day": strconv.Itoa(date)})
	if year == today.Start().Year() {
		return text
	}
	return words.Fill("calendar.with-year", locale.Args{"Date": text, "Year": strconv.Itoa(year)})
}
