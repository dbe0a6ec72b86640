package bot

import (
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/storage"
)

// The handlers here change how a game is shown, and never the game.

func lookOnly(t *table) error {
	t.unchanged = true
	return nil
}

func (b *Bot) showPane(r *request) (reply, error) {
	return b.onGame(r, func(t *table) error {
		if t.Pane = screen.Pane(r.pick()); !t.Pane.Known() {
			return errUnknownControl
		} else if t.Pane == screen.ResignPane {
			return askResign(r, t)
		}
		return lookOnly(t)
	})
}

// showNumbered handles a control whose argument is a page or a row.
func showNumbered(show func(*screen.Board, int)) handler {
	return func(b *Bot, r *request) (reply, error) {
		n, err := strconv.ParseUint(r.pick(), 10, 16)
		if err != nil {
			return reply{}, errUnknownControl
		}
		return b.onGame(r, func(t *table) error {
			show(&t.Board, int(n))
			return lookOnly(t)
		})
	}
}

func (b *Bot) restyle(r *request, edit func(*table) error) (reply, error) {
	return b.onGame(r, func(t *table) error {
		t.restyled = true
		return edit(t)
	})
}

func (b *Bot) setMode(r *request) (reply, error) {
	return b.restyle(r, func(t *table) error {
		mode := r.pick()
		if mode != screen.DigMode && mode != screen.FlagMode || t.match.Settings().Mode == match.Duel {
			return errUnknownControl
		}
		t.Game.Look.Flagging = mode == screen.FlagMode
		return nil
	})
}

func (b *Bot) setWindow(r *request) (reply, error) {
	return b.restyle(r, func(t *table) (err error) {
		t.Game.Look.Window, err = cellOn(t, r.pick())
		return err
	})
}

func (b *Bot) setZoom(r *request) (reply, error) {
	return b.restyle(r, func(t *table) (err error) {
		if t.Game.Look.Zoom = r.pick() != screen.ZoomOff; t.Game.Look.Zoom {
			t.Game.Look.Zoomed, err = cellOn(t, r.pick())
		}
		return err
	})
}

func (b *Bot) setDisplay(r *request) (reply, error) {
	return b.restyle(r, func(t *table) error {
		wish := t.Game.Look
		if wish.Display = storage.Display(r.pick()); wish.Display != storage.Emoji && wish.Display != storage.Image {
			return errUnknownControl
		}
		t.Game.Look.Display = screen.Fit(wish, t.match.Settings()).Display
		t.noteOverruled(wish)
		return nil
	})
}

func (b *Bot) setControls(r *request) (reply, error) {
	return b.restyle(r, func(t *table) error {
		wish := t.Game.Look
		if wish.Controls = storage.Controls(r.pick()); wish.Controls != storage.Buttons && wish.Controls != storage.Menus {
			return errUnknownControl
		}
		t.Game.Look.Controls = screen.Fit(wish, t.match.Settings()).Controls
		t.Game.Look = screen.Settle(t.Game.Look, t.match.View())
		t.noteOverruled(wish)
		return nil
	})
}

// noteOverruled says why the board does not look as its player asked.
func (t *table) noteOverruled(wish storage.Look) {
	if wish.Display == storage.Emoji && t.Game.Look.Display != wish.Display {
		t.note("note.too-big-for-emoji", locale.Args{"Size": "11×10"})
	}
	if wish.Controls == storage.Buttons && t.Game.Look.Controls != wish.Controls {
		t.note("note.coop-menus", nil)
	}
}
