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

func passing(line string) *note { return &note{Lines: []string{line}, Passing: true} }

// remarks says nothing of a tap that did nothing: someone else was quicker, and the board shows it.
func (s *session) remarks(turn play.Turn) *note {
	story, n := s.narrator(), &note{Passing: true}
	turn.Skipped = nil
	switch miss := turn.Miss; {
	case miss != nil:
		n = &note{Lines: []string{story.Miss(*miss), story.Rated()}, Brief: true, Mines: indexes(turn.View, miss.Mines), Clues: []int{turn.View.Index(miss.Move.Cell)}}
	case turn.Undone != nil:
		n.Lines = append(story.Notes(turn), story.Status(s.games.Now()).WrongFlags) // the note takes the card from the board's own lines
	default:
		n.Lines = story.Notes(turn)
	}
	if n.Lines = slices.DeleteFunc(n.Lines, func(line string) bool { return line == "" }); len(n.Lines) == 0 {
		return nil
	}
	n.Frame = frameOf(turn.View, n.Lines)
	return n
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
	n.Frame = frameOf(view, n.Lines, corners(view, cited)...)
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
