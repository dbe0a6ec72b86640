package bot

import (
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/storage"
)

// move plays one turn's moves, wherever they came from.
func (b *Bot) move(r *request, game uint64, batch play.Batch) (reply, error) {
	return b.showMove(r, showing{})(b.games.Move(r.ctx, r.who, game, batch))
}

// showMove is showResult for a move. Where the bot has played on, a window of buttons follows it to what is left.
func (b *Bot) showMove(r *request, how showing) func(play.Turn, error) (reply, error) {
	return func(turn play.Turn, err error) (reply, error) {
		if err == nil && len(turn.Played) > 0 && len(turn.ObviousMoves.Opened) > 0 {
			_, how.rearranges = screen.WindowOnto(turn.Snapshot)
			turn = b.followFocus(r, turn)
		}
		// The first open takes away the pane that starts a board with menus.
		how.rearranges = how.rearranges || turn.FirstOpen && screen.Fit(turn.Snapshot).Controls == storage.Menus
		return b.showResult(r, how)(turn, err)
	}
}

// picked gives the moves that do one thing to the cells of a button or a menu.
func picked(r *request, action engine.Action) (moves []engine.Move, err error) {
	for _, name := range r.picks() {
		cell, err := engine.ParseCell(name)
		if err != nil {
			return nil, errUnknownControl
		}
		moves = append(moves, engine.Move{Action: action, Cell: cell})
	}
	return moves, nil
}

// pickedCells handles a control that does one thing to its cells, and then any further moves.
func pickedCells(action engine.Action, then ...engine.Move) handler {
	return func(b *Bot, r *request) (reply, error) {
		moves, err := picked(r, action)
		if err != nil {
			return reply{}, err
		}
		return b.move(r, r.path.Game, play.Batch{Moves: append(moves, then...), Seen: r.path.Seen(r.pressed())})
	}
}

// openFirst opens nothing if someone else's move has dealt the board, since the cell is then no longer sure to be safe.
func (b *Bot) openFirst(r *request) (reply, error) {
	moves, err := picked(r, engine.Open)
	if err != nil {
		return reply{}, err
	}
	turn, err := b.games.Move(r.ctx, r.who, r.path.Game, play.Batch{Moves: moves, FirstOpen: true})
	how := showing{rearranges: true}
	if len(turn.Played)+len(turn.Skipped) == 0 {
		how.notes = []string{r.words.Say("note.already-begun")}
	}
	return b.showResult(r, how)(turn, err)
}

// dig opens nothing if the tap came from a copy that had not caught up, and was meant to flag.
func (b *Bot) dig(r *request) (reply, error) {
	moves, err := picked(r, engine.Open)
	if err != nil {
		return reply{}, err
	}
	return b.move(r, r.path.Game, play.Batch{Moves: moves, Dig: true})
}

func (b *Bot) sweep(r *request) (reply, error) {
	return b.move(r, r.path.Game, play.Batch{Moves: []engine.Move{{Action: engine.Sweep}}, Seen: r.path.Seen(r.pressed())})
}

func (b *Bot) unflagWrong(r *request) (reply, error) {
	return b.onMeantGame(r, func(r *request, game play.Snapshot) (reply, error) {
		var batch play.Batch
		for _, flag := range game.WrongFlags() {
			batch.Moves = append(batch.Moves, engine.Move{Action: engine.Unflag, Cell: flag})
		}
		return b.move(r, game.ID, batch)
	})
}
