package screen

import (
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// standingsButtons leads from an attempt's board back to its race.
func (s *scene) standingsButtons() components {
	return when(s.Rules.Raced, standingsButton(s.Words, s.Heat))
}

func standingsButton(words locale.Words, race uint64) discord.Component {
	return discord.Button(Path{Verb: RaceList, Game: race}.String(), discord.Blue, "🏁", words.Say("race.standings"))
}
