package screen

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/storage"
)

func TestTheFullestPostTellsEverythingAndFitsAMessage(t *testing.T) {
	entry := storage.Entry{Rank: 1, Name: strings.Repeat("_", longestName), Value: 86_400_000}
	top := storage.Page{Total: 100_000, Entries: slices.Repeat([]storage.Entry{entry}, 3)}
	archived := storage.Page{Total: PageSize, Entries: top.Entries, Archived: true}
	text := DailyPost{Words: locale.For(""), Role: 1 << 63, Bulletin: play.Bulletin{
		Day: 20_500, Today: play.DayTables{Puzzle: top, Chat: top, Tap: top}, Yesterday: play.DayTables{Puzzle: archived},
		Streak: play.LongestStreak, Month: top, Champions: []storage.Entry{entry, entry, entry, entry},
		Cup: play.Race{RaceHeading: play.RaceHeading{Over: true}, Places: []match.RacePlace{{Rank: 1}}},
	}}.Message().Content
	for _, want := range []string{"Today 100000 solved it", "Yesterday 10+ solved it", "over a year", "(tap board)", "this month", "👑", "won the weekly cup"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
	if length := len(utf16.Encode([]rune(text))); length > 2000 {
		t.Errorf("the post has %d characters", length)
	}
}
