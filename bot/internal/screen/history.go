package screen

import (
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// History lists a page of a player's finished games.
func History(words locale.Words, history play.History, today match.Day) discord.Message {
	if history.Total == 0 {
		message := Notice(words.Say("review.no-games"))
		message.Components = components{newGameMenu(words)}
		return message
	}
	var options []discord.MenuOption
	for _, game := range history.Games {
		story, result := Narrator(words, game), words.Fill("review.cleared", locale.Args{"Percent": locale.Percent(game.Progress())})
		if game.State == match.Won {
			result = words.Duration(game.Elapsed)
		}
		icon, help := raceIcons[game.State], ""
		if game.WasUndone() {
			icon, help = "↩️", words.Say("review.after-undo")
		} else if game.Aid != "" {
			help = words.Say("review.assisted")
		}
		options = append(options, discord.MenuOption{
			Label: phrases(story.Title(), result, help), Value: strconv.FormatUint(game.ID, 10), Emoji: discord.NewEmoji(icon),
			Description: phrases(shortDate(words, match.DayOf(game.Touched), today), story.Variety()),
		})
	}
	first := history.Number * PageSize
	message := Notice(words.Fill("review.games", locale.Args{
		"First": strconv.Itoa(first + 1), "Last": strconv.Itoa(first + len(options)), "Total": strconv.Itoa(history.Total),
	}))
	pages := pageButtons(history.Number, history.Total, func(number int) Path { return Path{Verb: ListGames, Arg: strconv.Itoa(number)} })
	message.Components = filledRows(menuRow(Path{Verb: Review}, words.Say("review.pick"), options), discord.Row(pages...))
	return message
}
