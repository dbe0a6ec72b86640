package match

import "github.com/minesweeper/minesweeper/engine"

// Solo is one player on a board of their own.
const Solo Mode = "solo"

type solo struct{ safeDefaults }

func (solo) rules() Rules {
	return Rules{Watchable: true, Travels: true, Aids: true, ToOrder: true, Ranked: true, Limited: true, Reviewable: true}
}

func (solo) showsMines(*Match) bool { return true }

func (solo) byLevel() bool { return true }

func (solo) reward(_ *Match, e *Effect, honours *Honours, _ Past) {
	switch {
	case !e.isFairWin():
	case e.Level == engine.Custom:
		e.Marks = offered(Mark{Ladder, int64(e.Rung)})
	default:
		e.Marks = offered(Mark{Streaks, int64(honours.Streak)}, Mark{Times, e.RankedTime.Milliseconds()})
	}
}
