package screen

import (
	"strconv"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
	"github.com/minesweeper/minesweeper/storage"
)

func (s *scene) spec() string { return narrate.Spec(s.Words, s.Settings.Spec) }

func (s *scene) gatherNews() string {
	return lines(s.advice(), lines(s.story.Notes(s.Turn)...), lines(s.Notes...), s.panePrompt(), s.sequelNote())
}

// reminders stand for several turns. The player may move the zoom away from them, and they then go unsaid.
func (s *scene) reminders() string {
	var life, flags string
	if s.LifeLost != nil && s.shows(s.LifeLost.String()) {
		life = s.status.LifeLost
	}
	if warning := s.status.WrongFlags; warning != "" && s.advice() == "" && s.shows(warning) {
		flags = "⚠️ " + warning
	}
	return lines(life, flags)
}

// sequelNote leads to a game that may have begun on the tap board, and so have no message of its own.
func (s *scene) sequelNote() string {
	switch {
	case !s.Over() || s.Ending.Next == "":
		return ""
	case s.Ending.Next == match.Invited:
		return s.Words.Say("duel.rematch-waiting")
	}
	return s.Words.Say("coop.next-game")
}

// boardText is kept short, so that a phone shows it together with the picture and
// the controls. What gives way is the counter and the clock, which a picture has too.
func (s *scene) boardText() string {
	switch {
	case s.Over():
		return lines(s.heading(), s.counts(), s.cells(), markdown(s.status.Ending), s.news)
	case s.Hint != nil && s.look.Display == storage.Image:
		return lines(s.heading(), s.news)
	}
	story := lines(s.progress(), s.mode(), s.news)
	if s.isCrowded(story) {
		return lines(s.heading(), s.counts(), story)
	}
	return lines(s.heading(), s.counts(), s.cells(), story)
}

// isCrowded reports whether a phone has no room for the line that counts the cells.
func (s *scene) isCrowded(story string) bool {
	picture := s.look.Display == storage.Image
	switch {
	case s.Hint != nil, s.Pane != MainPane:
		return true
	case !s.Dealt:
		return false
	case picture && s.View.Rows > 10, s.needsEmojiBoard() && s.View.Rows > 9:
		return story != "" || s.Private
	}
	return picture && (s.news != "" || !s.Deadline.IsZero())
}

func (s *scene) heading() string {
	if s.Panel && !s.Rules.InTurns() {
		return phrases("**"+s.story.Title()+"**", s.Words.Say("board.yours"))
	}
	var owner string
	if !s.Rules.Shared() {
		owner = s.story.Name(0)
	}
	return phrases("**"+s.story.Title()+"**", s.story.Variety(), owner)
}

func (s *scene) counts() string {
	var clock, deadline, lives string
	switch {
	case s.Over() && (s.Ending.Score.Time > 0 || s.State != match.Won):
		clock = s.Words.Fill("board.time", locale.Args{"Time": s.Words.Duration(s.Elapsed)})
	case s.Over():
	case s.Began.IsZero():
		clock = s.Words.Say("board.not-started")
	case s.look.Display == storage.Image: // a count that ran on would belie the picture's
		clock = s.Words.Say("board.running")
	default:
		clock = s.Words.Fill("board.started", locale.Args{"Since": locale.Relative(s.Began)})
	}
	if !s.Deadline.IsZero() && !s.Over() {
		deadline = s.Words.Fill("board.deadline", locale.Args{"When": locale.Relative(s.Deadline)})
	}
	if s.Settings.SpareLives > 0 && !s.Over() {
		lives = "❤️ " + strconv.Itoa(s.Lives)
	}
	key := "board.mines"
	if s.Rules.InTurns() {
		key = "duel.mines"
	}
	mines := s.Words.Fill(key, locale.Args{"Left": strconv.Itoa(s.MinesLeft()), "Flags": strconv.Itoa(s.View.Flags())})
	return phrases(mines, lives, clock, deadline)
}

func (s *scene) cells() string {
	opened := s.View.Opened()
	covered := s.View.Cells() - opened - (s.View.Mines - s.MinesLeft())
	return small(phrases(s.spec(), s.Words.Fill("board.cells", locale.Args{"Opened": strconv.Itoa(opened), "Covered": strconv.Itoa(covered)})))
}

// progress tells a running game's player where they are.
func (s *scene) progress() string {
	status := s.status
	if !s.Dealt || s.LifeLost != nil || status.LastTurn != "" && !s.shows(s.story.LastMove()) {
		status.LastTurn = ""
	}
	if s.news != "" {
		status.ObviousMoves = ""
	}
	if s.Hint != nil || s.Pane != MainPane {
		status.Newcomer = ""
	}
	return lines(markdown(status.Assisted), locale.Sentences(status.Welcome, status.FirstMove), status.LastTurn, status.Late,
		status.ThinkRules, small(status.ObviousMoves), status.Newcomer)
}

// mode says what a tap on a cell's button will do.
func (s *scene) mode() string {
	if s.look.Controls != storage.Buttons || s.Pane != MainPane {
		return ""
	}
	mode := s.Words.Say("board.dig-mode")
	if s.look.Flagging {
		mode = s.Words.Say("board.flag-mode")
	}
	if area := s.reach; area != whole(s.View.Size) {
		corner := engine.Cell{Column: area.Origin.Column + area.Columns - 1, Row: area.Origin.Row + area.Rows - 1}
		mode = phrases(mode, s.Words.Fill("board.window", locale.Args{"First": area.Origin.String(), "Last": corner.String()}))
	}
	return mode
}

// advice gives the hint or the odds that were asked for, or the answer to a miss.
func (s *scene) advice() string {
	switch {
	case s.Hint != nil:
		return "💡 " + narrate.Hint(s.Words, s.View, *s.Hint)
	case s.Miss != nil:
		return s.story.Miss(*s.Miss)
	case s.Odds != nil && s.look.Display == storage.Image:
		return s.Words.Say("hint.odds")
	}
	return ""
}
