package narrate

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// Summary tells how a game was played, in a few short lines. It names no player.
func Summary(w locale.Words, review play.Review) (lines []string) {
	add := func(key string, count int) {
		if count > 0 {
			lines = append(lines, w.Plural(key, count, nil))
		}
	}
	faults := review.Slips + review.NeedlessGuesses + review.WrongFlags + review.Unjudged
	switch {
	case review.Moves == 0:
		return []string{w.Say("review.no-moves")}
	case faults == 0 && !review.Game.WasUndone():
		lines = append(lines, w.Say("review.faultless"))
	}
	add("review.cruxes", review.Cruxes)
	add("review.slips", review.Slips)
	add("review.needless", review.NeedlessGuesses)
	if risks := review.ForcedRisks; len(risks) > 0 {
		const mostListed = 4
		var percents []string
		for _, risk := range risks {
			percents = append(percents, locale.Percent(risk))
		}
		lines = append(lines, w.Plural("review.forced", len(risks), locale.Args{"Risks": w.List(percents, mostListed)}))
	}
	add("review.wrong-flags", review.WrongFlags)
	add("review.unjudged", review.Unjudged)
	add("review.undos", review.Game.Undos)
	if review.LongestWait >= 0 {
		lines = append(lines, wait(w, review, review.Moments[review.LongestWait]))
	}
	return lines
}

func wait(w locale.Words, review play.Review, moment match.Moment) string {
	place := moment.Cell.String()
	if proof := moment.Proof; proof != nil && proof.Pattern != "" && slices.Contains(slices.Concat(proof.Safe, proof.Mines), moment.Cell) {
		place = w.Fill("review.pattern", locale.Args{"Pattern": PatternName(w, proof.Pattern), "Cell": place})
	}
	took := w.Fill("format.seconds", locale.Args{"Seconds": strconv.FormatFloat(moment.Wait.Seconds(), 'g', 2, 64)})
	if moment.Wait >= time.Minute {
		took = w.Duration(moment.Wait)
	}
	if review.Own {
		return w.Fill("review.own-wait", locale.Args{"Time": took, "Place": place})
	}
	return w.Fill("review.wait", locale.Args{"Time": took, "Place": place})
}

var (
	moveKeys    = [...]string{engine.Open: "moved.open", engine.Flag: "moved.flag", engine.Unflag: "moved.unflag", engine.Chord: "moved.chord"}
	verdictKeys = map[match.Verdict]string{
		match.Unjudged: "moment.unjudged", match.ForcedGuess: "moment.forced", match.WrongFlag: "moment.wrong-flag",
		match.NeedlessGuess: "moment.needless", match.Slip: "moment.slip",
	}
	stakedKeys = map[match.Verdict]string{
		match.ForcedGuess: "moment.staked-forced", match.WrongFlag: "moment.staked-wrong", match.NeedlessGuess: "moment.staked-needless",
	}
)

// Moment tells of one key moment: the move, the verdict on it, and what could be proved.
func Moment(w locale.Words, review play.Review, index int) (lines []string) {
	moment := review.Moments[index]
	args := locale.Args{
		"Cells": moment.Move.Cell.String(), "Chorded": moment.Move.Cell.String(), "Cell": moment.Cell.String(), "Mine": moment.Mine.String(),
		"Risk": locale.Percent(moment.Risk), "Best": locale.Percent(moment.BestRisk),
	}
	var sentences []string
	for _, key := range []string{moveKey(moment), verdictKey(moment), outcomeKey(moment)} {
		if key != "" {
			sentences = append(sentences, w.Fill(key, args))
		}
	}
	if moment.Undone {
		sentences = append(sentences, w.Say("moment.undone"))
	}
	lines = append(lines, locale.Sentences(sentences...))
	if index == review.LongestWait {
		lines = append(lines, wait(w, review, moment))
	}
	if moment.Proof != nil {
		lines = append(lines, strings.Split("💡 "+Hint(w, moment.Before, *moment.Proof), "\n")...)
	}
	return lines
}

func moveKey(moment match.Moment) string {
	if moment.Staked && moment.Move.Action == engine.Chord {
		return "moment.staked"
	}
	return moveKeys[moment.Move.Action]
}

// verdictKey is empty for a move that was proved.
func verdictKey(moment match.Moment) string {
	switch {
	case moment.Blind:
		return "moment.blind"
	case moment.Staked:
		return stakedKeys[moment.Verdict]
	case moment.Verdict == match.ForcedGuess && locale.Percent(moment.Risk) == locale.Percent(moment.BestRisk):
		return "moment.best-guess"
	}
	return verdictKeys[moment.Verdict]
}

// outcomeKey is empty where the verdict has told how the move went.
func outcomeKey(moment match.Moment) string {
	switch {
	case moment.Hit && moment.Staked:
		return "moment.staked-hit"
	case moment.Misled():
		return "moment.misled"
	case moment.Hit && moment.Verdict != match.Slip:
		return "moment.hit"
	case moment.Verdict == match.NeedlessGuess, moment.Verdict == match.ForcedGuess:
		return "moment.survived"
	}
	return ""
}

// MomentTitle places a key moment in its game.
func MomentTitle(w locale.Words, review play.Review, index int) string {
	return w.Fill("moment.title", locale.Args{
		"Number": strconv.Itoa(index + 1), "Moments": strconv.Itoa(len(review.Moments)), "Time": w.Duration(review.Moments[index].At),
	})
}

// ProvedMines gives the mines that a moment's proof finds or relies on, and that had no flag.
func ProvedMines(moment match.Moment) []engine.Cell {
	unflagged := slices.DeleteFunc(slices.Clone(moment.Proof.Known), func(c engine.Cell) bool { return moment.Before.At(c) != engine.Covered })
	return append(unflagged, moment.Proof.Mines...)
}
