package narrate

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// raceNote follows the ending of an attempt in a race.
func (n Narrator) raceNote() (story []Line) {
	g := n.Game
	if !g.Rules.Raced {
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

// Standings gives a race's leaders on one line, with the viewer's own row in bold.
// A place goes to a win that ranks, and for the time being to a player who is still racing.
func Standings(words locale.Words, race play.Race, viewer match.Player) string {
	const leaders, longestName = 3, 10
	var rows []string
	placed := 0
	for i, place := range race.Places {
		name := cmp.Or(locale.Plain(race.Names[place.Player], longestName), words.Say("player.anonymous"))
		text := name + " " + raceResult(words, place.RaceResult)
		if place.Rank > 0 || place.State == match.Running {
			placed++
			text = fmt.Sprintf("%d. %s", placed, text)
		}
		if place.Player == viewer {
			rows = append(rows, "**"+text+"**")
		} else if i < leaders {
			rows = append(rows, text)
		}
	}
	return Phrases(rows...)
}

func raceResult(words locale.Words, result match.RaceResult) string {
	switch {
	case result.Unranked != "":
		return words.Say("race.unranked")
	case result.State == match.Won:
		return words.Duration(result.Time)
	case result.State == match.Lost, result.State == match.Resigned:
		return "💥"
	case result.State == "":
		return "⏳"
	}
	return strconv.Itoa(result.Percent) + "%"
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
