package web

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
)

func passing(lines ...string) *note {
	if len(lines) == 0 {
		return nil
	}
	return &note{Lines: lines, Passing: true}
}

// remarks says nothing of a tap that did nothing: someone else was quicker, and the board shows it.
func (s *session) remarks(turn play.Turn) *note {
	if miss := turn.Miss; miss != nil {
		lines := slices.DeleteFunc([]string{s.narrator().Miss(*miss), s.narrator().Rated()}, func(line string) bool { return line == "" })
		return &note{Lines: lines, Brief: true, Mines: indexes(turn.View, miss.Mines), Clues: []int{turn.View.Index(miss.Move.Cell)}}
	}
	turn.Skipped = nil
	return passing(s.narrator().Notes(turn)...)
}

// refusal reports false for a fault that is not the player's.
func (s *session) refusal(err error, now time.Time) (*note, bool) {
	text, refused := narrate.Refusal(s.words, err, now, func(then time.Time) string {
		switch wait := then.Sub(now); {
		case wait > 2*time.Hour:
			return s.words.Plural("web.in-hours", int(math.Ceil(wait.Hours())), nil)
		case wait > 2*time.Minute:
			return s.words.Plural("web.in-minutes", int(math.Ceil(wait.Minutes())), nil)
		default:
			return s.words.Plural("web.in-seconds", max(1, int(math.Ceil(wait.Seconds()))), nil)
		}
	})
	return passing(text), refused
}

// stepNote marks what a step cites and proves. A best guess is ringed like a clue, since it is not safe.
func stepNote(text string, view engine.View, step solver.Step, cited engine.Area) *note {
	n := &note{Lines: strings.Split(text, "\n"), Safe: indexes(view, step.Safe), Mines: indexes(view, step.Mines), Clues: indexes(view, step.Numbers)}
	n.Frame = corners(view, cited)
	if step.Reason == solver.NoSafeMove {
		n.Clues = append(n.Clues, view.Index(step.Guess.Cell))
	}
	return n
}

func thousandths(chances []float64) []int {
	odds := make([]int, len(chances))
	for i, chance := range chances {
		if odds[i] = int(math.Round(1000 * chance)); 0 < chance && chance < 1 {
			odds[i] = min(max(odds[i], 1), 999)
		}
	}
	return odds
}
