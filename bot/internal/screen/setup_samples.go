package screen

import (
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/storage"
)

// SetupSamples gives one of each screen of /setup and of the daily post, from made-up data.
func SetupSamples(words locale.Words) []discord.Message {
	const day match.Day = 20_500
	page := storage.Page{Total: 2, Entries: []storage.Entry{{Rank: 1, Name: "Sample", Value: 61_000}}}
	tables := play.DayTables{Puzzle: page, Chat: page, Tap: page}
	bulletin := play.Bulletin{Day: day, Today: tables, Yesterday: tables, Streak: 2, Month: page, Champions: page.Entries, CupTomorrow: true}
	warmUp := WarmUp{Words: words, Position: "5x5:3,00000,00000,11211,.....,.....", Tapped: engine.Cell{Column: 2, Row: 3}}
	warmUp.Turn, warmUp.Pattern, _ = warmUp.Position.Tap(warmUp.Tapped) // the position is sound
	return []discord.Message{
		Setup{Words: words, Now: day.Start(), Server: storage.Server{Cup: storage.Cup{On: true}}}.Message(),
		PostOffer(words),
		DailyPost{Words: words, Bulletin: bulletin, WarmUp: warmUp.Position}.Message(),
		warmUp.Answer(),
	}
}
