package match

import (
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

// AttemptDaily starts a player's attempt at a day's board or puzzle.
func (p Preset) AttemptDaily(mode Mode, player Player, at time.Time) (*Match, error) {
	if mode.Rules().Judged() {
		return NewPuzzle(mode, player, p.Layout, p.Setup, at)
	}
	return NewDaily(player, p.Layout, p.Opening, at)
}

// ShownOpening gives what each attempt starts from, if the race still takes moves and somebody has seen that.
func (h *Heat) ShownOpening(at time.Time) (opening engine.View, shown bool) {
	seen := len(h.Barred) > 0 || slices.ContainsFunc(h.Entrants, func(e Entrant) bool { return e.Attempt != 0 || e.Kept.State != "" })
	if !seen || h.closed(at) {
		return engine.View{}, false
	}
	attempt, err := h.newAttempt(0, at)
	if err != nil {
		return engine.View{}, false
	}
	return attempt.View(), true
}
