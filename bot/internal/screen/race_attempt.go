package screen

import (
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/match"
)

// standingsButtons leads from an attempt's board back to its race.
func (s *scene) standingsButtons() components {
	return when(s.Heat != 0, discord.Button(Path{Verb: RaceList, Game: s.Heat}.String(), discord.Blue, "🏁", s.Words.Say("race.standings")))
}

// raceNote follows the ending on an attempt's board.
func (s *scene) raceNote() string {
	if s.Heat == 0 || !s.Over() {
		return ""
	}
	var tooFast, later string
	if score := s.Ending.Score; s.State == match.Won && (score.TooFast() || score.Time == 0) {
		tooFast = s.Words.Say("race.you-too-fast")
	}
	if !s.Ending.CanReplay && s.Ending.Score.Moves > 0 {
		later = s.Words.Say("race.revealed-later")
	}
	return lines(tooFast, small(later))
}
