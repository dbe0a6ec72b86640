package screen

import (
	"cmp"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
	"github.com/minesweeper/minesweeper/render"
	"github.com/minesweeper/minesweeper/storage"
)

// PlayPuzzle starts a rated puzzle, or with the argument Daily the day's.
const PlayPuzzle Verb = "puzzle"

// Daily is an argument of PlayPuzzle.
const Daily = "daily"

func puzzleButton(words locale.Words, style discord.Style, key string) discord.Component {
	return discord.Button(Path{Verb: PlayPuzzle}.String(), style, "🧩", words.Say(key))
}

func dailyPuzzleButton(words locale.Words, style discord.Style) discord.Component {
	return discord.Button(Path{Verb: PlayPuzzle, Arg: Daily}.String(), style, "", words.Say("puzzle.daily"))
}

func (s *scene) puzzleText() string {
	heading := phrases("🧩 **"+s.story.Title()+"**", s.story.Variety())
	if s.Over() {
		return lines(heading, markdown(s.status.Ending), s.news)
	}
	left := s.Words.Plural("puzzle.mines-left", s.MinesLeft(), nil)
	return lines(phrases(heading, left), cmp.Or(s.news, s.status.Task), small(s.story.Rated()))
}

// provesAtACost is true where the proof takes away rating or rank.
func (s *scene) provesAtACost() bool { return s.Offers(play.Proof) && !s.Rules.Fleeting }

// proofRows stand above the cells, far from Next puzzle and whatever else leads to a puzzle.
func (s *scene) proofRows() components {
	return when(s.provesAtACost(), discord.Row(s.proofButton()))
}

func (s *scene) proofButton() discord.Component { return s.button(Hint, "", "", "puzzle.proof") }

func (s *scene) puzzleControls() components {
	switch {
	case isGrid(s.look):
		return slices.Concat(s.proofRows(), s.cellRows(), s.puzzleRow())
	case s.Over():
		return s.puzzleRow()
	}
	return s.retryControls()
}

// puzzleRow is always one row, so that the cells stay under the finger.
func (s *scene) puzzleRow() components {
	buttons := slices.Concat(
		when(s.Offers(play.NextPuzzle), puzzleButton(s.Words, discord.Green, "puzzle.next")),
		when(s.Offers(play.Share), styled(discord.Blue, s.button(Share, "", "📣", "button.share"))),
		when(s.Offers(play.Proof) && !s.provesAtACost(), s.proofButton()))
	switch {
	case !s.Over():
		buttons = slices.Concat(buttons, s.tapBoardButtons(), when(s.provesAtACost(), learnButton(s.Words)))
	case s.Rules.Daily():
		buttons = append(buttons, s.tableButton(match.DailyPuzzles))
	case s.Rated != nil:
		buttons = append(buttons, dailyPuzzleButton(s.Words, discord.Grey), s.tableButton(match.Puzzles))
	}
	return components{discord.Row(buttons...)}
}

// retryControls list the cells around where a large puzzle is looking. Any other can be typed.
func (s *scene) retryControls() components {
	const room = 2 * discord.MenuOptions
	near, key := nearestFirst(playable(s.View, s.reach), s.look.Zoomed), "menu.open"
	if len(near) > room {
		key = "menu.open-nearest"
	}
	return slices.Concat(s.cellMenus(Open, s.Words.Say(key), s.including(near, s.hintedSafe(), room), 1), components{discord.Row(append(s.panButtons(), s.typeButton())...)}, s.puzzleRow())
}

func (s *scene) tableButton(contest match.Contest) discord.Component {
	q := Query{Contest: contest, Span: match.AllTime, Level: engine.Beginner, Board: match.NoGuess, Scope: Server, Day: s.Day}
	if s.Guild == 0 {
		q.Scope = Global
	}
	return discord.Button(Path{Verb: ShowTable, Arg: q.String()}.String(), discord.Grey, "", s.Words.Say("puzzle.table"))
}

// markPuzzle shows a lesson's numbers, and the layout that answers a miss.
func (s *scene) markPuzzle(p *render.Picture) {
	if s.Hint == nil {
		p.Clues = s.Solving.Clues
	}
	if s.Miss != nil && s.Rules.Family == match.PuzzleFamily {
		p.Mines, p.Last = s.Miss.Mines, []engine.Cell{s.Miss.Move.Cell}
	}
}

// sharedPuzzle tells a channel how the daily puzzle went.
func sharedPuzzle(words locale.Words, game play.Snapshot) discord.Message {
	story := Narrator(words, game)
	result := words.Fill("puzzle.share-given-up", locale.Args{"Name": story.Name(0)})
	if game.State == match.Won {
		result = lines(words.Fill("puzzle.share-solved", locale.Args{"Name": story.Name(0), "Time": words.Duration(game.Elapsed)}), story.Streak())
	}
	return discord.Message{
		Content:    lines("🧩 **"+story.Title()+"**", narrate.Squares(game.Solving), result),
		Components: components{discord.Row(dailyPuzzleButton(words, discord.Blue))},
	}
}

// puzzleMark words an entry in a daily puzzle's table.
func puzzleMark(words locale.Words, entry storage.Entry) string {
	misses, took := match.SplitMark(time.Duration(entry.Value) * time.Millisecond)
	return phrases(narrate.Misses(words, misses), words.Duration(took))
}
