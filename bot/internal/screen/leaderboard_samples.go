package screen

import (
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/storage"
)

// TableSamples draws a leaderboard of each shape, and the screens of a strike, from made-up entries.
func TableSamples(words locale.Words) []discord.Message {
	now := time.Date(2026, time.March, 4, 12, 0, 0, 0, time.UTC)
	entries := make([]storage.Entry, PageSize)
	for i := range entries {
		entries[i] = storage.Entry{
			Rank: i + 1, Player: match.Player(i + 1), Name: "Player " + strconv.Itoa(i+1), Value: int64(20_000 + 1000*i), At: now, ThreeBV: 20, Game: uint64(i + 1),
		}
	}
	times := Leaderboard{
		Words: words, Now: now, Asker: entries[0].Name, InServer: true, HasTapBoard: true, MayStrike: true,
		Query: Query{Contest: match.Times, Span: match.Week, Level: engine.Beginner, Board: match.NoGuess, Scope: Server},
		Page:  play.TablePage{Page: storage.Page{Entries: entries, Total: 2 * PageSize, Own: entries[0]}},
	}
	leader := storage.Entry{Rank: 1, Player: 1, Name: entries[0].Name, Value: match.ClearPoints, At: now}
	season := times
	season.Query.Contest, season.Query.Span = match.Seasons, match.AllTime
	season.Page = play.TablePage{
		Page: storage.Page{Entries: []storage.Entry{leader}, Total: 1, Own: leader}, Champions: []storage.Entry{leader}, ChampionOf: match.DayOf(now),
	}
	struck := play.Listed{Player: 1, Name: entries[0].Name}
	strikes := StrikeList{Words: words, Scope: Server, Strikes: play.Strikes{Players: []play.Listed{struck}, Total: 1}}
	return []discord.Message{times.Message(), season.Message(), times.StrikePanel(strikes), ConfirmStrike(words, Server, struck)}
}

// StatsSamples draws the statistics of a made-up career.
func StatsSamples(words locale.Words) []discord.Message {
	const best = 20 * time.Second
	tally := match.Tally{Mode: match.Solo, Level: engine.Beginner, Board: match.NoGuess, Games: 2, Wins: 1, Best: best, Recent: []time.Duration{best}}
	message, _ := PlayerStats{Words: words, Name: "Player 1", Career: match.Career{Tallies: []match.Tally{tally}}}.Message() // these figures are valid
	return []discord.Message{message}
}
