package play

import (
	"fmt"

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
