package bot

import (
	"errors"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
)

// askResign asks in private where others use the board, lest one of them answer.
func askResign(r *request, t *table) error {
	switch mode, starter := t.match.Settings().Mode, t.match.Players()[0]; {
	case mode == match.Coop && starter != r.player() && starter != 0:
		return errNotStarter
	case mode == match.Coop, mode == match.Duel:
		t.Pane, t.aside = screen.MainPane, new(screen.ConfirmResign(r.words, t.Game.ID))
	}
	return lookOnly(t)
}

// resign also withdraws a challenge.
func (b *Bot) resign(r *request) (reply, error) {
	return b.onOwnGame(r, func(t *table) error {
		switch {
		case t.match.Over():
			return outOfDate{gameOver(t.match)}
		case t.match.State() == match.Invited:
			return t.match.Cancel(r.player(), r.at())
		}
		t.anew = r.pressedPrivately() && !isPrivate(r, t.Game)
		if err := t.match.Resign(r.player(), r.at()); !errors.Is(err, match.ErrNotYours) {
			return err
		}
		return errNotStarter
	})
}
