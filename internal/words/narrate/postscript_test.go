package narrate

import (
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

func TestStandingsGiveAPlaceOnlyToThoseWhoHaveOrCanWinOne(t *testing.T) {
	won := match.RaceResult{State: match.Won, Time: time.Minute}
	tooFast := match.RaceResult{State: match.Won, Time: time.Second, Unranked: match.TooFast}
	for want, places := range map[string][]match.RacePlace{
		"1. A 1:00.00 · **B cleared, unranked** · 2. C 40%": {
			{Player: 1, Rank: 1, RaceResult: won}, {Player: 2, RaceResult: tooFast}, {Player: 3, RaceResult: match.RaceResult{State: match.Running, Percent: 40}},
		},
		"**B 1:00.00**": {{Player: 2, RaceResult: won}},
		"A 💥 · **B 10%** · C ⏳": {
			{Player: 1, RaceResult: match.RaceResult{State: match.Lost}}, {Player: 2, RaceResult: match.RaceResult{State: match.Retired, Percent: 10}}, {Player: 3},
		},
	} {
		race := play.Race{Places: places, Names: map[match.Player]string{1: "A", 2: "B", 3: "C"}}
		if got := Standings(locale.For("en-US"), race, 2); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
