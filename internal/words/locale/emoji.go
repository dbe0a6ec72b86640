package locale

import (
	"strings"
	"unicode"
)

// withFewEmoji keeps all of a text's letters, and its first few emoji.
func withFewEmoji(text string, most int) string {
	const joiner, emojiStyle = '\u200d', '\ufe0f'
	seen := 0
	return strings.Map(func(r rune) rune {
		if mayBeEmoji(r) {
			seen++
		} else if r != joiner && r != emojiStyle {
			return r
		}
		if seen > most {
			return -1
		}
		return r
	}, text)
}

// mayBeEmoji errs toward yes, and counts each part of a joined emoji, which an older client draws apart.
func mayBeEmoji(r rune) bool {
	const otherwiseClassed = "©®‼⁉ℹ〰〽\u20e3"
	return r >= 0x1F000 && r <= 0x1FAFF || r >= 0x2000 && unicode.IsSymbol(r) || strings.ContainsRune(otherwiseClassed, r)
}
