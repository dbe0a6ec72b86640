package bot

import (
	"errors"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
)

var puzzleFeature = feature{
	commands: func() []discord.Command {
		return []discord.Command{
			command("puzzle", "command.puzzle", parameter(discord.BooleanParameter, "daily", "option.daily-puzzle")),
			command("learn", "command.learn"),
		}
	},
	onCommand: map[string]handler{"puzzle": (*Bot).puzzle, "learn": (*Bot).learn},
	onControl: map[screen.Verb]handler{
		screen.PlayPuzzle:  (*Bot).puzzle,
		screen.Learn:       (*Bot).learn,
		screen.StartLesson: (*Bot).startLesson,
		screen.TapLesson:   (*Bot).learn,
		screen.ListLessons: (*Bot).listLessons,
	},
}

func (b *Bot) puzzle(r *request) (reply, error) {
	if option[bool](r, "daily") || r.path.Arg == screen.Daily || r.pick() == string(match.DailyPuzzle) {
		return b.bringHere(r)(b.games.DailyPuzzle(r.ctx, r.who))
	}
	how := b.inPlaceOfPuzzle(r)
	return b.showResult(r, how)(b.games.Puzzle(r.ctx, r.who))
}

// inPlaceOfPuzzle lets one private puzzle or lesson follow another in the same message. A daily stays, with its Share button.
func (b *Bot) inPlaceOfPuzzle(r *request) showing {
	if !r.pressedPrivately() {
		return showing{anew: true}
	}
	earlier, err := b.games.Game(r.pressedGame())
	if err != nil || !earlier.Rules.Judged() || earlier.Rules.Daily() {
		return showing{anew: true}
	}
	r.answer.Release(r.replyCtx, earlier.ID)
	return showing{instead: true}
}

func (b *Bot) learn(r *request) (reply, error) {
	turn, err := b.games.ResumeLessons(r.who)
	if errors.Is(err, play.ErrGraduated) {
		return b.listLessons(r)
	}
	how := showing{anew: true}
	if r.path.Verb == screen.TapLesson {
		how.notes = []string{r.words.Say("learn.outdated")}
	}
	return b.showResult(r, how)(turn, err)
}

// startLesson replaces the list of lessons too, which shows no game.
func (b *Bot) startLesson(r *request) (reply, error) {
	how := b.inPlaceOfPuzzle(r)
	how.instead = r.pressedPrivately()
	return b.showResult(r, how)(b.games.StartLesson(r.who, match.Topic(r.path.Arg)))
}

func (b *Bot) listLessons(r *request) (reply, error) {
	finished, err := b.games.Lessons(r.player())
	inPlace := r.path.Verb == screen.ListLessons && b.inPlaceOfPuzzle(r).instead
	return reply{message: screen.Lessons(r.words, finished), inPlace: inPlace}, err
}
