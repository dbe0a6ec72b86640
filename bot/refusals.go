package bot

import (
	"errors"

	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
)

// refusal is a player's mistake, with the message that names its cause and its fix.
type refusal struct {
	key  string
	args locale.Args
}

func (r refusal) Error() string { return r.key }

var (
	errUnknownControl   = refusal{key: "refuse.unknown"}
	errNoRunningGame    = refusal{key: "refuse.no-running-game"}
	errForcedPrivate    = refusal{key: "refuse.forced-private"}
	errSharedWithNobody = refusal{key: "daily.not-shared"}

	errBusy = errors.New("too much work in hand")
)

// explain words an error for the player, and gives the Turn's outcome.
func explain(r *request, err error) (text, outcome string) {
	if known, ok := errors.AsType[refusal](err); ok {
		return r.words.Fill(known.key, known.args), "refused"
	}
	if m, ok := errors.AsType[misreading](err); ok {
		return m.explain(r.words), "refused"
	}
	if errors.Is(err, errBusy) {
		return r.words.Say("refuse.busy"), "busy"
	}
	text, refused := narrate.Refusal(r.words, err, r.who.At, locale.Relative)
	if refused {
		return text, "refused"
	}
	return text, "failed"
}
