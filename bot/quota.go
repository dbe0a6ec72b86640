package bot

import (
	"sync"

	"github.com/minesweeper/minesweeper/engine/match"
)

// quota bounds one kind of work in hand, in all and for each player, so that no player can starve the rest.
type quota struct {
	most, mostEach int

	mu     sync.Mutex
	total  int
	inHand map[match.Player]int
}

func newQuota(most, mostEach int) *quota {
	return &quota{most: most, mostEach: mostEach, inHand: map[match.Player]int{}}
}

// take never waits. If it admits the work, release must be called once.
func (q *quota) take(player match.Player) (release func(), admitted bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.total == q.most || q.inHand[player] == q.mostEach {
		return nil, false
	}
	q.total++
	q.inHand[player]++
	return func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.total--
		if q.inHand[player]--; q.inHand[player] == 0 {
			delete(q.inHand, player)
		}
	}, true
}

func (q *quota) holds(player match.Player) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.inHand[player] > 0
}
