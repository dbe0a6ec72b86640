package bot

import (
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// withAid asks first where an aid has a price, and charges it only once the aid has worked.
func (b *Bot) withAid(r *request, aid match.Aid, ask screen.Pane, give func(*table, engine.View) error) (reply, error) {
	return b.onGame(r, func(t *table) error {
		if !t.match.HasAids() {
			return match.ErrNoAids
		}
		costs := t.match.Settings().Mode == match.Solo && t.match.Dealt() && t.match.Aid() == ""
		if costs && r.path.Arg != screen.Confirmed {
			t.Pane = ask
			return lookOnly(t)
		}
		if err := give(t, t.match.View()); err != nil {
			return err
		}
		return t.match.Assist(r.player(), r.at(), aid)
	})
}

func (b *Bot) hint(r *request) (reply, error) {
	return b.withAid(r, match.Hint, screen.HintPane, func(t *table, view engine.View) error {
		step, err := solver.Hint(view)
		if err != nil {
			return err
		}
		t.Hint = &step
		t.Game.Look = screen.Reaching(t.Game.Look, view.Size, screen.HintedCell(step))
		return nil
	})
}

func (b *Bot) odds(r *request) (reply, error) {
	return b.withAid(r, match.Odds, screen.OddsPane, func(t *table, view engine.View) error {
		if !t.match.Dealt() {
			return refusal{key: "refuse.no-odds-yet"}
		}
		analysis, err := solver.Analyze(view)
		t.Odds = analysis.Probability
		return err
	})
}

func (b *Bot) undo(r *request) (reply, error) {
	return b.change(r, r.path.Game, func(t *table) error { return t.match.Undo(r.player(), r.at()) })
}
