package screen

import (
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/internal/narrate"
	"github.com/minesweeper/minesweeper/internal/play"
)

// gameLabel tells a game from the player's others.
func gameLabel(words locale.Words, game play.Snapshot) (title, detail string) {
	args := locale.Args{"Board": narrate.Spec(words, game.Settings.Spec), "Opened": strconv.Itoa(game.View.Opened())}
	return Narrator(words, game).Title(), words.Fill("which.progress", args)
}

// WhichGame asks which game some typed moves were for. request names those moves.
func WhichGame(words locale.Words, which play.WhichGame, request uint64) discord.Message {
	cause := words.Say("which.new-coop")
	if which.Current.Over() {
		cause = words.Say("which.ended")
	}
	message := Notice(lines(cause, words.Say("which.question")))
	const mostRows = 5
	for _, game := range which.Choices[:min(mostRows, len(which.Choices))] {
		path := Path{Choose, game.ID, strconv.FormatUint(request, 10)}
		message.Components = append(message.Components, discord.Row(discord.Button(path.String(), discord.Blue, "", phrases(gameLabel(words, game)))))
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

// OtherGames offers the player's other running games.
func OtherGames(words locale.Words, games []play.Snapshot) discord.Message {
	options := make([]discord.MenuOption, len(games))
	for i, game := range games {
		options[i].Value = strconv.FormatUint(game.ID, 10)
		options[i].Label, options[i].Description = gameLabel(words, game)
	}
	message := Notice("")
	message.Components = components{discord.Row(discord.Menu(Path{Verb: Show}.String(), words.Say("which.menu"), 1, options))}
	return message
}

// WhichDaily asks before today's clock starts, since yesterday's is still running.
func WhichDaily(words locale.Words, older play.Snapshot) discord.Message {
	message := Notice(words.Fill("daily.older", locale.Args{"Date": older.Day.Start().Format(time.DateOnly)}))
	message.Components = components{discord.Row(
		discord.Button(Path{Verb: Show, Game: older.ID}.String(), discord.Blue, "", words.Say("daily.finish-older")),
		discord.Button(Path{Verb: PlayDaily, Arg: Confirmed}.String(), discord.Grey, "", words.Say("daily.start-today")))}
	return message
}
