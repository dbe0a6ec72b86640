package engine

import (
	"strings"
	"unicode/utf8"
)

type tokenKind uint8

const (
	noToken     tokenKind = iota // beyond either end of the text
	columnToken                  // one or two letters
	rowToken                     // digits
	cellToken                    // a column and a row, once paired
	verbToken
	linkToken // a dash or the like, inside a cell's name or between a range's corners
	listToken // a word that does the work of a comma
	orToken
	politeToken      // a word that changes nothing, such as "please"
	prepositionToken // "on" in "flag on d4"
	foreignToken     // a word that is no move, though it starts with one that is
)

// placement is where a verb may stand.
type placement uint8

const (
	usuallyBefore     placement = iota // an English verb
	eitherSide                         // an emoji, a noun or a Chinese verb
	beforeCells                        // "there is a mine at"
	afterCells                         // "are mines"
	afterOneCell                       // "is a mine"
	afterVerbAndCells                  // "as a mine"
)

// maxColumnLetters covers MaxColumns, and makes any longer run a word.
const maxColumnLetters = 2

type token struct {
	kind           tokenKind
	start, end     int // in the text
	before         gap
	hasPreposition bool

	action      Action // of a verb
	place       placement
	isStatement bool // it says what the cells are, not what to do
	isLetter    bool

	column, row string // of a cell, in upper case
	joint       string // whatever stood between a cell's halves
}

func (t token) isSweep() bool { return t.kind == verbToken && t.action == Sweep }

func (t token) namesCells() bool { return t.kind == cellToken || t.kind == linkToken }

// moveText is typed text, folded to plain characters, and its tokens.
type moveText struct {
	text   string
	tokens []token
}

// at gives the zero token beyond either end, so that looking around needs no test.
func (t moveText) at(i int) token {
	if i < 0 || i >= len(t.tokens) {
		return token{}
	}
	return t.tokens[i]
}

// span gives the text from the first token to the last.
func (t moveText) span(first, last int) string {
	return t.text[t.tokens[first].start:t.tokens[last].end]
}

// textBefore gives what stands between a token and the one before it.
func (t moveText) textBefore(i int) string { return t.text[t.at(i-1).end:t.at(i).start] }

func scan(typed string) (moveText, error) {
	t := moveText{text: strings.ReplaceAll(strings.Map(moveRune, typed), "🔟", "10")}
	before, labelEnd, hasPreposition, hasStatement := noGap, -1, false, false
	for at := 0; at < len(t.text); {
		next, length := nextToken(t.text[at:])
		if length == 0 {
			r, width := utf8.DecodeRuneInString(t.text[at:])
			if gapOf(r) == noGap {
				return moveText{}, refuse(NotUnderstood, wordAround(t.text, at))
			}
			before, at = max(before, gapOf(r)), at+width
			continue
		}
		next.start, next.end, next.before, next.hasPreposition = at, at+length, before, hasPreposition
		hasStatement = hasStatement || next.isStatement
		switch {
		case next.kind == foreignToken, t.text[at:next.end] == softener && hasStatement:
			return moveText{}, refuse(NotUnderstood, wordAround(t.text, at))
		case next.kind == politeToken:
		case next.kind == prepositionToken:
			hasPreposition = true
		case t.text[at:next.end] == ":" && at == labelEnd: // "flag: c3"
		case next.kind == listToken:
			before = listGap
		default:
			t.tokens, before, hasPreposition = append(t.tokens, next), noGap, false
		}
		if at = next.end; next.kind == verbToken || next.kind == listToken {
			labelEnd = at
		}
	}
	return t, nil
}

// nextToken reads the token that text starts with. Its length is zero if there is none.
func nextToken(text string) (token, int) {
	if n := runLength(text, isDigit); n > 0 {
		return token{kind: rowToken}, n
	}
	if meaning, n := phraseToken(text); n > 0 {
		return meaning, n
	}
	if n := runLength(text, isLetter); n > 0 {
		return letterToken(strings.ToLower(text[:n]), runLength(text[n:], isDigit) > 0)
	}
	if n := runLength(text, isLink); n > 0 {
		return token{kind: linkToken}, n
	}
	if n := runLength(text, isDot); n > 0 && text[:n] != "." {
		return token{kind: linkToken}, n
	}
	// Chinese has no spaces, so the longest word wins.
	for n := min(longestWord, len(text)); n > 0; n-- {
		if word, ok := vocabulary[text[:n]]; ok {
			return word, n
		}
	}
	return token{}, 0
}

func letterToken(letters string, rowFollows bool) (token, int) {
	if word, ok := vocabulary[letters]; ok {
		return word, len(letters)
	}
	if len(letters) <= maxColumnLetters {
		return token{kind: columnToken}, len(letters)
	}
	for n := len(letters) - maxColumnLetters; rowFollows && n < len(letters); n++ {
		if word, ok := vocabulary[letters[:n]]; ok && (word.kind == verbToken || word.kind == linkToken || word.kind == listToken) { // "flagc3"
			return word, n
		}
	}
	return token{}, 0
}

func isDigit(r rune) bool  { return r >= '0' && r <= '9' }
func isLetter(r rune) bool { return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' }
func isLink(r rune) bool   { return strings.ContainsRune("-:~∶∼→", r) }
func isDot(r rune) bool    { return r == '.' || r == '…' }

func runLength(text string, belongs func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, belongs))
}

// wordAround gives the unbroken stretch of text that holds the byte at.
func wordAround(text string, at int) string {
	inWord := func(r rune) bool { return gapOf(r) == noGap }
	return text[len(strings.TrimRightFunc(text[:at], inWord)) : at+runLength(text[at:], inWord)]
}
