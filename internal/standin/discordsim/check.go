package discordsim

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// checker keeps the first rule that a payload breaks.
type checker struct {
	refused *refusal
}

func (c *checker) fail(field, format string, args ...any) {
	if c.refused == nil {
		c.refused = invalid(field, format, args...)
	}
}

func (c *checker) that(holds bool, field, format string, args ...any) {
	if !holds {
		c.fail(field, format, args...)
	}
}

func (c *checker) count(field string, n, least, most int) {
	if n < least || n > most {
		c.fail(field, "must be from %d to %d, not %d", least, most, n)
	}
}

// length counts code points. Discord trims text first, so blank text is none.
func (c *checker) length(field, text string, least, most int) {
	if n := length(text); n > most || length(strings.TrimSpace(text)) < least {
		c.fail(field, "must be %d to %d characters long, not %d", least, most, n)
	}
}

func length(text string) int { return utf8.RuneCountInString(text) }

func at(path string, index int) string { return path + "." + strconv.Itoa(index) }

// unique fails for a value that is in seen, and adds it.
func (c *checker) unique(field, value string, seen map[string]bool) {
	if seen[value] {
		c.fail(field, "%q is used twice", value)
	}
	seen[value] = true
}
