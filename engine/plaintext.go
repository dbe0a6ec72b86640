package engine

import "unicode"

// plainRune folds what phones and Chinese keyboards produce into ASCII, and
// drops invisible characters, for strings.Map.
func plainRune(r rune) rune {
	switch {
	case r < unicode.MaxASCII:
		return r
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	case unicode.IsSpace(r):
		return ' '
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector), r == '\u20e3': // the last is a keycap's frame
		return -1
	case unicode.Is(unicode.Pd, r), r == '−', r == 'ー':
		if r == '〜' {
			return '~'
		}
		return '-'
	}
	return r
}
