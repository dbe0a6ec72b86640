package storage

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

func (w *world) lobbyOf(entrants ...Actor) *Race {
	w.t.Helper()
	w.lastID++
	r := &Race{ID: w.lastID, Guild: w.guild, Channel: lobby, Locale: "zh-CN"}
	r.Heat = match.Heat{Level: engine.Mini, Limit: 15 * time.Minute, Created: w.wait(time.Millisecond)}
	for _, e := range entrants {
		r.Heat.Entrants = append(r.Heat.Entrants, match.Entrant{Player: e.Player})
	}
	must(w.t, w.SaveRaces(entrants[0], []*Race{r}))
	return r
}

// unsavedAttempts starts the race, and gives each entrant a game.
func (w *world) unsavedAttempts(r *Race) (games []*Game) {
	w.t.Helper()
	h := &r.Heat
	h.Started, h.Mines, h.Opening, r.Message = w.wait(time.Minute), layoutOf(mini.Spec).Mines(), engine.Cell{Column: 1}, 55
	for i, e := range h.Entrants {
		m, err := match.Restore(match.Record{
			Settings: settings(match.Race, h.Level), Players: []match.Player{e.Player},
			Mines: h.Mines, Opening: h.Opening, Created: w.now, Touched: w.now,
		})
		g := w.wrap(Actor{Channel: lobby}, m, err)
		g.Heat, h.Entrants[i].Attempt = r.ID, g.ID
		games = append(games, g)
	}
	return games
}

func (w *world) runningRace(entrants ...Actor) *Race {
	w.t.Helper()
	r := w.lobbyOf(entrants...)
	must(w.t, w.SaveRaces(Actor{}, []*Race{r}, w.unsavedAttempts(r)...))
	return r
}

func (w *world) loadRace(id uint64) *Race {
	w.t.Helper()
	r, err := w.Race(id)
	must(w.t, err)
	return r
}

func (w *world) racesDue(by time.Time) (races []*Race) {
	w.t.Helper()
	jobs, err := w.Jobs(EndRace, by)
	must(w.t, err)
	for _, job := range jobs {
		races = append(races, w.loadRace(job.Subject))
	}
	return races
}

func (w *world) wantOpenRaces(when string, want ...*Race) {
	w.t.Helper()
	same(w.t, "open races "+when, w.racesDue(w.now.Add(2*match.LongestRace)), want)
}

func TestRacesSurviveARestartAndAreSwept(t *testing.T) {
	w := newWorld(t)
	running, over, abandoned := w.runningRace(alice, bob), w.runningRace(bob, carol), w.lobbyOf(carol)
	rematch := &Race{ID: 999, Heat: match.Heat{Level: engine.Expert, Created: w.wait(day)}}
	over.Heat.Ended, over.Sequel = w.now, rematch.ID
	must(t, w.SaveRaces(bob, []*Race{over, rematch}))
	w.restart()
	w.wantOpenRaces("after a restart", running, abandoned, rematch)

	w.wait(30*day - time.Millisecond)
	w.sweep()
	w.wantOpenRaces("after a month", rematch)
	same(t, "just short of 30 days over", w.loadRace(over.ID), over)
	refused(t, "saving a swept race", w.SaveRaces(carol, []*Race{abandoned}), ErrConflict)
	w.wait(30*day + time.Millisecond)
	w.sweep()
	same(t, "what is left", slices.Sorted(maps.Keys(w.contents())), []string{"careers", "profiles"})
}

func TestOnlyTheRacesThatAreDueAreRead(t *testing.T) {
	w := newWorld(t)
	idle, running := w.lobbyOf(carol), w.runningRace(alice, bob)
	for dueBy, want := range map[time.Time][]*Race{
		running.Heat.Deadline(): nil, running.Heat.Due(): {running}, idle.Heat.Due(): {running, idle},
	} {
		same(t, "due by "+dueBy.String(), w.racesDue(dueBy), want)
	}
}

func TestARaceAndItsGamesAreSavedAllOrNothing(t *testing.T) {
	w := newWorld(t)
	r, taken := w.lobbyOf(alice, bob), w.start(carol, mini)
	stale, games := w.loadRace(r.ID), w.unsavedAttempts(r)
	clash := w.unsaved(carol, mini)
	clash.ID = taken.ID
	before := w.contents()
	refused(t, "with a game whose ID is in use", w.SaveRaces(alice, []*Race{r}, games[0], clash), ErrConflict)
	refused(t, "a new race whose ID is in use", w.SaveRaces(alice, []*Race{{ID: r.ID}}, games...), ErrConflict)
	for _, bad := range []*Race{nil, {}, {ID: 99, Heat: match.Heat{Level: "nightmare"}}} {
		if w.SaveRaces(alice, []*Race{bad}, games...) == nil {
			t.Errorf("saved %+v", bad)
		}
	}
	same(t, "contents", w.contents(), before)

	must(t, w.SaveRaces(alice, []*Race{r}, games...))
	refused(t, "a stale race", w.SaveRaces(bob, []*Race{stale}), ErrConflict)
	w.win(bob, games[1], time.Minute)
	w.wantRecord(bob, match.Race, 1, 1)
	same(t, "tables, which no race enters", w.check().Tables, 0)
}

func TestForgetMakesAnEntrantAnonymous(t *testing.T) {
	w, inDM := newWorld(t), alice
	inDM.Channel = 0x0d0d0d0d0d0d0d0d
	r, damaged := w.runningRace(alice, bob), w.lobbyOf(bob, alice)
	w.flipBit(racesBucket, idKey(damaged.ID))
	changed, err := w.Forget(alice.Player, w.now)
	must(t, err)
	same(t, "changed", changed, Anonymised{Races: []uint64{r.ID}})
	w.wantOpenRaces("once the damaged one has gone", w.loadRace(r.ID))
	same(t, "entrants", w.loadRace(r.ID).Heat.Entrants, []match.Entrant{{}, r.Heat.Entrants[1]})
	same(t, "traces", w.traces(inDM), map[string]int{})
	refused(t, "a save that would enter her again", w.SaveRaces(bob, []*Race{r}), ErrConflict)
}

func TestForgetLeavesTheStandingsOfARaceThatIsOver(t *testing.T) {
	w, inDM := newWorld(t), alice
	inDM.Channel = 0x0d0d0d0d0d0d0d0d
	r := w.lobbyOf(bob, alice)
	games := w.unsavedAttempts(r)
	must(t, w.SaveRaces(Actor{}, []*Race{r}, games...))
	w.win(alice, games[1], time.Minute)
	r.Heat.Ended = w.now
	must(t, w.SaveRaces(Actor{}, []*Race{r}))
	attempts := match.RaceAttempts{games[0].ID: games[0].Match, games[1].ID: games[1].Match}
	want := r.Heat.Standings(attempts)
	same(t, "the winner", want[0].Player, alice.Player)
	want[0].Player, want[0].Attempt = 0, 0

	must(t, failure(w.Forget(alice.Player, w.now)))
	w.restart()
	same(t, "standings", w.loadRace(r.ID).Heat.Standings(attempts), want)
	same(t, "traces", w.traces(inDM), map[string]int{})
	refused(t, "her attempt", failure(w.Game(games[1].ID)), ErrNotFound)
}

func TestCheckFindsFaultsInRacesAndTheListsOfFormat2(t *testing.T) {
	w := newWorld(t)
	r := w.runningRace(alice, bob)
	w.win(alice, w.start(alice, mini), time.Minute)
	w.check()
	for name, damage := range map[string]func(*txn){
		"a garbled race":    func(t *txn) { t.put(racesBucket, idKey(r.ID), []byte("garbled")) },
		"a missing race":    func(t *txn) { t.delete(racesBucket, idKey(r.ID)) },
		"a race never due":  func(t *txn) { t.delete(jobsBucket, t.first(jobsBucket, nil)) },
		"a missing entrant": func(t *txn) { t.delete(entrantsBucket, t.first(entrantsBucket, nil)) },
		"a stray entrant":   func(t *txn) { t.put(entrantsBucket, idKey(carol.Player).id(r.ID), nil) },
		"another's attempt": func(t *txn) {
			stored, _ := t.race(r.ID)
			stored.Heat.Entrants[0].Attempt = stored.Heat.Entrants[1].Attempt
			_ = t.saveRace(*stored)
		},
		"a strike with no effect":  func(t *txn) { t.put(strikesBucket, strikeKey(0, alice.Player), nil) },
		"a garbled entry":          func(t *txn) { t.put(entriesBucket, t.first(entriesBucket, nil), []byte("garbled")) },
		"a server with no attempt": func(t *txn) { t.put(dailyGuildsBucket, attemptKey(5, bob.Player).id(server), nil) },
	} {
		copied := worldAt(t, w.backedUp())
		copied.damaged = true
		copied.tamper(damage)
		refused(t, name, failure(copied.Check()), ErrDamaged)
	}
}
