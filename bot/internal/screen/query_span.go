package screen

import (
	"slices"
	"strconv"
	"strings"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// history says, for each span, how many past periods make the 13 months that are
// kept, and how many make about one month.
var history = map[match.Span]struct{ kept, stride int }{match.OneDay: {396, 30}, match.Week: {56, 4}, match.Month: {13, 1}}

// offeredAges lists those that fit in one menu, newest first: the current period
// and the last, those around the one in view, and one for each month to jump to.
func offeredAges(s match.Span, inView int) []int {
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

var recentKeys = map[match.Span][]string{match.OneDay: {"calendar.today", "calendar.yesterday"}, match.Week: {"choice.week", "calendar.last-week"}}

// periodName words the period that is age before today's: "Yesterday", "Week of Mar 2" or "March 2026".
func periodName(words locale.Words, s match.Span, today match.Day, age int) string {
	if recent := recentKeys[s]; age < len(recent) {
		return words.Say(recent[age])
	}
	switch first := s.Back(today, age); s {
	case match.OneDay:
		return shortDate(words, first, today)
	case match.Week:
		return words.Fill("calendar.week", locale.Args{"Date": shortDate(words, first, today)})
	case match.Month:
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
