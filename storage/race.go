package storage

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

// Race is a heat, with where it is shown. Each entrant's attempt is a Game
// whose Heat is the race's ID.
type Race struct {
	// ID is the snowflake of the interaction that made the race, or one like it. It is never zero.
	ID   uint64
	Heat match.Heat
	// Message holds the lobby and the standings. It is zero until it is known.
	Guild, Channel, Message uint64
	// Locale is the language of that message.
	Locale string
	// Sequel is the race that a rematch made from this one.
	Sequel uint64

	revision uint64 // of the stored record; zero for a new race
}

// Revision rises with each save of the race.
func (r *Race) Revision() uint64 { return r.revision }

func (r *Race) fields(c *codec) {
	h := &r.Heat
	c.ids(&r.revision, &r.Guild, &r.Channel, &r.Message, &r.Sequel)
	c.text(&r.Locale)
	enum(c, &h.Level, levelCodes)
	c.duration(&h.Limit)
	c.time(&h.Created, time.UnixMilli(0))
	list(c, &h.Entrants, func(e *match.Entrant) { c.ids((*uint64)(&e.Player), &e.Attempt) })
	c.optional(1, !h.Started.IsZero(), func() { c.time(&h.Started, h.Created) })
	c.optional(2, !h.Ended.IsZero(), func() { c.time(&h.Ended, h.Created) })
	c.optional(3, len(h.Mines) > 0, func() {
		c.cells(&h.Mines, h.Level.Spec().Size)
		c.cell(&h.Opening)
	})
	c.optional(4, len(h.Barred) > 0, func() { list(c, &h.Barred, func(p *match.Player) { c.ids((*uint64)(p)) }) })
	c.optional(5, h.Delay > 0, func() { c.duration(&h.Delay) })
	set(c, &h.Board, match.NoGuess)
	c.optional(6, h.Board != match.NoGuess, func() { enum(c, &h.Board, boardCodes) })
	c.optional(7, slices.ContainsFunc(h.Entrants, func(e match.Entrant) bool { return e.Kept.State != "" }), func() {
		for i := range h.Entrants {
			c.raceResult(&h.Entrants[i].Kept)
		}
	})
	c.optional(8, h.Kind != match.OrdinaryRace, func() { enum(c, &h.Kind, heatKindCodes) })
	c.optional(9, len(h.Setup.Open) > 0, func() {
		c.setup(&h.Setup, h.Level.Spec().Size)
		for i := range h.Entrants {
			c.ints(&h.Entrants[i].Kept.Misses)
		}
	})
}

// These lists may only grow at the end.
var (
	unrankedCodes = []match.Bar{"", match.TooFast, match.WasAssisted}
	heatKindCodes = []match.HeatKind{match.OrdinaryRace, match.Cup, match.PuzzleChallenge}
)

func (c *codec) raceResult(r *match.RaceResult) {
	enum(c, &r.State, stateCodes)
	enum(c, &r.Unranked, unrankedCodes)
	enum(c, &r.Input, inputCodes)
	c.duration(&r.Time)
	c.ints(&r.Percent)
	c.flags(&r.Moved)
	c.timeOrZero(&r.Finished)
}

// Race loads a race. The error may be ErrNotFound or ErrDamaged.
func (s *Store) Race(id uint64) (*Race, error) {
	return read(s, func(t *txn) (*Race, error) { return t.race(id) })
}

func (t *txn) race(id uint64) (*Race, error) {
	r := &Race{ID: id}
	if err := t.load(racesBucket, idKey(id), r.fields); err != nil {
		return nil, fmt.Errorf("race %d: %w", id, err)
	}
	if r.Heat.Kind.Rules().Official {
		r.Heat.Struck = t.struck(r.Guild)
	}
	return r, nil
}

// RacesOf gives the readable races that the player has entered, newest first, up to most of them.
func (s *Store) RacesOf(p match.Player, most int) ([]*Race, error) {
	return read(s, func(t *txn) (races []*Race, err error) {
		for _, k := range slices.Backward(t.keys(entrantsBucket, idKey(p))) {
			if len(races) == most {
				break
			}
			if r, err := t.race(k.lastID()); err == nil {
				races = append(races, r)
			}
		}
		return races, nil
	})
}

// OpenRaces gives the readable races that have not ended, lobbies too.
func (s *Store) OpenRaces() ([]*Race, error) {
	return read(s, func(t *txn) (races []*Race, err error) {
		for k := range t.scan(jobsBucket, key{byte(EndRace)}) {
			if r, err := t.race(k.lastID()); err == nil {
				races = append(races, r)
			}
		}
		return races, nil
	})
}

// SaveRaces stores races together with games, all or none, and treats the games
// and the actor as Save does. A rematch is saved with the race that it follows.
// The error may be ErrConflict, for a race or for a game.
func (s *Store) SaveRaces(by Actor, races []*Race, games ...*Game) error {
	if slices.ContainsFunc(races, func(r *Race) bool { return r == nil || r.ID == 0 }) {
		return errors.New("a race needs an ID to be saved")
	}
	if slices.ContainsFunc(games, func(g *Game) bool { return g == nil || g.ID == 0 || g.Match == nil }) {
		return errors.New("a game needs an ID and a match to be saved")
	}
	saved := make([]Game, len(games))
	err := s.write(func(t *txn) error {
		for _, r := range races {
			if err := t.saveRace(*r); err != nil {
				return err
			}
		}
		for i, g := range games {
			saved[i] = *g
		}
		_, err := t.saveAll(by, saved)
		return err
	})
	if err != nil {
		return err
	}
	for _, r := range races {
		r.revision++
	}
	for i, g := range games {
		*g = saved[i]
	}
	return nil
}

func (t *txn) saveRace(r Race) error {
	var indexed []indexEntry
	var putOff time.Duration
	before, err := t.race(r.ID)
	switch {
	case errors.Is(err, ErrNotFound) && r.revision == 0:
	case errors.Is(err, ErrDamaged):
		return err
	case err != nil || before.revision != r.revision:
		return fmt.Errorf("race %d: %w", r.ID, ErrConflict)
	default:
		indexed, putOff = before.indexEntries(), r.Heat.Delay-before.Heat.Delay
	}
	r.revision++
	if err := t.store(racesBucket, idKey(r.ID), r.fields); err != nil {
		return fmt.Errorf("race %d: %w", r.ID, err)
	}
	t.replaceKeys(indexed, r.indexEntries())
	// A brief restart is not worth an edit of every server's cup.
	if r.Heat.Kind.Rules().Official && (!r.Heat.Ended.IsZero() || putOff > time.Minute) {
		return t.noteCupChange(r.Guild)
	}
	return nil
}

// keepResult tells a race how one of its attempts has ended.
func (t *txn) keepResult(attempt *Game) error {
	r, err := t.race(attempt.Heat)
	if err != nil || !r.Heat.Keep(attempt.ID, attempt.Match) {
		return nil //nolint:nilerr // an attempt can outlast its race
	}
	r.revision++
	return t.store(racesBucket, idKey(r.ID), r.fields)
}

func (r *Race) indexEntries() []indexEntry {
	job := Job{EndRace, r.Heat.Due(), r.ID}
	if !r.Heat.Ended.IsZero() {
		job = Job{dropRace, r.Heat.Ended, r.ID}
	}
	entries := []indexEntry{job.entry()}
	for _, e := range r.Heat.Entrants {
		if e.Player != 0 {
			entries = append(entries, indexEntry{entrantsBucket, idKey(e.Player).id(r.ID)})
		}
	}
	return entries
}

// deleteRace leaves the attempts, which expire as other games do.
func (t *txn) deleteRace(id uint64) {
	r, err := t.race(id)
	t.delete(racesBucket, idKey(id))
	if err == nil {
		t.deleteKeys(r.indexEntries())
		return
	}
	// A damaged race cannot name its keys.
	t.deleteKeys(t.strayJobs(racesBucket, id))
	t.deleteKeys(t.strayKeys(entrantsBucket, id))
}

// leaveRace makes an entrant anonymous, or deletes a race that is unreadable.
func (t *txn) leaveRace(id uint64, p match.Player, changed *Anonymised) error {
	if r, err := t.race(id); err == nil {
		r.Heat.Forget(p, t.attempt)
		changed.Races = append(changed.Races, id)
		return t.saveRace(*r)
	}
	t.deleteRace(id)
	return nil
}

// attempt is nil for a game that is gone or damaged.
func (t *txn) attempt(id uint64) *match.Match {
	g, err := t.game(id)
	if err != nil {
		return nil
	}
	return g.Match
}
