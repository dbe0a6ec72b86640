package bot

import (
	"strconv"
	"strings"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/storage"
)

// The handlers here change how a game is shown, and never the game.

// lookAtRunning gives the pressed game, which must be running, to someone with a place in it.
func (b *Bot) lookAtRunning(r *request) (play.Turn, error) {
	turn, err := b.games.ShowInPlace(r.who, r.path.Game)
	if err == nil && turn.State != match.Running {
		err = &play.Refusal{Cause: match.ErrNotRunning, Game: turn.Snapshot}
	}
	return turn, err
}

func (b *Bot) showPane(r *request) (reply, error) {
	turn, err := b.lookAtRunning(r)
	switch pane := screen.Pane(r.pick()); {
	case err != nil:
		return b.showRefusal(r, err)
	case !pane.Known():
		return reply{}, errUnknownControl
	case pane == screen.ResignPane:
		return b.askResign(r, turn)
	default:
		return b.show(r, turn, showing{pane: pane, ownCopy: true})
	}
}

// showNumbered handles a control whose argument is a page or a row.
func showNumbered(numbered func(int) showing) handler {
	return func(b *Bot, r *request) (reply, error) {
		number, zoom, _ := strings.Cut(r.pick(), ".")
		n, err := strconv.ParseUint(number, 10, 16)
		if err != nil {
			return reply{}, errUnknownControl
		}
		how := numbered(int(n))
		how.ownCopy = true
		if cell, err := engine.ParseCell(zoom); err == nil {
			how.zoomOn = &cell
		}
		return b.showResult(r, how)(b.lookAtRunning(r))
	}
}

// restyle edits the look of the pressed game, starting from how it is shown now.
func (b *Bot) restyle(r *request, edit func(*storage.Look, play.Snapshot) error) (play.Turn, error) {
	return b.games.Restyle(r.who, r.path.Game, func(game play.Snapshot) (storage.Look, error) {
		look := game.Look
		err := edit(&look, game)
		return look, err
	})
}

// followFocus moves a window of buttons onto a typed move or a hint that falls outside it.
func (b *Bot) followFocus(r *request, turn play.Turn) play.Turn {
	if _, moved := screen.WindowOnto(turn.Snapshot); !moved {
		return turn
	}
	// If this fails the move still stands, and is shown with the window where it was.
	if after, err := b.games.Restyle(r.who.Another(), turn.ID, func(game play.Snapshot) (storage.Look, error) {
		look, _ := screen.WindowOnto(game)
		return look, nil
	}); err == nil {
		turn.Snapshot = after.Snapshot
	}
	return turn
}

func (b *Bot) setMode(r *request) (reply, error) {
	return b.showResult(r, showing{})(b.restyle(r, func(look *storage.Look, game play.Snapshot) error {
		mode := r.pick()
		if mode != screen.DigMode && mode != screen.FlagMode || !game.Offers(play.Flag) && !game.Offers(play.Pencil) {
			return errUnknownControl
		}
		look.Flagging = mode == screen.FlagMode
		return nil
	}))
}

// cellOn reads a cell's name from a control.
func cellOn(game play.Snapshot, name string) (engine.Cell, error) {
	cell, err := engine.ParseCell(name)
	if err != nil || !game.View.Contains(cell) {
		return engine.Cell{}, errUnknownControl
	}
	return cell, nil
}

func (b *Bot) setWindow(r *request) (reply, error) {
	return b.showResult(r, showing{})(b.restyle(r, func(look *storage.Look, game play.Snapshot) (err error) {
		look.Window, err = cellOn(game, r.pick())
		look.Zoomed = look.Window
		return err
	}))
}

// setZoom also remembers a zoom out or in for the player's later games. Where
// others use the board, it changes only the player's own copy.
func (b *Bot) setZoom(r *request) (reply, error) {
	turn, err := b.lookAtRunning(r)
	if err != nil {
		return b.showRefusal(r, err)
	}
	pick, focus := r.pick(), turn.Look.Zoomed
	switched := pick == screen.ZoomOff || pick == screen.ZoomOn
	if switched {
		_, err = b.games.ChangePreferences(r.who, func(p *storage.Preferences) { p.Whole = pick == screen.ZoomOff })
	} else {
		focus, err = cellOn(turn.Snapshot, pick)
	}
	if err != nil {
		return reply{}, err
	}
	if turn.HasOthers() {
		return b.show(r, turn, showing{ownCopy: true, zoomOn: &focus, rearranges: switched})
	}
	r.who = r.who.Another() // the look may have been saved under the first ID
	return b.showResult(r, showing{rearranges: switched})(b.restyle(r, func(look *storage.Look, _ play.Snapshot) error {
		look.Zoom, look.Zoomed = pick != screen.ZoomOff, focus
		return nil
	}))
}

func (b *Bot) setDisplay(r *request) (reply, error) {
	return b.setLook(r, func(look *storage.Look) bool {
		if look.Display = storage.Display(r.pick()); look.Display == screen.Grid {
			look.Display, look.Controls = "", storage.Buttons
			return true
		}
		return look.Display == storage.Emoji || look.Display == storage.Image
	})
}

func (b *Bot) setControls(r *request) (reply, error) {
	return b.setLook(r, func(look *storage.Look) bool {
		look.Controls = storage.Controls(r.pick())
		return look.Controls == storage.Buttons || look.Controls == storage.Menus
	})
}

// setLook changes the display or the controls, and leaves the other as it is shown.
func (b *Bot) setLook(r *request, change func(*storage.Look) (valid bool)) (reply, error) {
	turn, err := b.restyle(r, func(look *storage.Look, game play.Snapshot) error {
		if *look = screen.Fit(game); !change(look) {
			return errUnknownControl
		}
		return nil
	})
	if err != nil {
		return b.showRefusal(r, err)
	}
	// An edit cannot turn every kind of message into every other, so others get a new board.
	anew := turn.HasOthers() && r.pressedPrivately()
	return b.show(r, b.followFocus(r, turn), showing{anew: anew, notes: screen.Overruled(r.words, turn.Snapshot)})
}
