package screen

import "github.com/minesweeper/minesweeper/bot/internal/discord"

// standingsButtons leads from an attempt's board back to its race.
func (s *scene) standingsButtons() components {
	return when(s.Heat != 0, discord.Button(Path{Verb: RaceList, Game: s.Heat}.String(), discord.Blue, "🏁", s.Words.Say("race.standings")))
}
