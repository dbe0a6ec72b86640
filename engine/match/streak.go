package match

import (
	"cmp"
	"slices"
	"time"
)

// bridgeSpan is how close two clears must be for a streak to bridge the UTC day between them.
// Clears on two of a player's own days in a row are always that close, in any time zone.
const bridgeSpan = 48 * time.Hour

// Run is a streak of days whose boards were cleared.
type Run struct {
	First, Last Day
	// Bridged counts the days between those two that were missed.
	Bridged int
	// FirstClear and LastClear are when the first and last days were cleared.
	FirstClear, LastClear time.Time
}

func (r Run) days() int { return int(r.Last-r.First) + 1 - r.Bridged }

// bridges reports whether a clear on the day after next carries the run on.
func (r Run) bridges(cleared time.Time) bool { return cleared.Sub(r.LastClear).Abs() < bridgeSpan }

// joinedTo gives the one run that two make, if they do. The second begins no sooner than the first.
func (r Run) joinedTo(next Run, lost Day) (joined Run, joins bool) {
	switch between := next.First - r.Last - 1; {
	case between < 0: // a day that was bridged has been cleared after all
		r.Bridged = max(0, r.Bridged-1)
		return r, true
	case between == 0, between == 1 && lost != r.Last+1 && r.bridges(next.FirstClear):
		return Run{r.First, next.Last, r.Bridged + int(between) + next.Bridged, r.FirstClear, next.LastClear}, true
	}
	return Run{}, false
}

// countDay counts days in a row, in whichever order they are cleared. A day that has been bridged stays so, even if its attempt is lost later.
func (t *Tally) countDay(r Result) {
	if r.isFairWin() {
		t.BestStreak = max(t.BestStreak, t.addClear(r.Day, r.At).days())
	} else {
		t.LostDay = max(t.LostDay, r.Day)
	}
	t.Streak = 0
	if last := len(t.Runs) - 1; last >= 0 && t.Runs[last].Last >= t.LostDay {
		t.Streak = t.Runs[last].days()
	}
}

// addClear gives the run that the day is now part of. It leaves the other runs as they are.
func (t *Tally) addClear(day Day, at time.Time) Run {
	const mostRuns = 16 // an attempt is retired before as many can follow it
	own := Run{First: day, Last: day, FirstClear: at, LastClear: at}
	var runs []Run
	for _, run := range t.Runs {
		earlier, later := run, own
		if own.First < run.First {
			earlier, later = own, run
		}
		if joined, joins := earlier.joinedTo(later, t.LostDay); joins && (earlier.Last == day || later.First == day) {
			own = joined
		} else {
			runs = append(runs, run)
		}
	}
	runs = append(runs, own)
	slices.SortFunc(runs, func(a, b Run) int { return cmp.Compare(a.First, b.First) })
	t.Runs = runs[max(0, len(runs)-mostRuns):]
	return own
}

// DailyTally gives the sum for a mode with a board each day. Its streak counts only while another clear could carry it on.
func (c Career) DailyTally(mode Mode, now time.Time) Tally {
	t := c.Tally(mode, "", "")
	if len(t.Runs) == 0 || !t.Runs[len(t.Runs)-1].lastsUntil(now) {
		t.Streak = 0
	}
	return t
}

func (r Run) lastsUntil(now time.Time) bool {
	missed := DayOf(now) - r.Last - 1
	return missed <= 0 || missed == 1 && r.bridges(now)
}

// Streak is the player's run of wins, as their statistics show it once the result has been added.
func (c Career) Streak(r Result) int {
	if r.Mode.Rules().Daily() {
		return c.DailyTally(r.Mode, r.At).Streak
	}
	return c.Tally(r.Mode, r.Level, r.Board).Streak
}
