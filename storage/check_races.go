package storage

import (
	"errors"
	"slices"

	"github.com/minesweeper/minesweeper/engine/match"
)

// races compares each race with its indexes and attempts, and each index with its races.
func (c *checker) races() error {
	for k := range c.scan(racesBucket, nil) {
		r, err := c.race(number(k))
		if err != nil {
			c.note(err)
			continue
		}
		for _, e := range r.indexEntries() {
			if !c.has(e.bucket, e.key) {
				c.fault("race %d is missing from the index %q", r.ID, bucketNames[e.bucket])
			}
		}
		for _, entrant := range r.Heat.Entrants {
			// An attempt may have expired before its race.
			if g, err := c.game(entrant.Attempt); err == nil && !r.isAttemptOf(entrant.Player, g) {
				c.fault("race %d names game %d, which is not its entrant's attempt", r.ID, g.ID)
			}
		}
	}
	for _, b := range []bucket{raceDueBucket, entrantsBucket} {
		for k := range c.scan(b, nil) {
			r, err := c.race(k.lastID())
			if errors.Is(err, ErrNotFound) || err == nil && !slices.ContainsFunc(r.indexEntries(), indexEntry{b, k}.equal) {
				c.fault("index %q has a stray key for race %d", bucketNames[b], k.lastID())
			}
		}
	}
	return nil
}

func (r *Race) isAttemptOf(p match.Player, g *Game) bool {
	return g.Heat == r.ID && g.Match.Players()[0] == p
}
