package play

import (
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/storage"
)

// Ending is how a game ended, and what may follow it.
type Ending struct {
	Score match.Score
	// Unranked says why the game set no record.
	Unranked match.Bar
	Honours  storage.Honours
	// Credits is filled in where anyone could join.
	Credits []match.Credit
	// Loss is nil unless a mine ended the game. Verdict is nil too in a mode
	// without aids, and where the fatal batch was sent before anything was open.
	Loss    *match.Loss
	Verdict *Verdict
	// CanHarder offers a step up, which HarderUsed says has been taken.
	CanHarder, HarderUsed bool
	CanUndo, CanReplay    bool
	// Followed marks a shared game whose rematch or next board is not over.
	Followed bool
}

// Verdict says whether a loss could have been avoided.
type Verdict struct {
	// TooHard means that the position could not be worked out, so the rest is zero.
	TooHard bool
	// Risk is the chance that the fatal cell had of being a mine. Proved marks a certainty.
	Risk   float64
	Proved bool
	// Safe is the nearest cell that was provably safe, if any was.
	Safe *engine.Cell
}

func endingOf(g *storage.Game) *Ending {
	m := g.Match
	_, noHarder := m.Harder()
	e := &Ending{
		Score: m.Score(), Unranked: m.Bar(), Honours: g.Honours,
		CanHarder: noHarder == nil, HarderUsed: g.Sequel != 0, CanUndo: m.State() == match.Lost && m.HasAids(),
	}
	e.CanReplay = e.Score.Moves > 0 && m.MayReplay(m.Players()[0], m.Touched())
	if m.Rules().OpenSeats {
		e.Credits = m.Credits()
	}
	if loss, lost := m.Loss(); lost {
		e.Loss = &loss
		if m.HasAids() && loss.Before.Opened() > 0 {
			e.Verdict = judge(loss)
		}
	}
	return e
}

func judge(loss match.Loss) *Verdict {
	analysis, err := solver.Analyze(loss.Before)
	if err != nil {
		return &Verdict{TooHard: true}
	}
	v := &Verdict{Risk: analysis.Probability[loss.Before.Index(loss.Exploded)], Proved: slices.Contains(analysis.Mines, loss.Exploded)}
	distance := func(c engine.Cell) int {
		across, down := c.Column-loss.Exploded.Column, c.Row-loss.Exploded.Row
		return across*across + down*down
	}
	if len(analysis.Safe) > 0 {
		v.Safe = new(slices.MinFunc(analysis.Safe, func(a, b engine.Cell) int { return distance(a) - distance(b) }))
	}
	return v
}
