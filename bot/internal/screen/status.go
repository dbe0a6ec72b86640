package screen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/storage"
)

// levelKeys and boardKeys give the message that names each level and kind of board.
var (
	levelKeys = map[engine.Level]string{
		engine.Mini: "level.mini", engine.Beginner: "level.beginner", engine.Intermediate: "level.intermediate",
		engine.Expert: "level.expert", engine.Custom: "level.custom",
	}
	boardKeys = map[match.Board]string{match.NoGuess: "kind.no-guess", match.Classic: "kind.classic"}
)

var aidKeys = map[match.Aid]string{
	match.FullSet: "assisted.full-set", match.Hint: "assisted.hint", match.Odds: "assisted.odds", match.Undo: "assisted.undo",
}

const longestName = 32

// lines and phrases join those of their parts that are not empty.
func lines(parts ...string) string { return join("\n", parts) }

func phrases(parts ...string) string { return join(" · ", parts) }

func join(separator string, parts []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}

// small is Discord's subtext.
func small(text string) string {
	if text == "" {
		return ""
	}
	return "-# " + text
}

func plainName(words locale.Words, name string) string {
	if plain := locale.Plain(name, longestName); plain != "" {
		return plain
	}
	return words.Say("player.anonymous")
}

func specText(words locale.Words, spec engine.Spec) string {
	return words.Plural("board.spec", spec.Mines, locale.Args{"Size": fmt.Sprintf("%d×%d", spec.Columns, spec.Rows)})
}

func (s *scene) spec() string { return specText(s.Words, s.settings.Spec) }

func (s *scene) name(seat int) string {
	if seat == 1 && s.match.Standing().AgainstBot {
		return s.Words.Say("player.bot")
	}
	return plainName(s.Words, s.Names[s.match.Players()[seat]])
}

func (s *scene) status() string {
	var story, prompt string
	switch {
	case s.settings.Mode == match.Duel:
		story = s.duelStatus()
	case s.match.Over():
		story = s.ending()
	default:
		story = s.progress()
	}
	if s.pane() != MainPane {
		prompt = s.Words.Say(panePrompts[s.pane()])
	}
	return lines(s.heading(), s.counts(), story, lines(s.Notes...), prompt)
}

func (s *scene) heading() string {
	title, owner, kind := s.Words.Say(levelKeys[s.settings.Level]), s.name(0), s.Words.Say(boardKeys[s.match.Kind()])
	if s.settings.Rung > 0 {
		title = s.Words.Fill("board.rung", locale.Args{"Rung": strconv.Itoa(s.settings.Rung)})
	}
	if !s.match.Dealt() && s.settings.Level == engine.Custom && s.settings.Board == match.NoGuess {
		kind = s.Words.Say("kind.no-guess-wanted")
	}
	switch s.settings.Mode {
	case match.Daily:
		title = s.dailyTitle()
	case match.Coop:
		title, owner = s.Words.Fill("coop.title", locale.Args{"Level": title}), ""
	case match.Duel:
		title, owner, kind = s.Words.Say("duel.title"), "", ""
	}
	var narrow string
	if s.settings.Narrow {
		narrow = s.Words.Say("board.narrow")
	}
	return phrases("**"+title+"**", kind, narrow, owner)
}

func (s *scene) dailyTitle() string {
	return s.Words.Fill("daily.title", locale.Args{"Date": s.match.Day().Start().Format(time.DateOnly)})
}

func (s *scene) minesLeft() int {
	if s.settings.Mode == match.Duel {
		claims := s.match.Standing().Claims
		return s.view.Mines - len(claims[0]) - len(claims[1])
	}
	return s.view.Mines - s.view.Flags()
}

func (s *scene) counts() string {
	clock := s.Words.Say("board.not-started")
	if began, begun := s.match.Began(); s.match.Over() {
		clock = ""
		if s.score.Time > 0 || s.match.State() != match.Won {
			clock = s.Words.Fill("board.time", locale.Args{"Time": s.Words.Duration(s.match.Elapsed())})
		}
	} else if begun {
		clock = s.Words.Fill("board.started", locale.Args{"Since": locale.Relative(began)})
	}
	key, left, flags, opened := "board.mines", s.minesLeft(), s.view.Flags(), s.view.Opened()
	covered := s.view.Cells() - opened - flags
	if s.settings.Mode == match.Duel {
		key, covered = "duel.mines", covered-(s.view.Mines-left)
	}
	args := locale.Args{"Left": strconv.Itoa(left), "Flags": strconv.Itoa(flags), "Opened": strconv.Itoa(opened), "Covered": strconv.Itoa(covered)}
	// Two short lines, since one long one wraps on a phone.
	return lines(phrases(s.Words.Fill(key, args), clock), small(phrases(s.spec(), s.Words.Fill("board.cells", args))))
}

// progress tells a running game's player what just happened and what a tap will do.
func (s *scene) progress() string {
	var last, mode, hint string
	seat, moves := s.match.LastTurn()
	switch {
	case !s.match.Dealt():
		last = s.Words.Say("board.first-move")
	case s.settings.Mode == match.Coop && len(moves) > 0:
		last = s.Words.Fill("coop.last", locale.Args{"Name": s.name(seat), "Move": s.lastMove()})
	}
	if s.settings.Mode == match.Coop && !s.match.Dealt() {
		last = locale.Sentences(s.Words.Say("coop.welcome"), last)
	}
	if s.look.Controls == storage.Buttons && s.pane() == MainPane {
		mode = s.Words.Say("board.dig-mode")
		if s.look.Flagging {
			mode = s.Words.Say("board.flag-mode")
		}
		if area := window(s.look, s.view.Size); area != whole(s.view.Size) {
			corner := engine.Cell{Column: area.Origin.Column + area.Columns - 1, Row: area.Origin.Row + area.Rows - 1}
			mode = phrases(mode, s.Words.Fill("board.window", locale.Args{"First": area.Origin.String(), "Last": corner.String()}))
		}
	}
	if s.Hint != nil {
		hint = s.hintText(*s.Hint)
	} else if s.Odds != nil && s.look.Display == storage.Image {
		hint = s.Words.Say("hint.odds")
	}
	return lines(s.assistedLine(), last, mode, hint)
}

func (s *scene) assistedLine() string {
	if s.match.Aid() == "" {
		return ""
	}
	if s.view.Flags() == s.view.Mines && s.match.Dealt() && !s.match.Over() {
		return s.Words.Say("assisted.wrong-flag")
	}
	return small(s.Words.Say(aidKeys[s.match.Aid()]))
}

// lastMove words the last turn: "Opened C4 and D5."
func (s *scene) lastMove() string {
	_, moves := s.match.LastTurn()
	var cells [engine.Chord + 1][]engine.Cell
	for _, move := range moves {
		cells[move.Action] = append(cells[move.Action], move.Cell)
	}
	keys := [...]string{engine.Open: "moved.open", engine.Flag: "moved.flag", engine.Unflag: "moved.unflag", engine.Chord: "moved.chord"}
	var sentences []string
	for action, key := range keys {
		if len(cells[action]) > 0 {
			sentences = append(sentences, s.Words.Fill(key, locale.Args{"Cells": s.Words.Cells(cells[action])}))
		}
	}
	return locale.Sentences(sentences...)
}
