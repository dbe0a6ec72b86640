package play

import (
	"errors"
	"fmt"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// Server gives a server's set-up. Outside a server that is the defaults.
func (s *Service) Server(guild uint64) (storage.Server, error) {
	server, err := s.store.Server(guild)
	if err != nil {
		return storage.Server{}, fmt.Errorf("load server %d: %w", guild, err)
	}
	return server, nil
}

// ChangeServer applies change, perhaps more than once, and gives the outcome.
// The caller has checked that the asker manages the server.
func (s *Service) ChangeServer(guild uint64, change func(*storage.Server)) (storage.Server, error) {
	server, err := s.store.ChangeServer(guild, change)
	return server, notSaved(err)
}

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
func (s *Service) ClaimResult(id uint64) (claimed bool, err error) {
	now := s.Now()
	_, err = s.change(Request{ID: NewID(now), At: now}, id, func(e *edit) error {
		claimed = e.game.Announced && !e.game.ResultPosted
		e.game.ResultPosted, e.readOnly = true, !claimed
		return nil
	})
	if errors.Is(err, ErrGone) {
		return false, nil
	}
	return claimed && err == nil, err
}
