package bot

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// misreading is typed text that is no batch of moves.
type misreading struct {
	cause *engine.ParseError
	size  engine.Size
	typed []typing
}

func (m misreading) Error() string { return m.cause.Error() }

const longestQuote = 40

func (m misreading) explain(words locale.Words) string {
	args := locale.Args{
		"Typed": locale.Plain(m.cause.Part, longestQuote), "Suggestion": m.cause.Suggestion,
		"LastColumn": engine.ColumnName(m.size.Columns - 1), "LastRow": strconv.Itoa(m.size.Rows), "MostMoves": strconv.Itoa(engine.MaxBatch),
	}
	key := map[engine.Cause]string{
		engine.NoCells: "typo.no-cells", engine.VerbWithoutCells: "typo.verb-alone", engine.TwoNumbers: "typo.two-numbers",
		engine.NoSuchColumn: "typo.column", engine.NoSuchRow: "typo.row", engine.Ambiguous: "typo.ambiguous",
		engine.NotUnderstood: "typo.not-understood", engine.TooMany: "typo.too-many", engine.Alternatives: "typo.alternatives",
		engine.StrayLetter: "typo.stray-letter", engine.OpenedAndFlagged: "typo.opened-and-flagged",
	}[m.cause.Cause]
	key = cmp.Or(key, "typo.not-understood")
	switch {
	case m.cause.Cause == engine.NoSuchColumn && m.cause.Suggestion != "":
		key = "typo.column-or-flag"
	case m.cause.Suggestion == "":
		args["Suggestion"] = "C4"
	}
	text := locale.Sentences(words.Fill(key, args), words.Say("typo.nothing-played"))
	// A long batch comes back, so that mending it does not mean typing it again.
	const longestEcho = 400
	for _, part := range m.typed {
		if len(strings.Fields(part.text)) > 2 {
			text += "\n> " + locale.Plain(part.text, longestEcho)
		}
	}
	return text
}

// chatter answers a DM that is no move. One with a digit was probably meant to be.
func chatter(text string, cause *engine.ParseError) error {
	if !strings.ContainsAny(text, "0123456789０１２３４５６７８９") {
		return refusal{key: "refuse.chatter"}
	}
	return refusal{"refuse.chatter-or-typo", locale.Args{"Typed": locale.Plain(cause.Part, longestQuote)}}
}
