package bot

import (
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/read"
)

// positionHandler takes a turn on the position that the pressed message shows.
type positionHandler func(*Bot, *request, read.Position) (reply, error)

func onPosition(handle positionHandler) handler {
	return solving(func(b *Bot, r *request) (reply, error) {
		if r.pressed() == nil {
			return reply{}, errUnknownControl
		}
		position, found := screen.PositionOn(*r.pressed())
		if !found {
			return reply{}, refusal{key: "unsolved.gone"}
		}
		return handle(b, r, position)
	})
}

// tell draws a private answer about a position that has a safe cell. One that was pressed in private is replaced.
func (b *Bot) tell(r *request, position read.Position, draw func(screen.Solved) (discord.Message, error)) (reply, error) {
	solved, err := b.solved(r, position)
	if err != nil {
		return reply{}, err
	}
	if solved.Proof == nil { // an amendment has overtaken the press
		return reply{}, refusal{key: "solve.none"}
	}
	message, err := draw(solved)
	return reply{message: message, inPlace: r.pressedPrivately() && !screen.IsAnswer(*r.pressed())}, err
}

func (b *Bot) nudge(r *request, position read.Position) (reply, error) {
	return b.tell(r, position, screen.Solved.Nudge)
}

func (b *Bot) showProof(r *request, position read.Position) (reply, error) {
	return b.tell(r, position, screen.Solved.Explanation)
}

func (b *Bot) listCells(r *request, position read.Position) (reply, error) {
	return b.tell(r, position, func(s screen.Solved) (discord.Message, error) { return s.CellList(r.pick()) })
}

func (b *Bot) tryCell(r *request, position read.Position) (reply, error) {
	cell, err := engine.ParseCell(r.pick())
	if err != nil {
		return reply{}, errUnknownControl
	}
	return b.tell(r, position, func(s screen.Solved) (discord.Message, error) {
		proof, err := b.games.TryCell(r.ctx, r.who, s.Solution, cell)
		if err != nil {
			return discord.Message{}, err
		}
		return s.Tried(cell, proof)
	})
}
