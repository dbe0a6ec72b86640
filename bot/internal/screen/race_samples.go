package screen

import (
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// RaceSamples gives a lobby, standings and a podium of a made-up race, and a cup.
func RaceSamples(words locale.Words) []discord.Message {
	race := play.Race{
		RaceHeading: play.RaceHeading{ID: 1, Level: engine.Beginner, Board: match.NoGuess, Limit: match.UsualRace, Starter: 1, Deadline: time.Unix(0, 0)},
		Names:       map[match.Player]string{1: "A", 2: "B", 3: "C"},
		Places: []match.RacePlace{
			{Player: 1, Attempt: 2, Rank: 1, RaceResult: match.RaceResult{State: match.Won, Time: time.Minute, Moved: true, Input: match.Tap}},
			{Player: 2, Attempt: 3, RaceResult: match.RaceResult{State: match.Lost, Percent: 60, Moved: true}},
			{Player: 3},
		},
	}
	lobby := Race(words, race)
	race.Started = true
	standings := Race(words, race)
	cup := race
	cup.Kind, cup.TakesLatecomers, race.Over = match.Cup, true, true
	return []discord.Message{lobby, standings, Race(words, race), Race(words, cup)}
}
