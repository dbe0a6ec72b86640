package web

import (
	"maps"
	"sync"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
)

// expectation is a press that launched the Activity. Discord's launch carries no data, so it waits here.
type expectation struct {
	press play.Request
	game  uint64
	// shown holds if an Activity was already open, so that no sign-in need follow.
	shown bool
}

type expectations struct {
	mu       sync.Mutex
	byPlayer map[match.Player]expectation
	swept    time.Time
}

// HasActivity reports whether the page can sign players in from inside Discord.
func (s *Server) HasActivity() bool { return s.discord != nil }

// Expect remembers what the player's next Activity sign-in should open. Game
// zero is their latest one, or the choice of a level. Discord does not reload
// an Activity that is already open, so that one turns to the game at once.
//
// It reports false, and remembers nothing, if the player's last launch brought
// no sign-in. Discord may have refused it, so they should get a link instead.
func (s *Server) Expect(player play.Request, game uint64) bool {
	e := expectation{press: player, game: game}
	e.shown = s.sessions.summon(e)
	if last, waits := s.expected.take(player.Player, player.At); waits && !last.shown && !e.shown {
		return false
	}
	s.expected.add(e)
	return true
}

func (x *expectations) add(e expectation) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.byPlayer == nil {
		x.byPlayer = map[match.Player]expectation{}
	}
	if now := e.press.At; now.Sub(x.swept) > linkLife {
		x.swept = now
		maps.DeleteFunc(x.byPlayer, func(_ match.Player, old expectation) bool { return old.stale(now) })
	}
	x.byPlayer[e.press.Player] = e
}

func (x *expectations) take(p match.Player, now time.Time) (expectation, bool) {
	x.mu.Lock()
	defer x.mu.Unlock()
	e, found := x.byPlayer[p]
	delete(x.byPlayer, p)
	return e, found && !e.stale(now)
}

func (e expectation) stale(now time.Time) bool { return now.Sub(e.press.At) >= linkLife }
