package narrate

import (
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/internal/play"
)

// RaceNote follows the ending of an attempt in a race.
func (n Narrator) RaceNote() (story []Line) {
	g := n.Game
	if g.Heat == 0 || !g.Over() {
		return nil
	}
	score := g.Ending.Score
	if g.State == match.Won && (score.TooFast() || score.Time == 0) {
		story = major(n.Words.Say("race.you-too-fast"))
	}
	if !g.Ending.CanReplay && score.Moves > 0 {
		story = append(story, minor(n.Words.Say("race.revealed-later"))...)
	}
	return story
}

// Struck tells a player which tables they are struck from.
func Struck(words locale.Words, from play.Struck) (story []Line) {
	if from.Global {
		story = major(words.Say("strike.told-global"))
	}
	if from.Server {
		story = append(story, major(words.Say("strike.told"))...)
	}
	return story
}
