package narrate

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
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
	if !g.Offers(play.Watch) && score.Moves > 0 {
		story = append(story, minor(n.Words.Say("race.revealed-later"))...)
	}
	return story
}

// Standings gives a race's leaders on one line, with the viewer's own place in bold.
func Standings(words locale.Words, race play.Race, viewer match.Player) string {
	const leaders, longestName = 3, 10
	var places []string
	for i, place := range race.Places {
		own := place.Player == viewer
		if i >= leaders && !own {
			continue
		}
		name := cmp.Or(locale.Plain(race.Names[place.Player], longestName), words.Say("player.anonymous"))
		result := strconv.Itoa(place.Percent) + "%"
		switch place.State {
		case match.Won:
			result = words.Duration(place.Time)
		case match.Lost, match.Resigned:
			result = "💥"
		case "":
			result = "⏳"
		}
		text := fmt.Sprintf("%d. %s %s", i+1, name, result)
		if own {
			text = "**" + text + "**"
		}
		places = append(places, text)
	}
	return Phrases(places...)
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
