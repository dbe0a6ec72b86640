package narrate

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// Status is what a game has to say that its board does not show. What does not
// apply is empty. A front end lays out as much of the rest as it has room for.
type Status struct {
	// Ending is all that a game says once it is over.
	Ending []Line
	// Challenge asks for an opponent. DuelRules stand until the first pick.
	Challenge, DuelRules string
	// Task says what to do in a puzzle.
	Task string
	// Welcome, FirstMove and ThinkRules stand until a board is dealt.
	Welcome, FirstMove, ThinkRules string
	// Newcomer gives the rules to someone who has never finished a game.
	Newcomer string
	// LastTurn tells who has just played what, on a shared board.
	LastTurn string
	// ObviousMoves tells what the bot did after it, on a Think board.
	ObviousMoves string
	// Late marks a daily board of an earlier day.
	Late string
	// LifeLost and WrongFlags are warnings.
	LifeLost, WrongFlags string
	// Assisted says why the game can set no record, or that a full set of flags has a wrong one.
	Assisted []Line
}

// Status chooses what to say of the game, for chat and the page alike.
func (n Narrator) Status(now time.Time) Status {
	switch g := n.Game; {
	case g.Over():
		return Status{Ending: slices.Concat(n.Ending(), n.raceNote())}
	case g.Rules.InTurns():
		return n.duelStatus()
	case g.Rules.Judged():
		return Status{Task: n.puzzleTask()}
	}
	return n.boardStatus(now)
}

// Target says how many mines win a duel.
func (n Narrator) Target() string {
	return n.Words.Fill("duel.target", locale.Args{"Target": strconv.Itoa(n.Game.MinesToWin())})
}

func (n Narrator) duelStatus() (status Status) {
	g, w := n.Game, n.Words
	args := locale.Args{"Challenger": n.Name(0), "Opponent": n.Name(1), "Target": strconv.Itoa(g.MinesToWin())}
	if len(g.LastMoves) > 0 {
		status.LastTurn = w.Fill("duel.picked", locale.Args{"Name": n.Name(g.LastSeat), "Cells": w.Cells(LastCells(g))})
	}
	if g.View.Count(engine.Covered) == g.View.Cells() {
		status.DuelRules = w.Fill("duel.rules", args)
	}
	switch opponent := g.Seats[1].Player; {
	case g.State != match.Invited:
	case opponent == 0:
		status.Challenge = w.Fill("duel.open-challenge", args)
	default:
		if n.Mention != nil {
			args["Opponent"] = n.Mention(opponent)
		}
		status.Challenge = w.Fill("duel.challenge", args)
	}
	return status
}

func (n Narrator) boardStatus(now time.Time) Status {
	g, w := n.Game, n.Words
	status := Status{LifeLost: n.lifeLost(), WrongFlags: wrongFlags(w, g.WrongFlags()), Assisted: n.Assisted()}
	if !g.Dealt {
		status.FirstMove = w.Say("board.first-move")
	}
	if g.ForNewcomer {
		status.Newcomer = w.Say("board.newcomer")
	}
	if g.Rules.Daily() && g.Day != match.DayOf(now) {
		status.Late = w.Say("daily.not-today")
	}
	if g.Rules.Shared() && !g.Dealt {
		status.Welcome = w.Fill("coop.welcome", locale.Args{"Lives": strconv.Itoa(g.Lives)})
	}
	if g.Rules.Shared() && len(g.LastMoves) > 0 {
		status.LastTurn = w.Fill("coop.last", locale.Args{"Name": n.Name(g.LastSeat), "Move": n.LastMove()})
	}
	if g.Kind == match.Think && g.Dealt {
		status.ObviousMoves = cmp.Or(n.obviousMoves(), w.Say("think.nothing-obvious"))
	} else if g.Kind == match.Think {
		status.ThinkRules = w.Say("think.welcome")
	}
	return status
}

// lifeLost tells of the mine that the last turn opened, if it cost only a life.
func (n Narrator) lifeLost() string {
	if n.Game.LifeLost == nil {
		return ""
	}
	key := "coop.life-lost"
	if n.Game.SitsOut {
		key = "coop.sits-out"
	}
	return n.Words.Plural(key, n.Game.Lives, locale.Args{"Name": n.Name(n.Game.LastSeat), "Mine": n.Game.LifeLost.String()})
}
