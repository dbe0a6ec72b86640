package play

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/support/recent"
	"github.com/minesweeper/minesweeper/storage"
)

// Batch is moves that a player sent together.
type Batch struct {
	Moves []engine.Move
	// Stream, unless zero, names a sender that numbers its moves, with Moves[0]
	// as number First. Each number is played once, however often it is sent.
	Stream, First uint64
	// Dig marks the open of one cell by a button whose action follows the look's
	// mode. It is refused once that mode is flagging, or the cell a known mine.
	Dig bool
	// FirstOpen marks moves that were offered as a safe first open. They are dropped once the board is dealt.
	FirstOpen bool
	// Seen, unless zero, is the Steps or the StepsToLastFlag of the snapshot that the player was looking at.
	Seen int
}

// Skip is a move that had nothing to do, and what its cell showed.
type Skip struct {
	Move engine.Move
	Tile engine.Tile
	// Flags counts the flags and found mines around the cell.
	Flags int
}

// Move plays a batch in order, and then the bot's reply in a duel against it.
// The moves are on disk when it returns.
func (s *Service) Move(ctx context.Context, r Request, id uint64, batch Batch) (Turn, error) {
	turn, err := s.changeOwn(r, id, func(e *edit) error { return s.playBatch(ctx, e, batch) })
	if refusal, refused := errors.AsType[*Refusal](err); refused && batch.Stream != 0 {
		err = cmp.Or(s.noteRefused(r, id, batch, refusal), err)
	}
	return turn, err
}

// noteRefused counts the batch as played. The refusal may never reach the
// sender, who then sends the moves again when they could be played.
func (s *Service) noteRefused(r Request, id uint64, batch Batch, refusal *Refusal) error {
	noted, err := s.changeOwn(r, id, func(e *edit) error {
		e.readOnly = len(e.unplayed(batch)) == 0
		return nil
	})
	if errors.Is(err, ErrNotSaved) {
		return err
	} else if err == nil {
		refusal.Game = noted.Snapshot
	}
	return nil
}

func (s *Service) playBatch(ctx context.Context, e *edit, batch Batch) error {
	moves := e.unplayed(batch)
	e.turn.SweepHeld = e.othersDid(engine.Flag, batch.Seen) && slices.ContainsFunc(moves, isSweep)
	if e.turn.SweepHeld {
		moves = slices.DeleteFunc(slices.Clone(moves), isSweep)
	}
	if len(moves) == 0 || batch.FirstOpen && e.match.Dealt() {
		e.readOnly = true
		return nil
	}
	e.turn.StartedClock = e.match.StartClock(e.At)
	if e.turn.StartedClock {
		return nil // the moves cannot have been meant for a board that was never seen
	}
	if batch.Dig && !e.match.Over() && (e.game.Look.Flagging || slices.Contains(e.game.KnownMines, moves[0].Cell)) {
		return ErrMeantToFlag
	}
	if e.match.Rules().Movers == match.InTurn && !e.match.Over() && e.othersDid(engine.Open, batch.Seen) {
		return ErrTurnPassed
	}
	before, dealt := e.match.View(), e.match.Dealt()
	played, err := e.match.PlayBatch(e.Input, e.Player, e.At, moves, s.dealer.forMatch(ctx))
	if err != nil {
		return err
	}
	view := e.match.View()
	if chordsOver(showing(view, e.game.KnownSafe, engine.Flagged, engine.WrongFlag), played, view) {
		return ErrWrongFlag
	}
	e.turn.Played, e.turn.FirstOpen = played, !dealt && e.match.Dealt()
	e.turn.FellBack = !dealt && e.match.Kind() != e.match.Settings().Board
	found, costALife := e.match.LifeLost()
	if len(showing(view, e.game.KnownMines, engine.Exploded)) > 0 || costALife && slices.Contains(e.game.KnownMines, found) {
		return ErrKnownMine
	}
	if len(played) > 0 && costALife {
		e.markFlagsThatMisled(played[len(played)-1], view)
	}
	if missed := e.match.Missed(); missed != nil {
		e.turn.Miss = explainMiss(view, *missed)
	} else if len(played) > 0 && (costALife || e.match.State() == match.Lost) {
		last := slices.IndexFunc(moves, func(m engine.Move) bool { return m.Cell == played[len(played)-1].Cell })
		e.turn.Stopped = last >= 0 && last < len(moves)-1
	} else {
		e.turn.Skipped = slices.DeleteFunc(skipped(moves, played, before, view), func(skip Skip) bool {
			return skip.Tile == engine.Covered && e.match.Rules().IsPencilStroke(skip.Move)
		})
	}
	if !isSweep(moves[0]) {
		e.game.Look.Zoomed = moves[0].Cell
	} else if len(played) > 0 {
		e.game.Look.Zoomed = played[len(played)-1].Cell
	}
	if len(e.match.ObviousMoves().Opened) > 0 || slices.ContainsFunc(played, func(m engine.Move) bool { return m.Action == engine.Open }) {
		lookAtLead(e.game)
	}
	e.forgetOpened(view)
	return s.playBotSeat(e.match, e.At)
}

// lookAtLead turns the view of a Think board to where there is something to prove.
func lookAtLead(g *storage.Game) {
	if lead := g.Match.Lead(); lead != (engine.Area{}) {
		g.Look.Zoomed = lead.Centre()
	}
}

func isSweep(move engine.Move) bool { return move.Action == engine.Sweep }

// othersDid reports whether anyone else has made such a move since the steps that the player saw.
func (e *edit) othersDid(action engine.Action, seen int) bool {
	record := e.match.Record()
	return seen > 0 && slices.ContainsFunc(record.Steps[min(seen, len(record.Steps)):], func(step match.Step) bool {
		return step.Move.Action == action && record.Players[step.Seat] != e.Player
	})
}

// stepsToLastFlag counts the first step too, since a Seen of zero checks nothing.
func stepsToLastFlag(steps []match.Step) int {
	for len(steps) > 1 && steps[len(steps)-1].Move.Action != engine.Flag {
		steps = steps[:len(steps)-1]
	}
	return len(steps)
}

// markFlagsThatMisled keeps a wrong flag that has cost one life from costing the next.
func (e *edit) markFlagsThatMisled(fatal engine.Move, view engine.View) {
	for n := range view.Neighbours(fatal.Cell) {
		if fatal.Action == engine.Chord && view.At(n) == engine.Flagged && !slices.Contains(e.match.Record().Mines, n) {
			e.game.KnownSafe = union(e.game.KnownSafe, []engine.Cell{n})
		}
	}
}

// unplayed drops the moves that the batch's stream has sent before, and notes the rest as played.
func (e *edit) unplayed(batch Batch) []engine.Move {
	if batch.Stream == 0 || len(batch.Moves) == 0 {
		return batch.Moves
	}
	// A page has one stream, and a stream that is dropped could be played twice.
	const mostStreams = match.MaxSteps
	stream := storage.MoveStream{ID: batch.Stream}
	if i := slices.IndexFunc(e.game.Streams, func(s storage.MoveStream) bool { return s.ID == batch.Stream }); i >= 0 {
		stream = e.game.Streams[i]
		e.game.Streams = slices.Delete(e.game.Streams, i, i+1)
	}
	moves := batch.Moves
	if stream.Played >= batch.First {
		moves = moves[min(stream.Played-batch.First+1, uint64(len(moves))):]
	}
	stream.Played = max(stream.Played, batch.First+uint64(len(batch.Moves))-1)
	e.game.Streams, e.turn.StreamPlayed = recent.Append(e.game.Streams, stream, mostStreams), stream.Played
	return moves
}

// chordsOver reports whether a chord relied on one of the flags. Whether it met
// a mine plays no part, so a refusal tells nothing new.
func chordsOver(flags []engine.Cell, played []engine.Move, view engine.View) bool {
	for _, flag := range flags {
		for n := range view.Neighbours(flag) {
			if slices.Contains(played, engine.Move{Action: engine.Chord, Cell: n}) {
				return true
			}
		}
	}
	return false
}

// skipped leaves out an open of a cell that the same batch had just uncovered,
// and a sweep that only followed other moves.
func skipped(moves, played []engine.Move, before, after engine.View) (skips []Skip) {
	if len(moves) == 1 && len(played) > 0 {
		return nil
	}
	done := make(map[engine.Cell]bool, len(played))
	for _, move := range played {
		done[move.Cell] = true
	}
	for _, move := range moves {
		if move.Action == engine.Sweep {
			if len(moves) == 1 {
				skips = append(skips, Skip{Move: move})
			}
			continue
		}
		if done[move.Cell] || before.At(move.Cell) != after.At(move.Cell) {
			continue
		}
		skip := Skip{Move: move, Tile: after.At(move.Cell)}
		for n := range after.Neighbours(move.Cell) {
			if tile := after.At(n); tile == engine.Flagged || tile == engine.Mine {
				skip.Flags++
			}
		}
		skips, done[move.Cell] = append(skips, skip), true
	}
	return skips
}
