package storage

import (
	"errors"
	"slices"

	"github.com/minesweeper/minesweeper/engine/match"
)

// races compares each race with its indexes and attempts.
func (c *checker) races() error {
	for k := range c.scan(racesBucket, nil) {
		r, err := c.race(number(k))
		if err != nil {
			c.note(err)
			continue
		}
		c.indexed(racesBucket, k, r.indexEntries())
		for _, entrant := range r.Heat.Entrants {
			// An attempt may have expired before its race.
			if g, err := c.game(entrant.Attempt); err == nil && !r.isAttemptOf(entrant.Player, g) {
				c.fault("race %d names game %d, which is not its entrant's attempt", r.ID, g.ID)
			}
		}
	}
	return nil
}

func (r *Race) isAttemptOf(p match.Player, g *Game) bool {
	return g.Heat == r.ID && g.Match.Players()[0] == p
}

func (c *checker) servers() error {
	for k := range c.scan(serversBucket, nil) {
		entries, err := c.indexEntriesOf(serversBucket, number(k))
		if err != nil {
			c.fault("set-up of server %d: %w", number(k), err)
		}
		c.indexed(serversBucket, k, entries)
	}
	return nil
}

func (c *checker) indexed(b bucket, k key, entries []indexEntry) {
	for _, e := range entries {
		if !c.has(e.bucket, e.key) {
			c.fault("%s is missing from the index %q", describe(b, k), bucketNames[e.bucket])
		}
	}
}

// orphans finds the jobs, entrants and role holders that no race or server has.
func (c *checker) orphans() error {
	for _, b := range []bucket{jobsBucket, entrantsBucket, holdersBucket} {
		for k := range c.scan(b, nil) {
			records := racesBucket
			switch b {
			case jobsBucket:
				records = JobKind(k[0]).subjects()
			case holdersBucket:
				records = serversBucket
			}
			entries, err := c.indexEntriesOf(records, k.lastID())
			if !errors.Is(err, ErrDamaged) && !slices.ContainsFunc(entries, indexEntry{b, k}.equal) {
				c.fault("index %q has a stray key for %s", bucketNames[b], describe(records, idKey(k.lastID())))
			}
		}
	}
	return nil
}
