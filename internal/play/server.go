package play

import (
	"errors"
	"fmt"
	"time"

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
	now, known := s.trustedNow()
	server, err := s.store.ChangeServer(guild, func(server *storage.Server) {
		held := holdsCups(*server)
		change(server)
		if !held && holdsCups(*server) { // one that is switched on owes no cup for yesterday
			server.Cup.Day = max(server.Cup.Day, match.DayOf(s.Now())-1)
		}
		server.PostDue = time.Time{}
		if known && server.Schedule.On { // a host's own clock could put the post off for days
			server.PostDue = postDue(*server, now)
		}
	})
	return server, notSaved(err)
}

// Turnouts is how much a server has played in two weeks.
type Turnouts struct{ ThisWeek, LastWeek storage.Turnout }

// Turnouts gives a server's as of a time.
func (s *Service) Turnouts(guild uint64, now time.Time) (Turnouts, error) {
	today := match.DayOf(now)
	thisWeek, err := s.store.Turnout(guild, today)
	lastWeek, errOfLast := s.store.Turnout(guild, match.Week.Back(today, 1))
	return Turnouts{thisWeek, lastWeek}, errors.Join(err, errOfLast)
}

// ClaimOffer reports whether to tell a manager of the daily post. It does so once, in a server that has never set one up.
func (s *Service) ClaimOffer(guild uint64) (owed bool, err error) {
	owes := func(server storage.Server) bool { return !server.Offered && server.Schedule == storage.PostSchedule{} }
	if server, err := s.Server(guild); err != nil || !owes(server) {
		return false, err
	}
	_, err = s.ChangeServer(guild, func(server *storage.Server) { owed, server.Offered = owes(*server), true })
	return owed && err == nil, err
}
