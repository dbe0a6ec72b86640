package play

import (
	"sync"

	"github.com/minesweeper/minesweeper/storage"
)

// lastSaved keeps a few games as they were just saved, so that the next tap need
// not replay every move. The store may have changed one since, so nothing counts
// that was done to it until the store has taken the result.
type lastSaved struct {
	mu    sync.Mutex
	games map[uint64]*storage.Game
}

const mostLastSaved = 32

// take hands a game over, or nil.
func (l *lastSaved) take(id uint64) *storage.Game {
	l.mu.Lock()
	defer l.mu.Unlock()
	game := l.games[id]
	delete(l.games, id)
	return game
}

// keep drops any other game to make room.
func (l *lastSaved) keep(game *storage.Game) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.games == nil {
		l.games = map[uint64]*storage.Game{}
	}
	for id := range l.games {
		if len(l.games) < mostLastSaved {
			break
		}
		delete(l.games, id)
	}
	l.games[game.ID] = game
}
