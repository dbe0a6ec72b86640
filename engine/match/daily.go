package match

import (
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

// Daily is one attempt at the board that everyone has that day. Its mines are
// never shown, since others have yet to play it.
const Daily Mode = "daily"

type daily struct{ safeDefaults }

func (daily) rules() Rules { return Rules{Travels: true, Preset: true, OnceADay: true, Ranked: true} }

// NewDaily starts an attempt at the day's board, with its opening made and its clock running.
func NewDaily(player Player, layout engine.Layout, opening engine.Cell, at time.Time) (*Match, error) {
	return Restore(Record{
		Settings: Settings{Mode: Daily, Level: engine.Intermediate, Spec: layout.Spec(), Board: NoGuess},
		Players:  []Player{player}, Mines: layout.Mines(), Opening: opening, Created: at, Touched: at,
	})
}

// Closed reports whether the day's daily can no longer rank. An attempt may run
// over one midnight.
func (d Day) Closed(at time.Time) bool { return DayOf(at) > d+1 }

func (d daily) mayReplay(m *Match, p Player, at time.Time) bool {
	return d.safeDefaults.mayReplay(m, p, at) || m.Day().Closed(at)
}

func (daily) marks(r Result, _ Career) Marks {
	if r.Day.Closed(r.At) {
		return Marks{}
	}
	return Marks{Daily: r.RankedTime}
}

// countStreak counts consecutive days. An attempt left over from before the
// latest win changes nothing.
func (d daily) countStreak(c *Career, t *Tally, r Result) {
	if r.Day < c.LastDaily {
		return
	}
	if r.Outcome == Victory {
		if !r.Unassisted || r.Day != c.LastDaily+1 {
			t.Streak = 0
		}
		c.LastDaily = r.Day
	}
	d.safeDefaults.countStreak(c, t, r)
}

// DailyStreak counts the dailies won on consecutive days, up to today or yesterday.
func (c Career) DailyStreak(today Day) int {
	if c.LastDaily < today-1 {
		return 0
	}
	return c.Tally(Daily, "", "").Streak
}
