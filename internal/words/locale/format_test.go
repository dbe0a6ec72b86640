package locale

import (
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

func TestDuration(t *testing.T) {
	for d, want := range map[time.Duration]string{
		0: "0.00 s", 59999 * time.Millisecond: "59.99 s", time.Minute: "1:00.00",
		61050 * time.Millisecond: "1:01.05", 25*time.Hour + 62*time.Second: "25:01:02",
	} {
		if got := For(english).Duration(d); got != want {
			t.Errorf("%v gives %q, want %q", d, got, want)
		}
	}
}

func TestCells(t *testing.T) {
	for count, want := range map[int]string{
		0: "", 1: "A1", 2: "A1 and B1", 3: "A1, B1 and C1", 10: "A1, B1, C1, D1, E1, F1, G1, H1 and 2 more",
	} {
		cells := make([]engine.Cell, count)
		for i := range cells {
			cells[i].Column = i
		}
		if got := For(english).Cells(cells); got != want {
			t.Errorf("%d cells give %q, want %q", count, got, want)
		}
	}
}

func TestSentences(t *testing.T) {
	if got := Sentences("", "One.", "", "Two.", "三。", "四。"); got != "One. Two. 三。四。" {
		t.Errorf("got %q", got)
	}
}

func TestPercentClaimsNoFalseCertainty(t *testing.T) {
	for chance, want := range map[float64]string{0: "0%", 0.001: "<1%", 1.0 / 3: "33%", 0.999: ">99%", 1: "100%"} {
		if got := Percent(chance); got != want {
			t.Errorf("%v gives %q, want %q", chance, got, want)
		}
	}
}

func TestPlainKeepsTextAsText(t *testing.T) {
	for text, want := range map[string]string{
		"Zoë 王": "Zoë 王",
		"🔥🔥🔥🔥❤️❤️🔥Bob👍🏽": "🔥🔥🔥🔥❤️Bob",
		"**bold**":           `\*\*bold\*\*`,
		"@everyone":          "@\u200beveryone",
		"<@123>":             "\\<@\u200b123\\>",
		"[a](https://b.c)":   `\[a\]\(https\:\/\/b\.c\)`,
		"a\n# b":             `a \# b`,
		"\u202eevil":         "evil",
		"||x|| `y` ~z~ _w_ ": "\\|\\|x\\|\\| \\`y\\` \\~z\\~ \\_w\\_",
	} {
		if got := Plain(text, 32); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
	if got := Plain("*****", 3); got != `\*\*…` {
		t.Errorf("a cut splits an escape: %q", got)
	}
}

func TestRightToLeftTextIsIsolatedWithinItsRoom(t *testing.T) {
	for text, want := range map[string]string{
		"שרה":             "\u2068שרה\u2069",
		"ana ٣":           "\u2068ana ٣\u2069",
		"\u2069مرحبا":     "\u2068مرحبا\u2069",
		"عبد الرحمن أحمد": "\u2068عبد ا…\u2069",
		"Zoë 王":           "Zoë 王",
	} {
		if got := Line(text, 8); got != want || Plain(got, 8) != want {
			t.Errorf("%+q gives %+q and then %+q, want %+q", text, got, Plain(got, 8), want)
		}
	}
}
