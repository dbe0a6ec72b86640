package screen

import (
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
)

// PostChallenge puts a solved puzzle to the channel, as a race.
const PostChallenge Verb = "post-challenge"

// challengeHeadline tells nothing of the puzzle but its rating.
func (s raceScene) challengeHeadline() string {
	w := s.words
	title := phrases("🧩 **"+w.Say("challenge.title")+"**", w.Fill("puzzle.rated", locale.Args{"Rating": strconv.Itoa(s.Rating)}))
	var mark string
	if i := slices.IndexFunc(s.Places, match.RacePlace.IsChallenger); i >= 0 {
		p := s.Places[i]
		mark = w.Fill("challenge.mark", locale.Args{"Name": s.name(p.Player), "Time": w.Duration(p.Time), "Misses": narrate.Misses(w, p.Misses)})
	}
	switch winner, won := s.Winner(); {
	case won:
		return lines(title, w.Fill("race.winner", locale.Args{"Name": s.name(winner.Player)}))
	case s.Over:
		return lines(title, locale.Sentences(mark, w.Say("challenge.over")))
	case mark != "":
		mark = locale.Sentences(mark, w.Say("challenge.beat-it"))
	}
	return lines(title, mark, small(w.Fill("challenge.rules", locale.Args{"When": locale.Relative(s.Deadline)})))
}
