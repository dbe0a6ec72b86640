package match_test

import (
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

// meet is a heat on miniBoard. Each attempt has its player's ID.
type meet struct {
	match.Heat
	t        *testing.T
	attempts match.RaceAttempts
}

func lobbyOf(t *testing.T, limit time.Duration, players ...match.Player) *meet {
	t.Helper()
	heat, err := match.NewHeat(engine.Mini, match.NoGuess, limit, players[0], noon)
	must(t, err)
	for _, p := range players[1:] {
		must(t, heat.Join(p, noon))
	}
	return &meet{heat, t, match.RaceAttempts{}}
}

func raceOf(t *testing.T, limit time.Duration, players ...match.Player) *meet {
	t.Helper()
	m := lobbyOf(t, limit, players...)
	must(t, m.start(players[0], noon))
	return m
}

func (m *meet) start(p match.Player, at time.Time) error {
	return m.Start(p, at, func() (engine.Layout, engine.Cell, error) {
		return testkit.Layout(m.t, miniBoard), engine.Cell{}, nil
	})
}

// runs shows the player the board at one time, and plays their moves at another.
func (m *meet) runs(p match.Player, shown, moved time.Time, moves ...string) *sitting {
	m.t.Helper()
	attempt, err := m.Attempt(p, uint64(p), shown)
	must(m.t, err)
	m.attempts[uint64(p)] = attempt
	s := &sitting{Match: attempt, t: m.t}
	for _, text := range moves {
		must(m.t, s.try(p, moved, text))
	}
	return s
}

func (m *meet) order() (players []match.Player, ranks []int) {
	for _, place := range m.Standings(m.attempts) {
		players, ranks = append(players, place.Player), append(ranks, place.Rank)
	}
	return players, ranks
}

func TestALobbyNeedsALevelALimitAndAStarter(t *testing.T) {
	for name, try := range map[string]func() (match.Heat, error){
		"custom": func() (match.Heat, error) { return match.NewHeat(engine.Custom, match.NoGuess, time.Hour, alice, noon) },
		"too short": func() (match.Heat, error) {
			return match.NewHeat(engine.Mini, match.NoGuess, 59*time.Second, alice, noon)
		},
		"too long": func() (match.Heat, error) {
			return match.NewHeat(engine.Mini, match.NoGuess, 1441*time.Minute, alice, noon)
		},
		"no starter": func() (match.Heat, error) { return match.NewHeat(engine.Mini, match.NoGuess, time.Hour, 0, noon) },
	} {
		if _, err := try(); err == nil {
			t.Errorf("%s: the lobby opened", name)
		}
	}
}

func TestWhoMayJoinARace(t *testing.T) {
	full := lobbyOf(t, match.UsualRace, alice, alice)
	for p := range match.Player(49) {
		must(t, full.Join(100+p, noon))
	}
	refused(t, "the 51st", full.Join(bob, noon), match.ErrRaceFull)
	full.Entrants[7] = match.Entrant{}
	must(t, full.Join(bob, noon))
	same(t, "entrants after one was forgotten", len(full.Entrants), 50)

	usual := raceOf(t, 15*time.Minute, alice, bob)
	refused(t, "late for 15 minutes", usual.Join(carol, second(1)), match.ErrRaceStarted)
	_, err := usual.Attempt(carol, 9, second(1))
	refused(t, "a stranger's attempt", err, match.ErrRaceStarted)
	refused(t, "leaving after the start", usual.Leave(bob, second(1)), match.ErrRaceStarted)

	long := raceOf(t, 16*time.Minute, alice)
	must(t, long.Join(bob, second(959)))
	refused(t, "at the deadline", long.Join(carol, second(960)), match.ErrNotRunning)
}

func TestWhoMayStartARace(t *testing.T) {
	refused(t, "alone", lobbyOf(t, match.UsualRace, alice).start(alice, noon), match.ErrNoRival)

	m := lobbyOf(t, match.UsualRace, alice, bob)
	_, err := m.Attempt(alice, 9, noon)
	refused(t, "an attempt in the lobby", err, match.ErrTooSoon)
	refused(t, "a stranger", m.start(carol, second(600)), match.ErrNotYours)
	refused(t, "an entrant", m.start(bob, second(299)), match.ErrTooSoon)
	must(t, m.start(bob, second(300)))
	refused(t, "again", m.start(alice, second(301)), match.ErrRaceStarted)

	m = lobbyOf(t, match.UsualRace, alice, bob, carol)
	must(t, m.Leave(alice, noon))
	must(t, m.start(bob, noon))
}

func TestALobbyEndsWhenItIsEmptyOrAnHourOld(t *testing.T) {
	m := lobbyOf(t, match.LongestRace, alice, bob)
	same(t, "ended within the hour", m.Settle(nil, second(3599)), false)
	refused(t, "a start after it", m.start(alice, second(3600)), match.ErrNotRunning)
	same(t, "ended after it", m.Settle(nil, second(3601)), true)

	m = lobbyOf(t, match.UsualRace, alice)
	must(t, m.Leave(alice, noon))
	same(t, "ended once empty", m.Settle(nil, noon), true)
}

func TestTheOrderOfARacesStandings(t *testing.T) {
	const absent, blown, halfway, script, flagger, later, earlier, quickest = 1, 2, 3, 4, 5, 6, 7, 8
	m := raceOf(t, match.UsualRace, absent, blown, halfway, script, flagger, later, earlier, quickest)
	m.runs(blown, noon, second(1), "d1")
	m.runs(halfway, noon, second(1), "e1 a5")
	m.runs(script, noon, noon.Add(499*time.Millisecond), miniRest)
	m.runs(flagger, noon, second(2), "flag e1 a5 c5 d5", "unflag e1 a5 c5 d5", miniRest)
	m.runs(later, second(5), second(25), miniRest)
	m.runs(earlier, noon, second(20), miniRest)
	m.runs(quickest, second(100), second(110), miniRest)

	players, ranks := m.order()
	same(t, "order", players, []match.Player{flagger, quickest, earlier, later, script, halfway, blown, absent})
	same(t, "ranks", ranks, []int{1, 2, 3, 4, 0, 0, 0, 0})
	places := m.Standings(m.attempts)
	same(t, "a time", places[1].Time, 10*time.Second)
	same(t, "the script's bar", places[4].Unranked, match.TooFast)
	same(t, "progress", []int{places[5].Percent, places[6].Percent}, []int{50, 0})
}

func TestARaceShowsNothingUntilEveryoneIsDone(t *testing.T) {
	m := raceOf(t, match.UsualRace, alice, bob, carol)
	loser, winner := m.runs(alice, noon, second(1), "d1"), m.runs(bob, noon, second(9), miniRest)
	same(t, "ended with Carol to play", m.Settle(m.attempts, second(10)), false)
	same(t, "mines shown", loser.View().Count(engine.Mine), 0)
	same(t, "replays", loser.MayReplay(alice, second(10)) || winner.MayReplay(bob, second(10)), false)

	script := m.runs(carol, second(20), second(20), miniRest)
	same(t, "ended", m.Settle(m.attempts, second(20)), true)
	same(t, "ended twice", m.Settle(m.attempts, second(21)), false)
	same(t, "mines shown", loser.View().Count(engine.Mine), 3)
	same(t, "a rival's replay", winner.MayReplay(alice, second(20)), true)
	same(t, "the winner's results", winner.outcomes()[bob], []match.Outcome{match.Victory, match.FirstPlace})
	same(t, "those of a win in no time", script.outcomes()[carol], []match.Outcome{match.Victory})
}

func TestARaceEndsOnTime(t *testing.T) {
	m := raceOf(t, time.Minute, alice, bob)
	slow := m.runs(alice, second(30), second(59), strings.Fields(miniRest)[0])
	refused(t, "a move at the deadline", slow.try(alice, second(60), "a5"), match.ErrNotRunning)
	same(t, "ended with a move perhaps on its way", m.Settle(m.attempts, second(60)), false)
	same(t, "ended", m.Settle(m.attempts, second(5000)), true)
	same(t, "end", m.Ended, second(60))
	same(t, "state", slow.State(), match.Retired)
	same(t, "results", slow.outcomes()[alice], []match.Outcome{match.Defeat})
}

func TestALongRaceWaitsForLatecomersUntilItsStarterFinishesIt(t *testing.T) {
	m := raceOf(t, time.Hour, alice)
	refused(t, "before playing", m.Finish(alice, m.attempts, noon), match.ErrTooSoon)
	alone := m.runs(alice, noon, second(9), miniRest)
	same(t, "ended", m.Settle(m.attempts, second(10)), false)
	refused(t, "a stranger", m.Finish(bob, m.attempts, second(10)), match.ErrNotYours)
	must(t, m.Finish(alice, m.attempts, second(10)))
	same(t, "results with no rival", alone.outcomes()[alice], []match.Outcome{match.Victory})
}
