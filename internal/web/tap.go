package web

import (
	"context"
	"errors"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/play"
)

// tap plays one move. An error ends the connection, with the tap unanswered.
func (s *session) tap(ctx context.Context, a arrival, action engine.Action) (*update, error) {
	if a.Game != s.game.ID {
		return &update{Ack: a.Seq}, nil
	}
	move := engine.Move{Action: action, Cell: s.game.View.CellAt(int(a.Cell))}
	batch := play.Batch{Moves: []engine.Move{move}, Stream: uint64(a.Stream), First: uint64(a.Seq), FirstOpen: a.FirstOpen, Seen: int(a.Seen)}
	turn, err := s.games.Move(ctx, s.request(a.at), a.Game, batch)
	if err == nil {
		u := s.show(turn.Snapshot)
		u.Ack, u.Note = a.Seq, s.remarks(turn)
		if a.FirstOpen && turn.Dealt && !turn.Over() && turn.View.At(move.Cell) == engine.Covered {
			u.Note = passing(s.words.Say("note.already-begun"))
		}
		return u, nil
	}
	why, refused := s.refusal(err, a.at)
	if !refused && !errors.Is(err, play.ErrDamaged) {
		// Later taps must not overtake this one. The page keeps them all, and sends them again.
		return nil, err
	}
	u := &update{}
	if refusal, ok := errors.AsType[*play.Refusal](err); ok && refusal.Game.Admits(s.pass.Player) {
		u = s.show(refusal.Game)
	}
	// Taps that were on their way when the game ended must not bury its ending.
	if u.Ack = a.Seq; !s.game.Over() {
		u.Note = why
	}
	return u, nil
}
