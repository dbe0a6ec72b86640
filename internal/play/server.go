package play

import (
	"fmt"
	"time"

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
		change(server)
		server.PostDue = time.Time{}
		if known && server.Schedule.On { // a host's own clock could put the post off for days
			server.PostDue = postDue(*server, now)
		}
	})
	return server, notSaved(err)
}
