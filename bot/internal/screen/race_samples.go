package screen

import (
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// RaceSamples gives a lobby, standings and a podium of a made-up race.
func RaceSamples(words locale.Words) []discord.Message {
	race := play.Race{
		RaceHeading: play.RaceHeading{ID: 1, Level: engine.Beginner, Board: match.NoGuess, Limit: match.UsualRace, Starter: 1, Deadline: time.Unix(0, 0)},
		Names:       map[match.Player]string{1: "A", 2: "B", 3: "C"},
		Places: []match.RacePlace{
			{Entrant: match.Entrant{Player: 1, Attempt: 2}, State: match.Won, Rank: 1, Time: time.Minute, Moved: true, Input: match.Tap},
			{Entrant: match.Entrant{Player: 2, Attempt: 3}, State: match.Lost, Percent: 60, Moved: true},
			{Entrant: match.Entrant{Player: 3}},
		},
	}
	lobby := Race(words, race)
	race.Started = true
	standings := Race(words, race)
	race.Over = true
	return []discord.Message{lobby, standings, Race(words, race)}
}
