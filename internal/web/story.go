package web

import (
	"slices"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
)

// This file words a game for the page: the caption above the board, and the lines on its card.

const longestName = 32

func (s *session) narrator() narrate.Narrator {
	// The page reads the same escapes as Discord does.
	return narrate.Narrator{Words: s.words, Game: s.game, Quote: func(name string) string { return locale.Plain(name, longestName) }}
}

func (s *session) caption(status narrate.Status) string {
	game, w, n := &s.game, s.words, s.narrator()
	switch {
	case game.State == match.Running && game.Rules.InTurns():
		turn := w.Say("web.your-turn")
		if game.Standing.Turn != s.seat() {
			turn = w.Fill("web.their-turn", locale.Args{"Name": n.Name(game.Standing.Turn)})
		}
		return narrate.Phrases(turn, n.Target())
	case status.LastTurn != "" && game.LastSeat != s.seat():
		return status.LastTurn
	case game.Aid != "" && game.Rules.Ranked:
		return narrate.Phrases("**"+n.Title()+"**", n.Variety(), w.Say("web.assisted"))
	}
	return narrate.Phrases("**"+n.Title()+"**", n.Variety())
}

// lines has less than chat, since the card that shows them covers a part of the board.
func (s *session) lines(status narrate.Status) []string {
	var lines []string
	switch game := &s.game; {
	case game.Over():
		struck, err := s.games.StruckFrom(s.request(s.games.Now()), s.game)
		if err != nil {
			s.log.Error("look for a strike", "error", err) // the win is shown all the same
		}
		lines = append(texts(slices.Concat(status.Ending, narrate.Struck(s.words, struck))), s.whatNext())
	case status.ThinkRules != "":
		lines = []string{status.ThinkRules}
	case status.Newcomer != "" && game.Began.IsZero():
		lines = []string{status.Newcomer, status.FirstMove}
	default:
		lines = []string{status.Challenge, status.DuelRules, status.LifeLost, status.WrongFlags}
		if game.Steps == 0 {
			lines = append(lines, status.Task)
		}
		if game.MinesLeft() == 0 {
			lines = append(lines, texts(status.Assisted)...)
		}
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

func texts(story []narrate.Line) (lines []string) {
	for _, line := range story {
		lines = append(lines, line.Text)
	}
	return lines
}

// whatNext leads on from a game that is over, where its buttons alone would not.
func (s *session) whatNext() string {
	switch game, w := &s.game, s.words; {
	case game.Rules.Daily() && !game.Rules.Judged():
		return w.Say("web.daily-over")
	case game.Ending.Next == "":
		return ""
	case game.Ending.Next == match.Invited:
		return w.Say("web.rematch-asked")
	case game.Offers(play.Rematch):
		return w.Say("web.rematch-begun")
	case game.Ending.HarderUsed:
		return w.Say("web.harder-begun")
	default:
		return w.Say("web.next-begun")
	}
}
