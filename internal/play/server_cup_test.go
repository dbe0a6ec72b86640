package play

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

func (k *track) withCup() *track {
	k.t.Helper()
	guild := k.by(1, 0).Guild
	_, err := k.ChangeServer(guild, func(s *storage.Server) { s.Schedule.On, s.Cup.On = true, true })
	k.must(err)
	cup, _, err := k.ClaimCup(k.t.Context(), guild)
	k.must(err)
	k.race = cup.ID
	return k
}

// enter has players 1, 2 and so on each do something with their attempt, many at once.
func (k *track) enter(entrants int, do func(p match.Player, attempt uint64) error) []uint64 {
	attempts := make([]uint64, entrants)
	var crowd sync.WaitGroup
	for i := range attempts {
		crowd.Go(func() {
			turn, err := k.PlayRace(k.by(match.Player(i+1), time.Duration(i)*time.Millisecond), k.race)
			if attempts[i] = turn.ID; err == nil {
				err = do(match.Player(i+1), turn.ID)
			}
			if err != nil {
				k.t.Error(err)
			}
		})
	}
	crowd.Wait()
	return attempts
}

func TestWhenACupIsDue(t *testing.T) {
	saturday := match.DayOf(time.Date(2026, time.February, 28, 0, 0, 0, 0, time.UTC))
	due := saturday.Start().Add(23 * time.Hour)
	for name, c := range map[string]struct {
		now  time.Time
		had  match.Day
		want time.Time
	}{
		"earlier in the week":         {due.Add(-72 * time.Hour), 0, due},
		"just before its hour":        {due.Add(-time.Second), saturday - 7, due},
		"past midnight and the month": {due.Add(23 * time.Hour), saturday - 7, due},
		"a whole day late":            {due.Add(24 * time.Hour), saturday - 7, due.AddDate(0, 0, 7)},
		"already held":                {due, saturday, due.AddDate(0, 0, 7)},
		"the clock went back":         {due.AddDate(0, 0, -7), saturday, due.AddDate(0, 0, 7)},
	} {
		same(t, name, NextCup(storage.Server{Schedule: storage.PostSchedule{Hour: 23}, Cup: storage.Cup{Day: c.had}}, c.now), c.want)
	}
}

func TestACrowdFinishesACupAtOnce(t *testing.T) {
	t.Parallel()
	const entrants, struck, forgotten = 2 * match.MaxEntrants, 1, 2
	k := emptyTrack(t).withCup()
	moves := k.winning()
	k.enter(entrants, func(p match.Player, attempt uint64) error {
		_, err := k.Move(t.Context(), k.by(p, time.Duration(p)*time.Minute), attempt, moves)
		return err
	})
	k.must(k.Strike(k.by(1, 0).Guild, struck))
	k.must(k.Forget(k.by(forgotten, 2*time.Hour)))
	refused(t, "a second try after /forget", errorOf(k.PlayRace(k.by(forgotten, 2*time.Hour), k.race)), match.ErrBoardSeen)
	k.must(k.SettleRace(k.race, k.start.Add(match.CupLength-time.Second)))
	same(t, "over early", k.standings().Over, false)
	k.must(k.SettleRace(k.race, k.start.Add(match.CupLength+time.Second)))
	places := k.standings().Places
	same(t, "rows", len(places), entrants-2)
	for i, place := range places {
		same(t, "a row's rank and player", [2]int{place.Rank, int(place.Player)}, [2]int{i + 1, i + 3})
	}
	same(t, "first places", [2]int{k.firstPlaces(struck), k.firstPlaces(3)}, [2]int{0, 1})
	refused(t, "a rematch", errorOf(k.RaceAgain(k.by(3, 25*time.Hour), k.race)), ErrInvalid)
}

func TestAChallengerIsNamedHoweverManyHaveBeatenThem(t *testing.T) {
	k := emptyTrack(t)
	challenger := k.by(1, 0)
	challenger.Name = "Ana"
	heat := match.Heat{Kind: match.PuzzleChallenge, Level: engine.Mini, Board: match.NoGuess, Limit: match.LongestRace, Created: k.start, Started: k.start}
	heat.Entrants = []match.Entrant{{Player: challenger.Player, Kept: match.RaceResult{State: match.Won, Time: time.Hour}}}
	for i := range uint64(match.MaxEntrants) {
		heat.Entrants = append(heat.Entrants, match.Entrant{Player: match.Player(i + 2), Attempt: i + 1, Kept: match.RaceResult{State: match.Won, Time: time.Minute}})
	}
	k.must(k.store.SaveRaces(challenger.actor(), []*storage.Race{{ID: challenger.ID, Heat: heat}}))
	race, err := k.RaceLeaders(challenger.ID)
	k.must(err)
	same(t, "the challenger's place", race.PlaceOf(challenger.Player), match.MaxEntrants)
	same(t, "the challenger's name", race.Names[challenger.Player], "Ana")
}

// BenchmarkCup times a move and the reading of the standings that follows it, in a full cup and in a full race on
// the same board. A flag is the usual move. A resignation stands for the last, which alone changes a cup's standings.
//
//	go test ./internal/play -run '^$' -bench Cup -benchtime 1x
func BenchmarkCup(b *testing.B) {
	const mostRatio = 2
	cupEntrants := match.Cup.Rules().MostEntrants
	race := emptyTrack(b).withRace(engine.Intermediate, match.Think, match.MaxEntrants).fill(match.MaxEntrants)
	cup := emptyTrack(b).withCup().fill(cupEntrants)
	if _, err := cup.PlayRace(cup.by(match.Player(cupEntrants+1), 0), cup.race); !errors.Is(err, match.ErrRaceFull) {
		b.Errorf("one more entrant got %v", err)
	}
	b.ReportMetric(0, "ns/op")
	for _, name := range []string{"move", "last-move"} {
		var inRace, inCup []time.Duration
		for i := range timedMoves { // in turn, so that a busy machine slows both
			inRace, inCup = append(inRace, race.timeMove(i, name != "move")), append(inCup, cup.timeMove(i, name != "move"))
		}
		ofRace, ofCup := slices.Sorted(slices.Values(inRace))[timedMoves/2], slices.Sorted(slices.Values(inCup))[timedMoves/2]
		b.ReportMetric(ofRace.Seconds()*1000, name+"-race-ms")
		b.ReportMetric(ofCup.Seconds()*1000, name+"-cup-ms")
		if ofCup > mostRatio*ofRace {
			b.Errorf("a %s takes %v in a cup, and %v in a race", name, ofCup, ofRace)
		}
	}
	began := time.Now()
	cup.must(cup.SettleRace(cup.race, cup.start.Add(2*match.CupLength)))
	b.ReportMetric(time.Since(began).Seconds()*1000, "end-ms")
}

const timedMoves = 25

// fullTrack has all its entrants. The first timedMoves are still playing, and the rest have won.
type fullTrack struct {
	*track
	attempts []uint64
	flag     Batch
}

func (k *track) fill(entrants int) fullTrack {
	moves := k.winning()
	full := fullTrack{track: k, attempts: k.enter(entrants, func(p match.Player, attempt uint64) (err error) {
		if p > timedMoves {
			_, err = k.Move(k.t.Context(), k.by(p, time.Minute+time.Duration(p*7919%500)*time.Second), attempt, moves)
		}
		return err
	})}
	game, err := k.Game(full.attempts[0])
	k.must(err)
	full.flag = batchOf(engine.Flag, game.View.CellAt(slices.Index(game.View.Tiles, engine.Covered)))
	return full
}

func (k fullTrack) timeMove(i int, last bool) time.Duration {
	began, by := time.Now(), k.by(match.Player(i+1), 10*time.Minute)
	if last {
		k.must(errorOf(k.Resign(by, k.attempts[i], true)))
	} else {
		k.must(errorOf(k.Move(k.t.Context(), by, k.attempts[i], k.flag)))
	}
	k.must(errorOf(k.RaceLeaders(k.race)))
	return time.Since(began)
}
