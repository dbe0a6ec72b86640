package play

import (
	"cmp"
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
	// Actions is what may follow. HarderUsed says that the step up which a win grants has been taken.
	Actions    []Action
	HarderUsed bool
	// Next is the state of a shared game's rematch or next board, while that is not over.
	Next match.State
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

func (s *Service) endingOf(g *storage.Game) *Ending {
	m := g.Match
	e := &Ending{
		Score: m.Score(), Unranked: m.Bar(), Honours: g.Honours, Credits: m.Credits(),
		HarderUsed: g.Sequel != 0 && m.Rules().Repeatable,
	}
	if m.Rules().Shared() {
		e.Next = cmp.Or(s.unfinishedState(g.Sequel), s.unfinishedState(g.Rerun))
	}
	if loss, lost := m.Loss(); lost {
		e.Loss = &loss
		if m.Rules().Aids && loss.Before.Opened() > 0 {
			e.Verdict = judge(loss)
		}
	}
	e.Actions = actionsAfter(m, e)
	return e
}

func judge(loss match.Loss) *Verdict {
	analysis, err := solver.Analyze(loss.Before)
	if err != nil {
		return &Verdict{TooHard: true}
	}
	v := &Verdict{Risk: analysis.Probability[loss.Before.Index(loss.Exploded)], Proved: slices.Contains(analysis.Mines, loss.Exploded)}
	if len(analysis.Safe) > 0 {
		v.Safe = new(loss.Exploded.Nearest(analysis.Safe))
	}
	return v
}
