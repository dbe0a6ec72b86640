package play

import (
	"cmp"
	"context"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// Ending is how a game ended, and what may follow it.
type Ending struct {
	Score match.Score
	// Unranked says why the game set no record.
	Unranked match.Bar
	Honours  match.Honours
	// Credits is filled in where anyone could join.
	Credits []match.Credit
	// Loss is nil unless a mine ended the game. Fatal is the review's judgement
	// of that move, and is nil too in a mode without aids.
	Loss  *match.Loss
	Fatal *match.Moment
	// Actions is what may follow. HarderUsed says that the step up which a win grants has been taken.
	Actions    []Action
	HarderUsed bool
	// Next is the state of a shared game's rematch or next board, while that is not over.
	Next match.State
}

func (s *Service) endingOf(g *storage.Game) *Ending {
	m := g.Match
	e := &Ending{
		Score: m.Score(), Unranked: m.Bar(), Honours: g.Honours, Credits: m.Credits(),
		HarderUsed: g.Sequel != 0 && m.Rules().ToOrder,
	}
	if m.Rules().Shared() {
		e.Next = cmp.Or(s.unfinishedState(g.Sequel), s.unfinishedState(g.Rerun))
	}
	if loss, lost := m.Loss(); lost {
		e.Loss = &loss
		if m.Rules().Aids {
			e.Fatal = new(m.FatalMoment(context.Background())) // the solver bounds its own work
		}
	}
	e.Actions = actionsAfter(m, e)
	return e
}
