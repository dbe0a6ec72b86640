package play

import (
	"fmt"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// Leaderboard gives up to limit entries of a table, after skipping offset, with the asker's own.
func (s *Service) Leaderboard(table storage.Table, asker match.Player, offset, limit int) (storage.Page, error) {
	page, err := s.store.Leaderboard(table, asker, offset, limit)
	if err != nil {
		return storage.Page{}, fmt.Errorf("read a leaderboard: %w", err)
	}
	return page, nil
}

// Strike keeps a player out of a server's tables.
func (s *Service) Strike(guild uint64, p match.Player) error {
	return notSaved(s.store.Strike(guild, p))
}
