package play

import (
	"errors"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// PrivateByChoice reports whether the game is private because its player wanted that.
func (s Snapshot) PrivateByChoice() bool { return s.Private && s.Rules.Watchable && !s.Announced }

// AnnouncesAfter gives Order.Announced for a solo game that is started from an earlier one.
func (s *Service) AnnouncesAfter(r Request, earlier Snapshot) bool {
	server, _ := s.Server(r.Guild)    // the start itself reports a store that cannot be read
	profile, _ := s.Profile(r.Player) // likewise
	return server.PrivateSolo && !profile.Preferences.Private && !earlier.PrivateByChoice()
}

func (s *Service) announcesSequel(r Request, earlier *storage.Game) bool {
	return s.AnnouncesAfter(r, Snapshot{Private: earlier.Private, Announced: earlier.Announced, Rules: earlier.Match.Rules()})
}

func owesResult(g *storage.Game) bool {
	state := g.Match.State()
	return g.Announced && !g.ResultPosted && (state == match.Won || state == match.Lost)
}

// ClaimResult is true once for an announced game, even if it is lost, undone and then won.
// It tells no watcher, since nothing that they show has changed.
func (s *Service) ClaimResult(id uint64) (claimed bool, err error) {
	defer s.gameLocks.lock(id)()
	game, err := s.load(id)
	if errors.Is(err, ErrGone) {
		return false, nil
	} else if err != nil || !game.Announced || game.ResultPosted {
		return false, err
	}
	game.ResultPosted = true
	_, err = s.store.Save(storage.Actor{}, game)
	return err == nil, notSaved(err)
}
