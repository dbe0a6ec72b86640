package match

import (
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// Daily is one attempt at the board that everyone has that day. Its mines are
// never shown, since others have yet to play it.
const Daily Mode = "daily"

// DailyBoards is the series that Daily plays.
const DailyBoards Series = "boards"

type daily struct{ safeDefaults }

func (daily) rules() Rules {
	return Rules{Travels: true, Preset: true, Series: DailyBoards, Ranked: true, Reviewable: true}
}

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

// Run is consecutive days.
type Run struct{ First, Last Day }

func (r Run) days() int { return int(r.Last-r.First) + 1 }

func (daily) tally(c *Career, t *Tally, r Result) {
	t.Runs = c.runs(*t)
	t.countDay(r)
	if r.isFairWin() {
		c.LastDaily = max(c.LastDaily, r.Day)
	}
}

// runs makes up a tally's last run for a career from before runs were kept.
func (c Career) runs(t Tally) []Run {
	if len(t.Runs) == 0 && t.Streak > 0 {
		return []Run{{c.LastDaily - Day(t.Streak) + 1, c.LastDaily}}
	}
	return t.Runs
}

// countDay counts consecutive days, in whichever order their attempts end.
func (t *Tally) countDay(r Result) {
	if r.isFairWin() {
		t.BestStreak = max(t.BestStreak, t.addDay(r.Day).days())
	} else {
		t.LostDay = max(t.LostDay, r.Day)
	}
	t.Streak = 0
	if last := len(t.Runs) - 1; last >= 0 && t.Runs[last].Last >= t.LostDay {
		t.Streak = t.Runs[last].days()
	}
}

// addDay gives the run that the day is now part of.
func (t *Tally) addDay(day Day) Run {
	const mostRuns = 16 // an attempt is retired before as many can follow it
	joined := Run{day, day}
	var others []Run
	for _, run := range t.Runs {
		if run.First <= day+1 && day-1 <= run.Last {
			joined = Run{min(joined.First, run.First), max(joined.Last, run.Last)}
		} else {
			others = append(others, run)
		}
	}
	runs := append(others, joined)
	slices.SortFunc(runs, func(a, b Run) int { return int(a.First - b.First) })
	t.Runs = runs[max(0, len(runs)-mostRuns):]
	return joined
}

// DailyTally gives the sum for a mode with a board each day. Its streak counts only if it reaches today or yesterday.
func (c Career) DailyTally(mode Mode, today Day) Tally {
	t := c.Tally(mode, "", "")
	if runs := c.runs(t); len(runs) == 0 || runs[len(runs)-1].Last < today-1 {
		t.Streak = 0
	}
	return t
}

// SinceMonday counts from zero.
func (d Day) SinceMonday() int { return (int(d.Start().Weekday()) + 6) % 7 }

// BoardGrade is that of the day's board. It grows from one crux on Monday to hard on Sunday.
func (d Day) BoardGrade() solver.Grade {
	return []solver.Grade{
		{Cruxes: 1}, {Cruxes: 2}, {Cruxes: 2}, {Cruxes: 3}, {Cruxes: 3}, {Cruxes: 3, Deep: 1}, solver.HardGrade(engine.Intermediate.Spec()),
	}[d.SinceMonday()]
}
