package engine

import (
	"regexp"
	"strings"
)

// A phrase is several words that act as one token.
type phrase struct {
	pattern *regexp.Regexp
	meaning token
}

// The parts that phrases share. None admits a word of doubt or denial, so
// "d4 is probably safe" and "d4 is not a mine" match nothing and are refused.
const (
	surely    = `(?:(?:definitely|certainly|surely|clearly|also|both|all|100%) )*`
	aMine     = `(?:(?:an?|the) )?(?:(?:mine|bomb)s?\b|mined\b|💣)`
	safeWord  = `(?:safe|clear)\b(?: to (?:open|click|dig)\b)?`
	aFlag     = `(?:(?:a|the|my) )?(?:flags?\b|🚩)`
	isWord    = `(?:is |['’]s |has )`
	areWord   = `(?:are |(?:must|has to|have to) be |=\s*)`
	surelyHan = `(?:这里|這裡|也|都|全|就|一定|肯定|必定|绝对|絕對)*`
	aMineHan  = `[个個颗顆]?(?:地雷|雷|炸弹|炸彈|💣)`
)

var phrases = []phrase{
	newPhrase(isWord+surely+aMine, statement(Flag, afterOneCell)),
	newPhrase(isWord+surely+safeWord, statement(Open, afterOneCell)),
	newPhrase(areWord+surely+aMine, statement(Flag, afterCells)),
	newPhrase(areWord+surely+safeWord, statement(Open, afterCells)),
	newPhrase(surelyHan+`[是有]\s*`+aMineHan, statement(Flag, afterCells)),
	newPhrase(surelyHan+`(?:[是很]安全|可以[开開点點挖])的?|[也都]安全`, statement(Open, afterCells)),
	newPhrase(`as `+aMine+`|[为為成]`+aMineHan, statement(Flag, afterVerbAndCells)),
	newPhrase(`there(?: is|['’]s| are) `+aMine, statement(Flag, beforeCells)),
	newPhrase(`(?:put|place|plant|set|add) `+aFlag, statement(Flag, beforeCells)),
	newPhrase(`(?:un|de)[-\s]?(?:flag|mark)\b`, token{kind: verbToken, action: Unflag}),
	newPhrase(`(?:remove|clear|delete) `+aFlag+`(?: from\b)?|take `+aFlag+` off\b`, token{kind: verbToken, action: Unflag}),
	newPhrase(`thank you\b`, token{kind: politeToken}),
}

func newPhrase(pattern string, meaning token) phrase {
	return phrase{regexp.MustCompile(`^(?i:` + strings.ReplaceAll(pattern, " ", ` +`) + `)`), meaning}
}

func statement(action Action, place placement) token {
	return token{kind: verbToken, action: action, place: place, isStatement: true}
}

// phraseToken reads the phrase that text starts with. Its length is zero if there is none.
func phraseToken(text string) (token, int) {
	for _, p := range phrases {
		if n := len(p.pattern.FindString(text)); n > 0 {
			return p.meaning, n
		}
	}
	return token{}, 0
}
