package locale

import (
	"regexp"
	"testing"
)

// findWording reports each message of a language that has the fault.
func findWording(t *testing.T, code, fault string, has func(text string) bool) {
	t.Helper()
	for key, text := range For(code).Section("") {
		if has(text) {
			t.Errorf("%s %s has %s: %s", code, key, fault, text)
		}
	}
}

// A blank can hold 7 or 8, and no one article suits both.
func TestNoArticleHasToAgreeWithANumber(t *testing.T) {
	article := regexp.MustCompile("(?i)\\ban? [*_`(#<>+]*({{|\\d)")
	findWording(t, english, `"a" or "an" before a number or a blank`, article.MatchString)
}

// There are two dailies, so a message has to say which it means.
func TestTheDailiesAreAlwaysNamedInFull(t *testing.T) {
	for code, names := range map[string]struct{ full, bare string }{
		english: {`(?i)daily (board|puzzle|post)|/daily|daily:true`, `(?i)\bdail(y|ies)\b`},
		"zh-CN": {`每日(棋盘|谜题|推送)`, `每日|今日挑战`},
	} {
		full, bare := regexp.MustCompile(names.full), regexp.MustCompile(names.bare)
		findWording(t, code, "a daily with no name", func(text string) bool { return bare.MatchString(full.ReplaceAllString(text, "")) })
	}
}
