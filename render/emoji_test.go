package render

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/minesweeper/minesweeper/engine"
)

func TestEmojiBoards(t *testing.T) {
	for name, test := range map[string]struct {
		picture Picture
		want    []string
	}{
		"every tile": {
			Picture{View: position(t, "7x2/9", "0123456", "78.F*X!")},
			[]string{"⏹️ 🇦|🇧|🇨|🇩|🇪|🇫|🇬", "1️⃣ ⬛1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣", "2️⃣ 7️⃣8️⃣⬜🚩💣💥❌"},
		},
		"window": {
			Picture{View: position(t, "4x2/1", "01..", "01F."), Window: area(0, 0, 3, 1)},
			[]string{"⏹️ 🇦|🇧|🇨|🇩", "1️⃣ 🟫1️⃣🟨⬜", "2️⃣ ⬛1️⃣🚩⬜"},
		},
		"hint, over the window": {
			Picture{
				View: position(t, "3x2/2", "1..", "F.."), Window: area(0, 0, 3, 2),
				Safe: []engine.Cell{at(1, 0), at(0, 1)}, Mines: []engine.Cell{at(1, 1)}, Clues: []engine.Cell{at(0, 0), at(2, 0)},
			},
			[]string{"⏹️ 🇦|🇧|🇨", "1️⃣ 1️⃣✅❓", "2️⃣ ❎⛔🟨"},
		},
		"duel": {
			Picture{View: position(t, "2x2/3", "**", "3."), Claims: [2][]engine.Cell{{at(1, 0)}, {at(0, 0)}}},
			[]string{"⏹️ 🇦|🇧", "1️⃣ 🔷🔴", "2️⃣ 3️⃣⬜"},
		},
	} {
		want := strings.ReplaceAll(strings.Join(test.want, "\n"), "|", "\u200b")
		if got := Emoji(test.picture); got != want {
			t.Errorf("%s:\n%s\nwant\n%s", name, got, want)
		}
	}
}

// piece matches what a chat client counts: a spoiler, an emoji or a run of text.
var piece = regexp.MustCompile(`\|\||[ \n\x{200b}]+|.[\x{fe0f}\x{20e3}]*`)

func checkFitsAMessage(t *testing.T, size engine.Size, text string) {
	t.Helper()
	spoilers := strings.Count(text, "||") / 2
	pieces := len(piece.FindAllString(text, -1)) - spoilers // each has two pairs of bars
	if length := utf8.RuneCountInString(text); pieces >= 190 || spoilers > 99 || length > 1000 {
		t.Errorf("%v: %d pieces, %d spoilers and %d characters leave no room for a caption", size, pieces, spoilers, length)
	}
}

func TestTextBoardsAreWholeOrAbsent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for columns := engine.MinSide; columns <= engine.MaxColumns; columns++ {
		for rows := engine.MinSide; rows <= engine.MaxRows; rows++ {
			spec := specOf(columns, rows, 1)
			emoji, spoiler := Emoji(Picture{View: noise(random, spec)}), Spoiler(engine.Deal(random, spec, at(0, 0)), engine.View{})
			if FitsEmoji(spec.Size) != (emoji != "") || FitsSpoiler(spec.Size) != (spoiler != "") {
				t.Fatalf("%v: a board and the report that it fits disagree", spec)
			}
			checkFitsAMessage(t, spec.Size, emoji)
			checkFitsAMessage(t, spec.Size, spoiler)
		}
	}
	if beginner := engine.Beginner.Spec().Size; !FitsEmoji(beginner) || !FitsSpoiler(beginner) {
		t.Error("Beginner does not fit")
	}
}

func TestMalformedViewsGiveNoText(t *testing.T) {
	spec := specOf(2, 2, 1)
	for _, view := range []engine.View{{}, {Spec: spec}, {Spec: spec, Tiles: []engine.Tile{0, 0, 0, engine.WrongFlag + 1}}} {
		if got := Emoji(Picture{View: view}); got != "" {
			t.Errorf("%+v gave %q", view, got)
		}
	}
	if got := Spoiler(engine.Layout{}, engine.View{}); got != "" {
		t.Errorf("no layout gave %q", got)
	}
}

func TestSpoilerHidesAllButTheOpening(t *testing.T) {
	layout, err := engine.NewLayout(engine.Size{Columns: 3, Rows: 2}, []engine.Cell{at(2, 0)})
	if err != nil {
		t.Fatal(err)
	}
	const hidden = "||0️⃣||||1️⃣||||💣||\n||0️⃣||||1️⃣||||1️⃣||"
	for _, test := range []struct {
		opened engine.View
		want   string
	}{
		{position(t, "3x2/1", "01F", "01."), "0️⃣1️⃣||💣||\n0️⃣1️⃣||1️⃣||"},
		{engine.View{}, hidden},
		{position(t, "2x3/1", "00", "11", ".."), hidden},
	} {
		if got := Spoiler(layout, test.opened); got != test.want {
			t.Errorf("got\n%s\nwant\n%s", got, test.want)
		}
	}
}
