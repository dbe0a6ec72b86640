package discordsim

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/language"
)

// Clients silently cut off a text with more parsed pieces than this. The figures
// come from players' reports: Discord publishes none.
const (
	mostPieces   = 199
	mostSpoilers = 99
)

var tag = regexp.MustCompile(`^<(?:[@#][!&]?\d+|t:-?\d+(?::\w)?|a?:\w+:(\d+)|/[^:>]+:\d+)>`)

func (s *Sim) checkDrawing(m Message) {
	for _, text := range m.texts() {
		drawn := measure(text)
		for _, id := range drawn.customEmoji {
			if s.emojiIndex(id) < 0 && !slices.Contains(s.removedEmoji, id) {
				s.violate(Undrawable, describe(m), "the application has no emoji %s, so its name shows as text", id)
			}
		}
		switch {
		case drawn.spoilers > mostSpoilers:
			s.violate(Undrawable, describe(m), "%d spoilers, where clients draw %d", drawn.spoilers, mostSpoilers)
		case drawn.pieces > mostPieces:
			s.violate(Undrawable, describe(m), "%d emoji, spans and runs of text, where clients draw %d", drawn.pieces, mostPieces)
		case drawn.fused != "":
			s.violate(Undrawable, describe(m), "the letters %s touch, and may fuse into a flag", drawn.fused)
		}
	}
}

type drawing struct {
	pieces, spoilers int
	fused            string
	customEmoji      []ID
}

// measure counts each emoji, tag, span and run of plain text as one piece.
func measure(text string) drawing {
	var d drawing
	open := map[string]bool{}
	inRun := false
	for text != "" {
		size, pieces := 0, 1
		switch mark := text[:min(2, len(text))]; {
		case text[0] == '`':
			fence := text[:len(text)-len(strings.TrimLeft(text, "`"))]
			if end := strings.Index(text[len(fence):], fence); end >= 0 {
				size = end + 2*len(fence)
			}
		case text[0] == '<':
			if match := tag.FindStringSubmatch(text); match != nil {
				if size = len(match[0]); match[1] != "" {
					d.customEmoji = append(d.customEmoji, parseID(match[1]))
				}
			}
		case mark == "||" || mark == "**" || mark == "__" || mark == "~~":
			size, pieces = 2, when(open[mark], 1)
			d.spoilers += when(mark == "||", pieces)
			open[mark] = !open[mark]
		default:
			size = emojiLength(text)
			if isStrayLetterPair(text[:size]) {
				d.fused = text[:size]
			}
		}
		wasInRun := inRun
		if inRun = size == 0; inRun {
			skip := when(text[0] == '\\' && len(text) > 1, 1)
			_, size = utf8.DecodeRuneInString(text[skip:])
			size, pieces = size+skip, when(!wasInRun, 1)
		}
		d.pieces += pieces
		text = text[size:]
	}
	return d
}

// isStrayLetterPair lets a real flag pass, since a player's name may hold one.
func isStrayLetterPair(emoji string) bool {
	letters := []rune(emoji)
	if len(letters) != 2 || !isLetterEmoji(letters[0]) {
		return false
	}
	code := string([]rune{letters[0] - letterA + 'A', letters[1] - letterA + 'A'})
	region, err := language.ParseRegion(code)
	return err != nil || !region.IsCountry() && code != "EU" && code != "UN"
}

func describe(m Message) string { return fmt.Sprintf("message %.40q", m.Text()) }
