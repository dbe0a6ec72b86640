package match

import (
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// Daily is one attempt at the board that everyone has that day. Its mines are
// never shown, since others have yet to play it.
const Daily Mode = "daily"

// Preset is a board that is dealt before its match, with the cell that starts open. A puzzle has a Setup too.
type Preset struct {
	Layout  engine.Layout
	Opening engine.Cell
	Setup   Setup
}

type daily struct{ safeDefaults }

func (daily) rules() Rules {
	return Rules{Travels: true, Preset: true, DailyContest: Dailies, Ranked: true, Reviewable: true}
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

func (daily) reward(_ *Match, e *Effect, _ *Honours, _ Past) {
	if !e.Day.Closed(e.At) {
		e.Marks = offered(Mark{Dailies, e.RankedTime.Milliseconds()})
	}
}

func (daily) tally(_ *Career, t *Tally, r Result) { t.countDay(r) }

// BoardGrade is that of the day's board. It grows from one crux on Monday to hard on Sunday.
func (d Day) BoardGrade() solver.Grade {
	return []solver.Grade{
		{Cruxes: 1}, {Cruxes: 2}, {Cruxes: 2}, {Cruxes: 3}, {Cruxes: 3}, {Cruxes: 3, Deep: 1}, solver.HardGrade(engine.Intermediate.Spec()),
	}[d.SinceMonday()]
}
