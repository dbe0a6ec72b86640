package match

import (
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// Bar is a reason that bars a match from setting a record. The empty Bar is none.
type Bar string

// The bars.
const (
	NotSolo     Bar = "not-solo"
	CustomBoard Bar = "custom"
	NarrowRules Bar = "narrow"
	WasAssisted Bar = "assisted"
	NoTime      Bar = "no-time" // won in the turn that dealt the board
	Low3BV      Bar = "low-3bv"
	TooFast     Bar = "too-fast" // see Score.TooFast
)

// Bar says why the match sets no record. While it runs, only the reasons that
// tell nothing about the layout count.
func (m *Match) Bar() Bar {
	r := m.record
	switch {
	case !m.Rules().Ranked:
		return NotSolo
	case r.Level == engine.Custom && m.Rules().ToOrder:
		return CustomBoard
	case r.Narrow:
		return NarrowRules
	case r.Aid != "":
		return WasAssisted
	case m.State() != Won:
		return ""
	case m.wonAtOnce():
		return NoTime
	case m.layout.ThreeBV() < r.Level.Least3BV():
		return Low3BV
	case m.Score().TooFast():
		return TooFast
	}
	return ""
}

func (m *Match) wonAtOnce() bool {
	dealtByAMove := m.Rules().ToOrder
	return m.State() == Won && (m.Elapsed() == 0 || dealtByAMove && m.lastTurnStart() <= m.dealingStep())
}

// Score measures a match that is over.
type Score struct {
	// Time is zero for a win in the turn that dealt the board.
	Time time.Duration
	// ThreeBV is the board's, and Cleared the part of it that was done.
	ThreeBV, Cleared int
	Moves            int
	// Decisions stands in for ThreeBV and Cleared where the bot plays the obvious moves. It counts the turns that opened something.
	Decisions int
	// leastDecisions is how many of them the board is sure to hold.
	leastDecisions int
	// downtime is what Time leaves out. The player could think meanwhile, so it counts in their pace.
	downtime time.Duration
}

// TooFast reports whether the pace was beyond the best human play: above 10 3BV
// a second, or under 0.4 seconds for each decision. Such a win enters no table.
func (s Score) TooFast() bool {
	const fastestPer3BV, fastestDecision = time.Second / 10, 400 * time.Millisecond
	fastest := time.Duration(s.Cleared)*fastestPer3BV + time.Duration(max(s.Decisions, s.leastDecisions))*fastestDecision
	return s.Time > 0 && s.Time+s.downtime < fastest
}

// Score is zero until the match is over, since 3BV tells of the hidden layout.
func (m *Match) Score() Score {
	if !m.Over() || !m.Dealt() {
		return Score{}
	}
	s := Score{Moves: len(m.record.Steps), downtime: m.record.Downtime.between(m.record.Created, m.record.Touched)}
	if m.variant.playsObvious(m) {
		s.Decisions, s.leastDecisions = m.decisions(), solver.HardGrade(m.record.Spec).Cruxes
	} else {
		s.ThreeBV = m.layout.ThreeBV()
		s.Cleared = s.ThreeBV - m.layout.ThreeBVLeft(m.game.View())
	}
	if !m.wonAtOnce() {
		s.Time = m.Elapsed()
	}
	return s
}

// Credit is one player's share of the work on a board.
type Credit struct {
	Player Player
	// Cells counts those that the player's moves opened, and Flags those of the
	// player's flags that stand on mines.
	Cells, Flags int
}

// Credits lists those who moved in a match that is over, most cells first. It is nil unless they played together.
func (m *Match) Credits() []Credit {
	if !m.Over() || !m.Dealt() || m.Rules().Movers != Anyone {
		return nil
	}
	credits := make([]Credit, len(m.record.Players))
	moved, flagger := make([]bool, len(credits)), map[engine.Cell]int{}
	past := m.asOf(0)
	for i, step := range m.record.Steps {
		before := past.game.Opened()
		past.replayStep(m.record.Steps[i:])
		moved[step.Seat] = true
		credits[step.Seat].Player = m.record.Players[step.Seat]
		credits[step.Seat].Cells += past.game.Opened() - before
		if step.Move.Action == engine.Flag && m.layout.IsMine(step.Move.Cell) {
			flagger[step.Move.Cell] = step.Seat
		} else if step.Move.Action == engine.Unflag {
			delete(flagger, step.Move.Cell)
		}
	}
	for _, seat := range flagger {
		credits[seat].Flags++
	}
	var earned []Credit
	for seat, credit := range credits {
		if moved[seat] {
			earned = append(earned, credit)
		}
	}
	slices.SortStableFunc(earned, func(a, b Credit) int { return b.Cells - a.Cells })
	return earned
}
