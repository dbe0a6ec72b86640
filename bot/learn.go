package bot

import (
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/internal/lesson"
	"github.com/minesweeper/minesweeper/internal/play"
)

var learnFeature = feature{
	commands:  func() []discord.Command { return []discord.Command{command("learn", "command.learn")} },
	onCommand: map[string]handler{"learn": (*Bot).learn},
	onControl: map[screen.Verb]handler{
		screen.Learn:       (*Bot).learn,
		screen.StartLesson: (*Bot).startLesson,
		screen.TapLesson:   (*Bot).tapLesson,
		screen.ListLessons: (*Bot).listLessons,
	},
}

// learn always posts, since its button stands on a game's board.
func (b *Bot) learn(r *request) (reply, error) {
	current, err := b.games.ResumeLessons(r.who)
	if err != nil {
		return reply{}, err
	}
	if current.Solved() {
		return post(b.lessonScreen(r, current).List())
	}
	return post(b.lessonScreen(r, current).Message())
}

func (b *Bot) startLesson(r *request) (reply, error) {
	return b.showLesson(r, screen.Lesson.Message)(b.games.StartLesson(r.who, lesson.Topic(r.path.Arg)))
}

func (b *Bot) tapLesson(r *request) (reply, error) {
	round, cell, ok := screen.ParseLessonTap(r.path.Arg)
	if !ok {
		return reply{}, errUnknownControl
	}
	return b.showLesson(r, screen.Lesson.Message)(b.games.TapLesson(r.who, round, cell))
}

func (b *Bot) listLessons(r *request) (reply, error) {
	return b.showLesson(r, screen.Lesson.List)(b.games.Lesson(r.who))
}

// showLesson gives a function that draws the game service's answer in place of the pressed message.
func (b *Bot) showLesson(r *request, draw func(screen.Lesson) discord.Message) func(play.Lesson, error) (reply, error) {
	return func(current play.Lesson, err error) (reply, error) {
		if err != nil {
			return reply{}, err
		}
		return reply{message: draw(b.lessonScreen(r, current)), inPlace: r.pressedPrivately()}, nil
	}
}

func (b *Bot) lessonScreen(r *request, current play.Lesson) screen.Lesson {
	return screen.Lesson{Lesson: current, Words: r.words, Art: b.emoji()}
}
