package narrate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// obviousMoves tells what the bot has just played, if anything.
func (n Narrator) obviousMoves() string {
	did, w := n.Game.ObviousMoves, n.Words
	switch {
	case len(did.Opened) == 0 && len(did.Flagged) == 0:
		return ""
	case len(did.Flagged) == 0:
		return w.Plural("think.opened", len(did.Opened), nil)
	case len(did.Opened) == 0:
		return w.Plural("think.flagged", len(did.Flagged), nil)
	}
	return w.Plural("think.opened-and-flagged", len(did.Opened), locale.Args{"Flags": strconv.Itoa(len(did.Flagged))})
}

// FreshCells gives the cells that the bot has just played, except at the start, when that is all of them.
func FreshCells(game play.Snapshot) []engine.Cell {
	fresh := slices.Concat(game.ObviousMoves.Opened, game.ObviousMoves.Flagged)
	if game.Over() || game.Steps == 0 || game.Rules.ToOrder && game.Steps == 1 {
		return nil
	}
	return fresh
}

// puzzleTask says what to do in a puzzle that is running.
func (n Narrator) puzzleTask() string {
	g := n.Game
	if len(g.LastMoves) == 0 {
		return n.Words.Say("puzzle.task")
	}
	right := n.Words.Fill("puzzle.right", locale.Args{"Cell": g.LastMoves[len(g.LastMoves)-1].Cell.String()})
	return locale.Sentences(right, n.obviousMoves(), n.Words.Say("puzzle.go-on"))
}

// Miss answers a move that nothing proved. The front end marks the miss's Mines in red.
func (n Narrator) Miss(miss play.Miss) string {
	w, args := n.Words, locale.Args{"Cell": miss.Move.Cell.String()}
	switch {
	case n.Game.View.At(miss.Move.Cell) == engine.Flagged:
		return w.Fill("learn.flag-stays", args)
	case n.Game.Rules.Family == match.LessonFamily:
		return n.lessonMiss(miss, args)
	case miss.Disproof != nil:
		return w.Fill("puzzle.must-be-mine", args)
	}
	return w.Fill("puzzle.could-be-mine", args)
}

func (n Narrator) lessonMiss(miss play.Miss, args locale.Args) string {
	switch w := n.Words; {
	case miss.Disproof == nil:
		return w.Fill("learn.unproved", args)
	case miss.Disproof.Reason == solver.OneNumber:
		return locale.Sentences(w.Say("learn.not-there"), Hint(w, n.Game.View, *miss.Disproof))
	case miss.Mines == nil:
		return w.Fill("learn.no-mine", args)
	default:
		return w.Fill("learn.is-mine", args)
	}
}

// Rated tells how a puzzle has moved its player's rating, once it has.
func (n Narrator) Rated() string {
	change := n.Game.Rated
	if change == nil {
		return ""
	}
	return n.Words.Fill("puzzle.your-rating", locale.Args{"Rating": strconv.Itoa(change.Rating), "Change": Signed(change.By)})
}

// Signed gives a change with its sign.
func Signed(change int) string { return strings.Replace(fmt.Sprintf("%+d", change), "-", "−", 1) }

// Squares has one for each decision of a puzzle, and tells nothing of the board.
func Squares(solving match.Solving) string {
	var line strings.Builder
	for _, decision := range solving.Decisions {
		line.WriteString([]string{match.AtOnce: "🟩", match.AfterAMiss: "🟥", match.AfterTheProof: "🟨"}[decision])
	}
	return line.String()
}

// Misses words a count of misses.
func Misses(words locale.Words, count int) string {
	if count == 0 {
		return words.Say("puzzle.no-miss")
	}
	return words.Plural("puzzle.misses", count, nil)
}

func (n Narrator) puzzleEnding() []Line {
	g, w := n.Game, n.Words
	switch {
	case g.State != match.Won:
		return slices.Concat(major(w.Say("puzzle.given-up")), major(n.Rated()))
	case g.Rules.Fleeting:
		return major(locale.Sentences(w.Say("learn.solved"), w.Fill("review.retried", locale.Args{"Cell": g.LastMoves[0].Cell.String()})))
	}
	solved := w.Fill("puzzle.solved", locale.Args{"Time": w.Duration(g.Elapsed)})
	story := slices.Concat(major(solved), major(Phrases(Squares(g.Solving), Misses(w, g.Solving.Misses))), major(n.Rated()))
	switch {
	case !g.Rules.Daily():
		return story
	case g.Ending.Score.TooFast():
		return append(story, minor(w.Say("unranked.too-fast"))...)
	case g.Day.Closed(g.Touched):
		return append(story, minor(w.Say("unranked.day-closed"))...)
	}
	return append(story, major(Phrases(n.ranks(), n.Streak()))...)
}
