package play

import (
	"sync"

	"github.com/minesweeper/minesweeper/storage"
)

// lastSaved is a small cache of the games that were just saved from the tap board.
// Loading a game replays all of its moves, which fast tapping would do many times a second.
//
// A cached game can be out of date, since the store also changes games by itself. That is
// safe, because the store refuses to save such a game, and the change is then tried again.
type lastSaved struct {
	mu    sync.Mutex
	games map[uint64]*storage.Game
}

const mostLastSaved = 32

// take removes a game from the cache and returns it. It returns nil if the game is not there.
func (l *lastSaved) take(id uint64) *storage.Game {
	l.mu.Lock()
	defer l.mu.Unlock()
	game := l.games[id]
	delete(l.games, id)
	return game
}

// keep adds a game to the cache. If the cache is full, it first drops one at random.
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
