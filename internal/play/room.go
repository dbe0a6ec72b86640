package play

import (
	"errors"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// TooManyGames is the error of a game that needs one with progress to end first.
// Nothing changes until the request is made again, with GiveUp set to one of the Choices.
type TooManyGames struct {
	// Choices has the one that has been idle longest first.
	Choices []Snapshot
}

func (*TooManyGames) Error() string { return "the player must give up a game first" }

func (s *Service) tooManyGames(full *storage.NoRoom) error {
	choices, err := s.snapshots(full.Running)
	if err != nil {
		return err
	}
	return &TooManyGames{choices}
}

func (s *Service) snapshots(games []*storage.Game) (list []Snapshot, err error) {
	for _, game := range games {
		snap, err := s.snapshot(game)
		if err != nil {
			return nil, err
		}
		list = append(list, snap)
	}
	return list, nil
}

// announceEnded tells the watchers of a game that has made room for another.
func (s *Service) announceEnded(game storage.Ended) {
	if game.Discarded {
		s.watchers.tell(Snapshot{ID: game.ID, Revision: game.Revision() + 1, Discarded: true}, Request{})
		return
	}
	s.announceStored(game.ID)
}

// Restart is Again, and also ends the earlier game if it is a running solo one.
// It gives ErrConfirm first if that is over half cleared, is a rung of Harder,
// or would end a streak.
func (s *Service) Restart(r Request, id uint64, confirmed bool) (Turn, error) {
	earlier, err := s.load(id)
	if err != nil || earlier.Match.Over() || earlier.Match.Rules().Shared() || !earlier.Match.Rules().ToOrder {
		return s.Again(r, id)
	}
	m := earlier.Match
	if !m.Admits(r.Player) {
		return Turn{}, match.ErrNotYours
	}
	order, err := s.orderLike(r, earlier, m.Again())
	if err != nil {
		return Turn{}, err
	}
	if !confirmed && m.HasProgress() {
		halfCleared := 2*m.View().Opened() > m.Settings().Spec.Cells()-m.Settings().Spec.Mines
		_ = m.Resign(r.Player, r.At) // on this copy alone, to learn what it would cost
		if halfCleared || m.Settings().Rung > 0 || s.endsAStreak(m.Results()) {
			return Turn{}, ErrConfirm
		}
	}
	r.GiveUp = id
	return s.Start(r, order)
}

// Successor gives id while that game is stored. Once it is gone, as after a restart on the tap
// board, it gives the player's latest running game that began after it, if they have one.
func (s *Service) Successor(p match.Player, id uint64) uint64 {
	if _, err := s.load(id); id == 0 || !errors.Is(err, ErrGone) {
		return id
	}
	running, _ := s.store.Unfinished(p, 0, mostListed) // if they cannot be read, the game is simply gone
	for _, game := range running {
		if game.ID > id && game.Match.Rules().ToOrder {
			return game.ID
		}
	}
	return id
}
