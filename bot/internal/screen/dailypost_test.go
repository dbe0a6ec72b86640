package screen

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/storage"
)

func TestTheFullestPostShowsBothInputsAndFitsAMessage(t *testing.T) {
	entry := storage.Entry{Rank: 1, Name: strings.Repeat("_", longestName), Value: 86_400_000}
	top := func(places int) storage.Page {
		return storage.Page{Total: 100_000, Entries: slices.Repeat([]storage.Entry{entry}, places)}
	}
	text := DailyPost{Words: locale.For(""), Role: 1 << 63, Bulletin: play.Bulletin{
		Day: 20_500, Today: play.DayTables{Chat: top(5), Tap: top(5)}, Yesterday: play.DayTables{Chat: top(3), Tap: top(3)},
		Month: top(3), Champions: []storage.Entry{entry, entry, entry, entry},
	}}.Message().Content
	for _, want := range []string{"Today · in chat", "Today · on the tap board", "Yesterday · in chat", "Yesterday · on the tap board", "This month", "👑"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
	if length := len(utf16.Encode([]rune(text))); length > 2000 {
		t.Errorf("the post has %d characters", length)
	}
}
