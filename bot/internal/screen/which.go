package screen

import (
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// WhichGame asks which game some typed moves were for. request names those moves.
func WhichGame(words locale.Words, which play.WhichGame, request uint64) discord.Message {
	cause := words.Say("which.posted-since")
	if which.Ended {
		cause = words.Say("which.ended")
	}
	message := Notice(lines(cause, words.Say("which.question")))
	const mostRows = 5
	for _, game := range which.Choices[:min(mostRows, len(which.Choices))] {
		path := Path{Choose, game.ID, strconv.FormatUint(request, 10)}
		message.Components = append(message.Components, discord.Row(discord.Button(path.String(), discord.Blue, "", phrases(Narrator(words, game).Label()))))
	}
	return message
}

// GameChosen stands in for WhichGame once it is answered, and says if the moves were not played.
func GameChosen(words locale.Words, game play.Snapshot, played bool) discord.Message {
	key := "which.type-again"
	if played {
		key = "which.picked"
	}
	return Notice(words.Fill(key, locale.Args{"Game": Narrator(words, game).Title()}))
}

func gameOptions(words locale.Words, games []play.Snapshot) []discord.MenuOption {
	options := make([]discord.MenuOption, min(len(games), discord.MenuOptions))
	for i := range options {
		options[i].Value = strconv.FormatUint(games[i].ID, 10)
		options[i].Label, options[i].Description = Narrator(words, games[i]).Label()
	}
	return options
}

// OtherGames offers the player's other running games, and their race unless that is zero. It is nil with nothing to offer.
func OtherGames(words locale.Words, games []play.Snapshot, race uint64) *discord.Message {
	message := Notice("")
	message.Components = filledRows(
		menuRow(Path{Verb: Show}, words.Say("which.menu"), gameOptions(words, games)),
		discord.Row(when(race != 0, standingsButton(words, race))...))
	if len(message.Components) == 0 {
		return nil
	}
	return &message
}

// WhichDaily asks before today's clock starts, since yesterday's is still running.
func WhichDaily(words locale.Words, older play.Snapshot) discord.Message {
	message := Notice(words.Fill("daily.older", locale.Args{"Date": older.Day.Start().Format(time.DateOnly)}))
	message.Components = answers(
		discord.Button(Path{Verb: PlayDaily, Arg: Confirmed}.String(), discord.Grey, "", words.Say("daily.start-today")),
		discord.Button(Path{Verb: Show, Game: older.ID}.String(), discord.Blue, "", words.Say("daily.finish-older")))
	return message
}
