package web

import (
	"slices"
	"sync"

	"github.com/minesweeper/minesweeper/engine/match"
)

// sessions lists the pages that are signed in, each player's oldest first.
type sessions struct {
	mu       sync.Mutex
	byPlayer map[match.Player][]*session
	count    int
}

// join makes room by ending the player's oldest page. Refusing the newest would
// lock out someone whose earlier connections were cut and have yet to time out.
func (all *sessions) join(s *session, limits limits) (leave func(), err error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byPlayer == nil {
		all.byPlayer = map[match.Player][]*session{}
	}
	p := s.pass.Player
	if own := all.byPlayer[p]; len(own) >= limits.pages {
		close(own[0].displaced)
		all.remove(p, own[0])
	}
	if all.count >= limits.sessions {
		return nil, busy
	}
	all.byPlayer[p] = append(all.byPlayer[p], s)
	all.count++
	return func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		all.remove(p, s)
	}, nil
}

func (all *sessions) remove(p match.Player, s *session) {
	i := slices.Index(all.byPlayer[p], s)
	if i < 0 {
		return
	}
	all.count--
	if all.byPlayer[p] = slices.Delete(all.byPlayer[p], i, i+1); len(all.byPlayer[p]) == 0 {
		delete(all.byPlayer, p)
	}
}

// summon tells the player's open Activities of a press, and reports whether there are any.
func (all *sessions) summon(e expectation) (open bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, s := range all.byPlayer[e.press.Player] {
		open = open || s.summons != nil
		select {
		case s.summons <- e:
		default:
		}
	}
	return open
}
