package match_test

import (
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

// newcomers is the past of players in a server, of whom nothing is stored.
var newcomers = match.Past{
	Career: func(match.Player) match.Career { return match.Career{} },
	Value:  func(match.Contest, int) (int64, bool) { return 0, false },
}

func TestAPlayersLaterResultBuildsOnTheEarlier(t *testing.T) {
	s := mini(t, match.Solo).turns(alice, "a1")
	must(t, s.try(alice, s.Touched().Add(time.Minute), miniRest))
	win := s.Results()[0]
	effects, honours := s.Effects([]match.Result{win, win}, newcomers)
	for i, e := range effects {
		same(t, "wins", e.Career.Tally(win.Mode, win.Level, win.Board).Wins, i+1)
	}
	same(t, "honours", honours, match.Honours{Streak: 2})
}

func TestAPeriodEndsOnTheEveOfTheNext(t *testing.T) {
	leapFebruary := match.DayOf(time.Date(2028, time.February, 9, 12, 0, 0, 0, time.UTC))
	for span, want := range map[match.Span]string{match.OneDay: "Wed Feb 9", match.Week: "Sun Feb 13", match.Month: "Tue Feb 29"} {
		end := span.End(leapFebruary)
		same(t, string(span), []any{end.Start().Format("Mon Jan 2"), span.End(end), span.Between(leapFebruary, end+1)}, []any{want, end, 1})
	}
}
