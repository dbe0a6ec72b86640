package locale

import (
	"regexp"
	"slices"
	"testing"
)

// findWording reports each message of a language that has the fault.
func findWording(t *testing.T, code, fault string, has func(text string) bool) {
	t.Helper()
	for key, text := range For(code).Section("") {
		if slices.Contains(awaitingRewording, key) {
			continue
		}
		if has(text) {
			t.Errorf("%s %s has %s: %s", code, key, fault, text)
		}
	}
}

var awaitingRewording = []string{"refuse.mines"}

// A blank can hold 7 or 8, and no one article suits both.
func TestNoArticleHasToAgreeWithANumber(t *testing.T) {
	article := regexp.MustCompile("(?i)\\ban? [*_`(#<>+]*({{|\\d)")
	findWording(t, english, `"a" or "an" before a number or a blank`, article.MatchString)
}
