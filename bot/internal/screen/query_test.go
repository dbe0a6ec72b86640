package screen

import (
	"slices"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

func TestParseQuery(t *testing.T) {
	for text, valid := range map[string]bool{
		"times.all.beginner.no-guess.server.0":           true,
		"times.week.expert.classic.global.3.tap.0":       true,
		"season.all.mini.no-guess.server.0.chat.20513":   true,
		"season.week.mini.no-guess.server.0":             false,
		"duels.all.mini.no-guess.global.0":               false,
		"times.all.beginner.no-guess.server.-1":          false,
		"times.all.beginner.no-guess.server.0.tap":       false,
		"times.all.beginner.no-guess.server.0.voice.0":   false,
		"daily.all.beginner.no-guess.server.0.chat.-1":   false,
		"daily.all.mini.classic.server.0.tap.9999999999": false,
		"": false,
	} {
		if q, ok := ParseQuery(text); ok != valid || ok && q.String() != text {
			t.Errorf("%q gives %q, %v", text, q, ok)
		}
	}
}

func TestPeriodsAreNamedFromAnyDay(t *testing.T) {
	// Going back from the 31st must not skip a short month.
	today := match.DayOf(time.Date(2026, time.March, 31, 0, 0, 0, 0, time.UTC))
	for _, c := range []struct {
		span             match.Span
		age              int
		english, chinese string
	}{
		{match.OneDay, 1, "Yesterday", "昨天"},
		{match.OneDay, 2, "Mar 29", "3月29日"},
		{match.OneDay, 90, "Dec 31, 2025", "2025年12月31日"},
		{match.Week, 1, "Last week", "上周"},
		{match.Week, 2, "Week of Mar 16", "3月16日起的一周"},
		{match.Month, 1, "February 2026", "2026年2月"},
		{match.Month, 13, "February 2025", "2025年2月"},
	} {
		english, chinese := periodName(locale.For("en-US"), c.span, today, c.age), periodName(locale.For("zh-CN"), c.span, today, c.age)
		if age := c.span.Between(c.span.Back(today, c.age), today); english != c.english || chinese != c.chinese || age != c.age {
			t.Errorf("got %q and %q, %d back; want %+v", english, chinese, age, c)
		}
	}
}

func TestEveryKeptPeriodIsAtMostSixPicksAway(t *testing.T) {
	for span, h := range history {
		reached := map[int]bool{0: true}
		for range 6 {
			next := map[int]bool{}
			for inView := range reached {
				ages := offeredAges(span, inView)
				if len(ages) > discord.MenuOptions || ages[len(ages)-1] > h.kept {
					t.Fatalf("span %q offers %v", span, ages)
				}
				for _, age := range ages {
					next[age] = true
				}
			}
			reached = next
		}
		if len(reached) != h.kept+1 {
			t.Errorf("span %q reaches %d of %d periods", span, len(reached), h.kept+1)
		}
	}
}

func TestAHostWithATapBoardOffersItsTimesBeforeThereAreAny(t *testing.T) {
	query, _ := ParseQuery("times.all.beginner.no-guess.global.0")
	for _, hasTapBoard := range []bool{false, true} {
		controls := Leaderboard{Words: locale.For("en-US"), Query: query, HasTapBoard: hasTapBoard}.Message().Controls()
		offered := slices.ContainsFunc(controls, func(c discord.Component) bool { return c.CustomID == "/table/0/"+query.String()+".tap.0" })
		if offered != hasTapBoard {
			t.Errorf("with a tap board %v, the switch is offered %v", hasTapBoard, offered)
		}
	}
}
