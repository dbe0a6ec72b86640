package match

import "github.com/minesweeper/minesweeper/engine"

// Solo is one player on a board of their own.
const Solo Mode = "solo"

type solo struct{ safeDefaults }

func (solo) rules() Rules {
	return Rules{Watchable: true, Travels: true, Aids: true, Repeatable: true, Ranked: true, Limited: true, Reviewable: true}
}

func (solo) showsMines(*Match) bool { return true }

func (solo) byLevel() bool { return true }

func (solo) marks(r Result, c Career) Marks {
	if !r.isFairWin() {
		return Marks{}
	}
	if r.Level == engine.Custom {
		return Marks{Rung: r.Rung}
	}
	return Marks{Time: r.RankedTime, Streak: c.Tally(r.Mode, r.Level, r.Board).Streak}
}
