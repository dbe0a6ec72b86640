package screen

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
)

// The verbs of the lessons. Their paths name no game.
const (
	StartLesson Verb = "lesson"     // a match.Topic
	TapLesson   Verb = "lesson-tap" // a cell of a lesson that an earlier release posted
	ListLessons Verb = "lessons"
)

// lessonKeys names each lesson's title, the idea that comes before the taps, and what to remember after them.
// A lesson on a pattern has that pattern's words instead. An idea has to hold whatever else is played.
// Where it finds two mines, halfway takes over once one is flagged.
var lessonKeys = map[match.Topic]struct{ title, idea, halfway, moral string }{
	match.Numbers: {"numbers.title", "numbers.idea", "", "numbers.moral"},
	match.Flags:   {"flags.title", "flags.idea", "flags.halfway", "flags.moral"},
	match.Chords:  {"chords.title", "chords.idea", "", "chords.moral"},
	match.Menus:   {"menus.title", "menus.idea", "menus.halfway", "menus.moral"},
}

func lessonTitle(words locale.Words, topic match.Topic) string {
	if pattern := topic.Pattern(); pattern != "" {
		return narrate.PatternTitle(words, pattern)
	}
	return words.Say(lessonKeys[topic].title)
}

func (s *scene) lessonText() string {
	w, topic := s.Words, s.Solving.Topic
	keys, topics := lessonKeys[topic], match.Topics()
	title := w.Fill("learn.title", locale.Args{
		"Number": strconv.Itoa(slices.Index(topics, topic) + 1), "Lessons": strconv.Itoa(len(topics)), "Title": lessonTitle(w, topic),
	})
	if topic.Pattern() == solver.Count && !s.Over() {
		title = phrases(title, w.Plural("puzzle.mines-left", s.MinesLeft(), nil))
	}
	switch {
	case s.State == match.Won && topic.Next() == "":
		return lines(title, locale.Sentences(w.Say("learn.solved"), s.chorded(), w.Say(keys.moral))) + "\n\n" + w.Say("learn.graduated")
	case s.State == match.Won && topic.Pattern() != "":
		return lines(title, w.Say("learn.solved"), narrate.PatternLesson(w, topic.Pattern()))
	case s.State == match.Won:
		return lines(title, locale.Sentences(w.Say("learn.solved"), w.Say(keys.moral)))
	case s.Over():
		return lines(title, markdown(s.status.Ending))
	}
	return lines(title, s.lessonIdea()) + "\n\n" + lines(cmp.Or(s.news, s.lessonPraise()), s.lessonTask())
}

// lessonIdea speaks of the marked numbers, so it gives way to a hint, which marks its own.
func (s *scene) lessonIdea() string {
	keys := lessonKeys[s.Solving.Topic]
	switch {
	case s.Hint != nil, s.awaitsSweep():
		return ""
	case s.Solving.Topic.Pattern() != "":
		return lines(narrate.PatternLesson(s.Words, s.Solving.Topic.Pattern()), small(s.Words.Say("learn.on-green")))
	case keys.halfway != "" && s.flagsByClues() > 0:
		return s.Words.Say(keys.halfway)
	}
	return s.Words.Fill(keys.idea, locale.Args{"Shows": strconv.Itoa(int(s.View.At(s.Solving.Clues[0]))), "Flag": s.Art.Tile(engine.Flagged).String()})
}

func (s *scene) flagsByClues() int {
	return len(slices.DeleteFunc(showing(s.View, whole(s.View.Size), engine.Flagged), func(flag engine.Cell) bool {
		return !slices.ContainsFunc(s.Solving.Clues, func(clue engine.Cell) bool { return slices.Contains(slices.Collect(s.View.Neighbours(clue)), flag) })
	}))
}

// awaitsSweep is true if the last lesson's flags came with no sweep: typed, before a miss, or by the player's setting.
func (s *scene) awaitsSweep() bool {
	return s.Solving.Topic == match.Menus && !s.Over() && s.flagsByClues() == int(s.View.At(s.Solving.Clues[0]))
}

// lessonPraise tells what the last turn did.
func (s *scene) lessonPraise() string {
	if len(s.LastMoves) == 0 {
		return ""
	}
	first := s.LastMoves[0]
	args := locale.Args{"Cell": first.Cell.String()}
	switch first.Action {
	case engine.Flag:
		return locale.Sentences(s.Words.Fill("learn.right", args), s.chorded())
	case engine.Open:
		return s.Words.Fill("puzzle.right", args)
	}
	return s.chorded()
}

// chorded names the numbers around which the last turn opened cells.
func (s *scene) chorded() string {
	var numbers []engine.Cell
	for _, move := range s.LastMoves {
		if move.Action == engine.Chord {
			numbers = append(numbers, move.Cell)
		}
	}
	if len(numbers) == 0 {
		return ""
	}
	key := "learn.chorded"
	if len(s.LastMoves) > 1 {
		key = "learn.swept"
	}
	return s.Words.Fill(key, locale.Args{"Cells": s.Words.Cells(numbers)})
}

func (s *scene) lessonTask() string {
	switch topic := s.Solving.Topic; {
	case s.awaitsSweep():
		return s.Words.Say("learn.sweep")
	case topic == match.Menus:
		return s.Words.Plural("learn.pick-mines", int(s.View.At(s.Solving.Clues[0]))-s.flagsByClues(), nil)
	case topic.Action() == engine.Chord && s.Hint != nil:
		return s.Words.Say("learn.chord-hinted")
	case topic.Action() == engine.Chord:
		return s.Words.Say("learn.chord")
	case topic.Action() == engine.Flag:
		return s.Words.Plural("learn.flag", s.Solving.GoalsLeft, nil)
	}
	return s.Words.Plural("learn.open", s.Solving.GoalsLeft, nil)
}

func (s *scene) lessonControls() components {
	var cells components
	if isGrid(s.look) {
		cells = s.cellRows()
	} else if !s.Over() {
		cells = s.moveMenus(playable(s.View, s.reach))
	}
	return append(cells, discord.Row(s.lessonButtons()...))
}

func (s *scene) lessonButtons() components {
	w, topic := s.Words, s.Solving.Topic
	return slices.Concat(
		when(!s.Offers(play.NextPuzzle), lessonButton(topic, discord.Grey, w.Say("learn.again"))), // a phone's row has no room for both
		components{discord.Button(Path{Verb: ListLessons}.String(), discord.Grey, "", w.Say("learn.list"))},
		when(s.Offers(play.Proof), s.button(Hint, "", "", "button.hint")),
		when(s.awaitsSweep(), styled(discord.Green, s.sweepButton())),
		when(s.Offers(play.NextLesson), lessonButton(topic.Next(), discord.Green, w.Say("learn.next"))),
		when(s.Offers(play.NextPuzzle), afterLessons(w)...))
}

func lessonButton(topic match.Topic, style discord.Style, label string) discord.Component {
	return discord.Button(Path{Verb: StartLesson, Arg: string(topic)}.String(), style, "", label)
}

func afterLessons(words locale.Words) components {
	return components{puzzleButton(words, discord.Green, "puzzle.title"), firstGameButton(words)}
}

// Lessons offers every lesson, a puzzle and a real game.
func Lessons(words locale.Words, finished []match.Topic) discord.Message {
	var buttons components
	text, allFinished := words.Say("learn.all-finished"), true
	for _, topic := range match.Topics() {
		button := lessonButton(topic, discord.Grey, lessonTitle(words, topic))
		if slices.Contains(finished, topic) {
			button.Emoji = discord.NewEmoji("✅")
		} else if allFinished {
			button.Style, allFinished = discord.Blue, false
			text = words.Fill("learn.pick", locale.Args{"Finished": strconv.Itoa(len(finished)), "Lessons": strconv.Itoa(len(match.Topics()))})
		}
		buttons = append(buttons, button)
	}
	parts := slices.Concat(components{discord.Text(text)}, rowsOf(2, buttons), components{discord.Row(afterLessons(words)...)})
	return discord.Message{V2: true, Private: true, Components: parts}
}
