package screen

import (
	"slices"
	"strconv"
	"strings"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/lesson"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/render"
)

// The verbs of the lessons. Their paths name no game.
const (
	StartLesson Verb = "lesson"     // a lesson.Topic
	TapLesson   Verb = "lesson-tap" // the position's round and a cell, as in "7-C4"
	ListLessons Verb = "lessons"
)

// ParseLessonTap reads the argument of TapLesson.
func ParseLessonTap(arg string) (round int, cell engine.Cell, ok bool) {
	digits, name, _ := strings.Cut(arg, "-")
	round, badRound := strconv.Atoi(digits)
	cell, badCell := engine.ParseCell(name)
	return round, cell, badRound == nil && badCell == nil
}

// Lesson is a learner's position as one message shows it.
type Lesson struct {
	play.Lesson
	Words locale.Words
	Art   render.EmojiSet
}

// Message draws the position, or the list if there is none. One row always
// follows the cells, so that they stay under the finger as the words above change.
func (l Lesson) Message() discord.Message {
	if l.Topic == "" {
		return l.List()
	}
	var cells components
	for c := range whole(l.View.Size).All() {
		cells = append(cells, l.cellButton(c))
	}
	again := discord.Button(startLessonPath(l.Topic), discord.Grey, "", l.Words.Say("learn.again"))
	list := discord.Button(Path{Verb: ListLessons}.String(), discord.Grey, "", l.Words.Say("learn.list"))
	controls := append(components{again, list}, when(l.Solved(), l.onwardButton())...)
	return lessonMessage(l.text(), append(rowsOf(l.View.Columns, cells), discord.Row(controls...)))
}

// List offers every lesson, and a real game.
func (l Lesson) List() discord.Message {
	var buttons components
	for _, topic := range lesson.Topics() {
		button := discord.Button(startLessonPath(topic), discord.Grey, "", l.Words.Say(lessonKeys[topic].title))
		if slices.Contains(l.Finished, topic) {
			button.Emoji = discord.NewEmoji("✅")
		} else if topic == l.Next {
			button.Style = discord.Blue
		}
		buttons = append(buttons, button)
	}
	text := l.Words.Say("learn.all-finished")
	if l.Next != "" {
		text = l.Words.Fill("learn.pick", locale.Args{"Finished": strconv.Itoa(len(l.Finished)), "Lessons": strconv.Itoa(len(buttons))})
	}
	return lessonMessage(text, append(rowsOf(2, buttons), discord.Row(l.playButton())))
}

func lessonMessage(text string, rows components) discord.Message {
	return discord.Message{V2: true, Private: true, Components: append(components{discord.Text(text)}, rows...)}
}

func startLessonPath(topic lesson.Topic) string {
	return Path{Verb: StartLesson, Arg: string(topic)}.String()
}

func (l Lesson) onwardButton() discord.Component {
	if l.Next != "" {
		return discord.Button(startLessonPath(l.Next), discord.Green, "", l.Words.Say("learn.next"))
	}
	return l.playButton()
}

// playButton starts the level that has the lessons' buttons.
func (l Lesson) playButton() discord.Component {
	return discord.Button(Path{Verb: NewGame, Arg: string(engine.Mini)}.String(), discord.Green, "", l.Words.Say("learn.play"))
}

// cellButton colours a covered cell as a game does: blue opens, and red flags. Green is for the lesson's
// numbers, the colour left over for those that a mistake is about, and grey for the mistaken cell.
func (l Lesson) cellButton(c engine.Cell) discord.Component {
	id := Path{Verb: TapLesson, Arg: strconv.Itoa(l.Round) + "-" + c.String()}.String()
	tile, covered, cited := l.View.At(c), discord.Blue, discord.Red
	if l.Topic.Action() == engine.Flag {
		covered, cited = cited, covered
	}
	if tile == engine.Covered {
		if l.isMistake() && c == l.Tapped {
			covered = discord.Grey
		}
		return discord.Button(id, covered, "", c.String()).DisabledIf(l.Solved())
	}
	button := IconButton(id, discord.Grey, l.Art.Tile(tile)).DisabledIf(tile == 0)
	if slices.Contains(l.Clues, c) {
		button.Style = discord.Green
	} else if l.isMistake() && (c == l.Tapped || !l.strayed() && slices.Contains(l.Verdict.Proof.Numbers, c)) {
		button.Style = cited
	}
	return button
}

func (l Lesson) isMistake() bool {
	return slices.Contains([]lesson.Outcome{lesson.IsMine, lesson.IsSafe, lesson.Unproved, lesson.FlagsMissing}, l.Verdict.Outcome)
}

// LessonSamples gives a lesson and the list, for a host to try on Discord.
func LessonSamples(words locale.Words) []discord.Message {
	view, _ := engine.ParsePosition("5x5/4\n001..\n001..\n112..\n.....\n.....") // it is well formed
	l := Lesson{Words: words, Lesson: play.Lesson{Topic: lesson.Flags, View: view, Clues: []engine.Cell{{Column: 0, Row: 2}}, TapsLeft: 1, Next: lesson.Flags}}
	return []discord.Message{l.Message(), l.List()}
}
