package engine

import (
	"fmt"
	"strings"
	"unicode"
)

// Cause says why typed text was refused.
type Cause uint8

// The causes, each with text that earns it.
const (
	NoCells          Cause = iota // nothing but spaces and punctuation
	VerbWithoutCells              // "flag"
	TwoNumbers                    // "3 4", which could be either way round
	NoSuchColumn                  // "zz9"
	NoSuchRow                     // "a0"
	Ambiguous                     // "1aa2"
	NotUnderstood                 // "hello"
	TooMany                       // more than MaxBatch moves
	Alternatives                  // "a1/b1", which may mean one or the other
	StrayLetter                   // "o p6" among cells to flag, which may be a slip for O6
	OpenedAndFlagged              // "a1-c3 flag b2"
)

var causeWords = [...]string{
	NoCells:          "no cell is named",
	VerbWithoutCells: "no cell follows the verb",
	TwoNumbers:       "two numbers could be either way round",
	NoSuchColumn:     "no such column",
	NoSuchRow:        "no such row",
	Ambiguous:        "more than one reading",
	NotUnderstood:    "not understood",
	TooMany:          "too many moves",
	Alternatives:     "one cell or the other",
	StrayLetter:      "a lone letter could be a verb or a slip",
	OpenedAndFlagged: "the cell is both opened and flagged",
}

// String describes the cause for a log or a terminal.
func (c Cause) String() string {
	if int(c) >= len(causeWords) {
		return "unknown cause"
	}
	return causeWords[c]
}

// ParseError is typed text that was refused, in parts that a front end can put
// into its player's language.
type ParseError struct {
	Cause Cause
	// Part is the offending text on one line, cut short; for NoSuchColumn,
	// NoSuchRow and OpenedAndFlagged, the cell's name. It is the player's own,
	// so escape it.
	Part string
	// Suggestion is a cell on the board, or empty. For TwoNumbers it shows the
	// form ("3 4" gives C4); for NoSuchColumn it is the cell that the player may
	// have meant to flag ("fc3" gives C3).
	Suggestion string
}

// Error gives the cause and the quoted part.
func (e *ParseError) Error() string {
	if e.Part == "" {
		return e.Cause.String()
	}
	return fmt.Sprintf("%q: %v", e.Part, e.Cause)
}

const maxPartLength = 24

func refuse(cause Cause, part string) *ParseError {
	words := strings.FieldsFunc(part, func(r rune) bool { return r == ' ' || unicode.IsControl(r) })
	runes := []rune(strings.Join(words, " "))
	if len(runes) > maxPartLength {
		runes = append(runes[:maxPartLength-1], '…')
	}
	return &ParseError{Cause: cause, Part: string(runes)}
}
