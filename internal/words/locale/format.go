package locale

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"

	"github.com/minesweeper/minesweeper/engine"
)

// Duration gives a game's time to the hundredth of a second.
func (w Words) Duration(d time.Duration) string {
	hundredths := int(d / (10 * time.Millisecond))
	seconds := hundredths / 100
	switch {
	case d < time.Minute:
		return w.Fill("format.seconds", Args{"Seconds": fmt.Sprintf("%d.%02d", seconds, hundredths%100)})
	case d < time.Hour:
		return fmt.Sprintf("%d:%02d.%02d", seconds/60, seconds%60, hundredths%100)
	}
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}

// Cells names up to eight cells as a list in prose, and counts the rest.
func (w Words) Cells(cells []engine.Cell) string {
	const most = 8
	var names []string
	for _, c := range cells {
		names = append(names, c.String())
	}
	return w.List(names, most)
}

// List gives up to most names in prose, and counts the rest.
func (w Words) List(names []string, most int) string {
	if len(names) > most {
		names = append(names[:most:most], w.Fill("format.rest", Args{"Count": strconv.Itoa(len(names) - most)}))
	}
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	last := len(names) - 1
	return w.Fill("format.and", Args{"List": strings.Join(names[:last], w.Say("format.comma")), "Last": names[last]})
}

// Sentences runs sentences together. Full-width punctuation brings its own space.
func Sentences(sentences ...string) (text string) {
	for _, sentence := range sentences {
		if last, _ := utf8.DecodeLastRuneInString(text); sentence != "" && text != "" && !strings.ContainsRune("。！？", last) {
			text += " "
		}
		text += sentence
	}
	return text
}

// Percent gives a chance. It says 0% and 100% of certainties alone.
func Percent(chance float64) string {
	percent := int(math.Round(100 * chance))
	switch {
	case percent == 0 && chance > 0:
		return "<1%"
	case percent == 100 && chance < 1:
		return ">99%"
	}
	return fmt.Sprintf("%d%%", percent)
}

// Relative is markup for a time that each client words and keeps current: "2 minutes ago".
func Relative(t time.Time) string { return fmt.Sprintf("<t:%d:R>", t.Unix()) }

// Line makes users' text fit a label: one line of at most the given number of
// characters, with nothing that could reorder what follows it.
func Line(text string, most int) string {
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) || unicode.IsControl(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)
	if strings.ContainsFunc(text, isRightToLeft) {
		most -= 2 // for the marks that isolate it
	}
	line := []rune(strings.Join(strings.Fields(text), " "))
	if len(line) > most {
		line = append(line[:most-1], '…')
	}
	return isolate(string(line))
}

// isolate keeps right-to-left text from drawing its neighbours into its own order.
func isolate(text string) string {
	if !strings.ContainsFunc(text, isRightToLeft) {
		return text
	}
	return "\u2068" + text + "\u2069"
}

func isRightToLeft(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	class := properties.Class()
	return class == bidi.R || class == bidi.AL || class == bidi.AN
}

// Plain is Line for message text: the result is no markdown, link or mention.
// Clients stop drawing a message after about 200 emoji and runs of text, so a
// name keeps five emoji, and a longer text one for every ten characters.
func Plain(text string, most int) string {
	const zeroWidthSpace = '\u200b'
	var b strings.Builder
	for _, r := range Line(withFewEmoji(text, max(5, most/10)), most) {
		if strings.ContainsRune("\\*_~`|<>[]()#-:./", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
		if r == '@' {
			b.WriteRune(zeroWidthSpace)
		}
	}
	return b.String()
}
