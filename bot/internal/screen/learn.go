package screen

import (
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/storage"
)

// The verbs of the lessons. Their paths name no game.
const (
	StartLesson Verb = "lesson"     // a match.Topic
	TapLesson   Verb = "lesson-tap" // a cell of a lesson that an earlier release posted
	ListLessons Verb = "lessons"
)

// lessonKeys names each lesson's title, the idea that comes before the taps, and what to remember after them.
var lessonKeys = map[match.Topic]struct{ title, idea, moral string }{
	match.Numbers:      {"numbers.title", "numbers.idea", "numbers.moral"},
	match.Flags:        {"flags.title", "flags.idea", "flags.moral"},
	match.Chords:       {"chords.title", "chords.idea", "chords.moral"},
	match.OneOne:       {"oneone.title", "oneone.idea", "oneone.moral"},
	match.OneTwo:       {"onetwo.title", "onetwo.idea", "onetwo.moral"},
	match.OneTwoOne:    {"onetwoone.title", "onetwoone.idea", "onetwoone.moral"},
	match.OneTwoTwoOne: {"onetwotwoone.title", "onetwotwoone.idea", "onetwotwoone.moral"},
	match.Counting:     {"counting.title", "counting.idea", "counting.moral"},
	match.Menus:        {"menus.title", "menus.idea", "menus.moral"},
}

func (s *scene) lessonStatus() string {
	w, topic := s.Words, s.Solving.Topic
	keys, topics := lessonKeys[topic], match.Topics()
	title := w.Fill("learn.title", locale.Args{
		"Number": strconv.Itoa(slices.Index(topics, topic) + 1), "Lessons": strconv.Itoa(len(topics)), "Title": w.Say(keys.title),
	})
	switch {
	case s.State == match.Won && topic.Next() == "":
		return lines(title, locale.Sentences(w.Say("learn.solved"), w.Say(keys.moral))) + "\n\n" + w.Say("learn.graduated")
	case s.State == match.Won:
		return lines(title, locale.Sentences(w.Say("learn.solved"), w.Say(keys.moral)))
	case s.Over():
		return lines(title, markdown(s.story.Ending()))
	}
	idea := w.Fill(keys.idea, locale.Args{"Shows": strconv.Itoa(int(s.View.At(s.Solving.Clues[0]))), "Flag": s.Art.Tile(engine.Flagged).String()})
	news := s.news
	if news == "" && len(s.LastMoves) > 0 {
		news = w.Fill("learn.right", locale.Args{"Cell": s.LastMoves[0].Cell.String()})
	}
	return lines(title, idea) + "\n\n" + lines(news, s.lessonTask())
}

func (s *scene) lessonTask() string {
	switch action := s.Solving.Topic.Action(); {
	case s.look.Controls == storage.Menus:
		return s.Words.Say("learn.pick-mines")
	case action == engine.Chord:
		return s.Words.Say("learn.chord")
	case action == engine.Flag:
		return s.Words.Plural("learn.flag", s.Solving.GoalsLeft, nil)
	}
	return s.Words.Plural("learn.open", s.Solving.GoalsLeft, nil)
}

func (s *scene) lessonButtons() components {
	w, topic := s.Words, s.Solving.Topic
	return slices.Concat(
		components{lessonButton(w, topic, discord.Grey, "learn.again"), discord.Button(Path{Verb: ListLessons}.String(), discord.Grey, "", w.Say("learn.list"))},
		when(s.Offers(play.Proof), s.button(Hint, "", "", "button.hint")),
		when(s.Offers(play.NextLesson), lessonButton(w, topic.Next(), discord.Green, "learn.next")),
		when(s.Offers(play.NextPuzzle), afterLessons(w)...))
}

func lessonButton(words locale.Words, topic match.Topic, style discord.Style, key string) discord.Component {
	return discord.Button(Path{Verb: StartLesson, Arg: string(topic)}.String(), style, "", words.Say(key))
}

// afterLessons offers a puzzle, and the level that has the lessons' buttons.
func afterLessons(words locale.Words) components {
	return components{
		puzzleButton(words, discord.Green, "puzzle.title"),
		discord.Button(Path{Verb: NewGame, Arg: string(engine.Mini)}.String(), discord.Green, "", words.Say("learn.play")),
	}
}

// Lessons offers every lesson, a puzzle and a real game.
func Lessons(words locale.Words, finished []match.Topic) discord.Message {
	var buttons components
	text, allFinished := words.Say("learn.all-finished"), true
	for _, topic := range match.Topics() {
		button := lessonButton(words, topic, discord.Grey, lessonKeys[topic].title)
		if slices.Contains(finished, topic) {
			button.Emoji = discord.NewEmoji("✅")
		} else if allFinished {
			button.Style, allFinished = discord.Blue, false
			text = words.Fill("learn.pick", locale.Args{"Finished": strconv.Itoa(len(finished)), "Lessons": strconv.Itoa(len(lessonKeys))})
		}
		buttons = append(buttons, button)
	}
	parts := slices.Concat(components{discord.Text(text)}, rowsOf(2, buttons), components{discord.Row(afterLessons(words)...)})
	return discord.Message{V2: true, Private: true, Components: parts}
}
