package play

import (
	"iter"

	"github.com/minesweeper/minesweeper/engine/match"
)

// Replay is a finished game from its first move to its last.
type Replay struct {
	Game Snapshot
	// Frames shows no more than Game does.
	Frames iter.Seq[match.Frame]
}

// Replay gives a game in at most the given number of frames, to someone who may watch it.
func (s *Service) Replay(r Request, id uint64, mostFrames int) (Replay, error) {
	game, err := s.load(id)
	if err != nil {
		return Replay{}, err
	}
	switch m := game.Match; {
	case !m.Admits(r.Player) && (game.Private || !m.Rules().Watchable):
		return Replay{}, match.ErrNotYours
	case !m.MayReplay(r.Player, r.At):
		return Replay{}, ErrNotOver
	}
	snap, err := s.snapshot(game)
	return Replay{snap, game.Match.Replay(mostFrames)}, err
}
