package bot

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/storage"
)

// refusal is a player's mistake, with the message that names its cause and its fix.
type refusal struct {
	key  string
	args locale.Args
}

func (r refusal) Error() string { return r.key }

var (
	errUnknownControl = refusal{key: "refuse.unknown"}
	errNoGame         = refusal{key: "refuse.no-game"}
	errNoRunningGame  = refusal{key: "refuse.no-running-game"}
	errForcedPrivate  = refusal{key: "refuse.forced-private"}
	errNotStarter     = refusal{key: "refuse.not-starter"}

	errBusy = errors.New("too much work in hand")
	// errRepeated is a second delivery of an interaction. Discord takes one answer, so it gets none.
	errRepeated = errors.New("the interaction was already handled")
)

// notSaved is a failure of the store after which nothing has changed.
type notSaved struct{ error }

func (e notSaved) Unwrap() error { return e.error }

// outOfDate is a refusal that a current board would not have led to.
type outOfDate struct{ error }

func (e outOfDate) Unwrap() error { return e.error }

// isOutOfDate reports whether the pressed board should be drawn again, since
// the reply that would have updated it may have been lost.
func isOutOfDate(err error) bool {
	return errors.As(err, &outOfDate{}) || errors.Is(err, match.ErrNotYourTurn) || errors.Is(err, match.ErrOneCell) ||
		errors.Is(err, match.ErrNothingToUndo) || errors.Is(err, match.ErrAnswered)
}

func notYours(m *match.Match) error {
	if m.Settings().Mode == match.Duel {
		return refusal{key: "refuse.not-your-duel"}
	}
	return match.ErrNotYours
}

func gameOver(m *match.Match) error {
	switch {
	case m.State() == match.Invited:
		return refusal{key: "refuse.not-accepted"}
	case m.Settings().Mode == match.Duel:
		return refusal{key: "refuse.duel-over"}
	case m.State() == match.Won:
		return refusal{key: "refuse.won"}
	case m.State() == match.Lost:
		return refusal{key: "refuse.lost"}
	case m.State() == match.Retired:
		return refusal{key: "refuse.retired"}
	}
	return match.ErrNotRunning
}

var refusalKeys = []struct {
	cause error
	key   string
}{
	{match.ErrNotYours, "refuse.not-yours"},
	{match.ErrNotRunning, "refuse.over"},
	{match.ErrTooLong, "refuse.too-long"},
	{match.ErrNoAids, "refuse.no-aids"},
	{match.ErrNothingToUndo, "refuse.nothing-to-undo"},
	{match.ErrNoHarder, "refuse.no-harder"},
	{match.ErrNotYourTurn, "refuse.not-your-turn"},
	{match.ErrOneCell, "refuse.one-cell"},
	{match.ErrAnswered, "refuse.answered"},
	{match.ErrOwnChallenge, "refuse.own-challenge"},
	{solver.ErrTooHard, "refuse.too-hard"},
	{storage.ErrNotFound, "refuse.gone"},
}

// explain is the one place that words errors for players. It also gives the Turn's outcome.
func explain(words locale.Words, err error) (text, outcome string) {
	if r, ok := errors.AsType[refusal](err); ok {
		return words.Fill(r.key, r.args), "refused"
	}
	if m, ok := errors.AsType[misreading](err); ok {
		return m.explain(words), "refused"
	}
	for _, known := range refusalKeys {
		if errors.Is(err, known.cause) {
			return words.Say(known.key), "refused"
		}
	}
	switch _, unsaved := errors.AsType[notSaved](err); {
	case errors.Is(err, errBusy):
		return words.Say("refuse.busy"), "busy"
	case unsaved:
		return words.Say("fault.not-saved"), "failed"
	case errors.Is(err, storage.ErrDamaged):
		return words.Say("fault.damaged"), "failed"
	}
	return words.Say("fault.unexpected"), "failed"
}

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

// chatter answers a DM that is no move.
func chatter(cause *engine.ParseError) error {
	if !strings.ContainsAny(cause.Part, "0123456789") {
		return refusal{key: "refuse.chatter"}
	}
	return refusal{"refuse.chatter-or-typo", locale.Args{"Typed": locale.Plain(cause.Part, longestQuote)}}
}
