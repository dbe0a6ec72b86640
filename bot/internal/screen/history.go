package screen

import (
	"fmt"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// History lists a page of a player's finished games. Only the text can give a time in
// the reader's zone, so each of the menu's options has the number of its line there.
func History(words locale.Words, history play.History, today match.Day) discord.Message {
	if history.Total == 0 {
		message := Notice(words.Say("review.no-games"))
		message.Components = components{newGameMenu(words)}
		return message
	}
	first := history.Number * PageSize
	var rows []string
	var options []discord.MenuOption
	for i, game := range history.Games {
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
		number, ended := strconv.Itoa(first+i+1), game.Touched
		rows = append(rows, small(fmt.Sprintf("`%2s` %s %s", number, icon, phrases(story.Title(), localDate(ended)+" "+localTime(ended)))))
		options = append(options, discord.MenuOption{
			Label: number + ". " + phrases(story.Title(), result, help), Value: strconv.FormatUint(game.ID, 10), Emoji: discord.NewEmoji(icon),
			Description: phrases(shortDate(words, match.DayOf(ended), today), ended.UTC().Format("15:04 UTC"), story.Variety()),
		})
	}
	message := Notice(lines(words.Fill("review.games", locale.Args{
		"First": strconv.Itoa(first + 1), "Last": strconv.Itoa(first + len(options)), "Total": strconv.Itoa(history.Total),
	}), lines(rows...)))
	pages := pageButtons(history.Number, history.Total, func(number int) Path { return Path{Verb: ListGames, Arg: strconv.Itoa(number)} })
	message.Components = filledRows(menuRow(Path{Verb: Review}, words.Say("review.pick"), options), discord.Row(pages...))
	return message
}
