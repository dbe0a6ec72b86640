package web

import (
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/engine"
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

func (s *session) caption() string {
	game, w, n := &s.game, s.words, s.narrator()
	switch running := game.State == match.Running; {
	case running && game.Standing != nil:
		turn := w.Say("web.your-turn")
		if game.Standing.Turn != s.seat() {
			turn = w.Fill("web.their-turn", locale.Args{"Name": n.Name(game.Standing.Turn)})
		}
		return narrate.Phrases(turn, w.Fill("duel.target", s.target()))
	case running && game.Rules.Shared() && len(game.LastMoves) > 0 && game.LastSeat != s.seat():
		return w.Fill("coop.last", locale.Args{"Name": n.Name(game.LastSeat), "Move": n.LastMove()})
	case game.Aid != "" && game.Rules.Ranked:
		return narrate.Phrases("**"+n.Title()+"**", n.Variety(), w.Say("web.assisted"))
	}
	return narrate.Phrases("**"+n.Title()+"**", n.Variety())
}

func (s *session) target() locale.Args {
	return locale.Args{"Target": strconv.Itoa(s.game.MinesToWin())}
}

// lines says what the board alone does not.
func (s *session) lines() (lines []string) {
	game, w, n := &s.game, s.words, s.narrator()
	add := func(story []narrate.Line) {
		for _, line := range story {
			lines = append(lines, line.Text)
		}
	}
	switch {
	case game.Over():
		struck, err := s.games.StruckFrom(s.request(s.games.Now()), s.game)
		if err != nil {
			s.log.Error("look for a strike", "error", err) // the win is shown all the same
		}
		add(slices.Concat(n.Ending(), n.RaceNote(), narrate.Struck(w, struck)))
		lines = append(lines, s.whatNext())
	case game.State == match.Invited:
		lines = []string{w.Fill("duel.challenge", locale.Args{"Challenger": n.Name(0), "Opponent": n.Name(1)}), w.Fill("duel.rules", s.target())}
		if game.Seats[1].Player == 0 {
			lines[0] = w.Fill("duel.open-challenge", locale.Args{"Challenger": n.Name(0)})
		}
	case game.Standing != nil:
		if game.View.Count(engine.Covered) == game.View.Cells() {
			lines = []string{w.Fill("duel.rules", s.target())}
		}
	case game.Solving != nil && game.Steps == 0:
		lines = []string{n.PuzzleTask()}
	case game.Kind == match.Think && !game.Dealt:
		lines = []string{w.Say("think.welcome")}
	case game.Began.IsZero() && game.ForNewcomer:
		lines = []string{w.Say("board.newcomer"), w.Say("board.first-move")}
	default:
		lines = []string{n.LifeLost(), n.WrongFlags()}
		if game.MinesLeft() == 0 {
			add(n.Assisted())
		}
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

// whatNext leads on from a game that is over, where its buttons alone would not.
func (s *session) whatNext() string {
	switch game, w := &s.game, s.words; {
	case game.Day != 0 && game.Solving == nil:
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
