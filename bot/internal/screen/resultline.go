package screen

import (
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// ResultLine tells a channel how a private solo game ended. A record names
// its table, since each input and each kind of board ranks apart.
func ResultLine(words locale.Words, game play.Snapshot) discord.Message {
	story := Narrator(words, game)
	args := locale.Args{
		"Name": story.Name(0), "Game": story.Title(), "Kind": story.Variety(), "Time": words.Duration(game.Elapsed), "Percent": locale.Percent(game.Progress()),
	}
	key := "result.won"
	switch {
	case game.State != match.Won:
		key = "result.lost"
	case game.Ending.Honours.ServerRank == 1 && game.Input == match.Tap:
		key = "result.tap-record"
	case game.Ending.Honours.ServerRank == 1:
		key = "result.record"
	case game.Aid != "":
		key = "result.assisted"
	case game.Ending.Score.TooFast():
		key = "result.unranked"
	case game.Elapsed == 0:
		key = "result.at-once"
	}
	return discord.Message{Content: words.Fill(key, args)}
}
