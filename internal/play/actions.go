package play

import (
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

// Action is something that a player can ask of a game, besides opening a cell.
type Action string

// The actions on a game that is not over.
const (
	Flag    Action = "flag" // flags, and so chords and sweeps
	Restart Action = "restart"
	Hint    Action = "hint"
	Odds    Action = "odds"
	Proof   Action = "proof"
	Accept  Action = "accept"
	Claim   Action = "claim"
	Resign  Action = "resign"
	// OwnControls is a private copy of a board on which others move at the same time.
	OwnControls Action = "own-controls"
)

// The actions on a game that is over.
const (
	Why     Action = "why"
	Study   Action = "review"
	Undo    Action = "undo"
	Harder  Action = "harder"
	Again   Action = "again"
	Rematch Action = "rematch"
	Share   Action = "share"
	Watch   Action = "replay"
	// NextPuzzle leads from a puzzle, or from the last lesson, to a rated one.
	NextPuzzle Action = "puzzle"
	NextLesson Action = "lesson"
)

// Everyone is the viewer of a message. Such a viewer is offered what is open to any player, now or later.
const Everyone match.Player = 0

// Actions lists what is open to a viewer. Front ends draw this list, and the service still judges each request.
func (s Snapshot) Actions(viewer match.Player, now time.Time) []Action {
	if viewer != Everyone && !s.Admits(viewer) && s.Over() {
		return slices.DeleteFunc(slices.Clone(s.Ending.Actions), func(a Action) bool { return a != Study })
	}
	if s.Over() {
		return s.Ending.Actions
	}
	var open offers
	open.add(Flag, !s.Rules.NoFlags)
	open.add(Restart, s.Rules.ToOrder && !s.Rules.Shared())
	open.add(Hint, s.Rules.Aids)
	open.add(Odds, s.Rules.Aids)
	open.add(Proof, s.Rules.Judged())
	open.add(Accept, s.State == match.Invited && s.SeatOf(viewer) != 0)
	open.add(Claim, s.mayClaim(viewer, now))
	open.add(Resign, viewer == Everyone || s.Resigner == 0 || s.Resigner == viewer)
	open.add(OwnControls, s.Rules.Movers == match.Anyone)
	return open
}

// Offers reports whether an action is open to Everyone.
func (s Snapshot) Offers(action Action) bool {
	return slices.Contains(s.Actions(Everyone, time.Time{}), action)
}

func (s Snapshot) mayClaim(viewer match.Player, now time.Time) bool {
	if !s.Rules.InTurns() || s.State != match.Running || s.AgainstBot() {
		return false
	}
	return viewer == Everyone || s.Standing.Turn != s.SeatOf(viewer) && !now.Before(s.Claimable)
}

// actionsAfter lists what can follow a game that is over.
func actionsAfter(m *match.Match, end *Ending) []Action {
	_, noHarder := m.Harder()
	var open offers
	open.add(Why, end.Loss != nil && m.Rules().Reviewable)
	open.add(Study, (end.Score.Moves > 0 || m.HasProgress()) && m.Rules().Reviewable)
	open.add(Undo, m.State() == match.Lost && m.Rules().Aids)
	open.add(Harder, noHarder == nil && (!end.HarderUsed || end.Next != ""))
	open.add(Again, m.Rules().ToOrder)
	open.add(Rematch, m.Rules().InTurns() && m.Dealt() && !hasLostAPlayer(m))
	open.add(Share, m.Rules().Daily())
	if m.Rules().Judged() {
		moreLessons := m.Rules().Family == match.LessonFamily && m.Solving().Topic.Next() != ""
		open.add(NextLesson, moreLessons)
		open.add(NextPuzzle, !moreLessons)
		return open
	}
	open.add(Watch, end.Score.Moves > 0 && m.MayReplay(m.Players()[0], m.Touched()))
	return open
}

type offers []Action

func (o *offers) add(action Action, open bool) {
	if open {
		*o = append(*o, action)
	}
}
