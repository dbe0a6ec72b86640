package storage

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/minesweeper/minesweeper/engine/match"
)

const maxProblems = 20

// Report is what Check found.
type Report struct {
	Format int
	Bytes  int64
	// Games counts all games, and Running those among them that are not over.
	Games, Running    int
	Profiles, Careers int
	Dailies           int
	Tables, Entries   int
	// Faults counts what is wrong, and Problems describes the first few.
	Faults   int
	Problems []string
	// PagesDamaged says that the fault is in the file's structure, not in single
	// records. Open refuses such a file, and its records were not read.
	PagesDamaged bool
}

// String gives the counts on one line, then each problem on its own.
func (r Report) String() string {
	lines := append([]string{fmt.Sprintf(
		"format %d, %d bytes; games: %d (%d running), profiles: %d, careers: %d, dailies: %d, tables: %d (%d entries), faults: %d",
		r.Format, r.Bytes, r.Games, r.Running, r.Profiles, r.Careers, r.Dailies, r.Tables, r.Entries, r.Faults)}, r.Problems...)
	if more := r.Faults - len(r.Problems); more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(lines, "\n")
}

// Check reads the whole file: every page, record and index. If anything is
// wrong, the error is ErrDamaged and the Report says what. Writes wait for it.
func (s *Store) Check() (Report, error) {
	c := &checker{Report: Report{Format: s.format}}
	if err := s.failure(); err != nil {
		return Report{}, err
	}
	db, err := s.upgraded()
	if errors.Is(err, ErrDamaged) {
		c.note(err)
		c.PagesDamaged = true
		return c.Report, explain(s.path, err)
	}
	if err != nil {
		return Report{}, fmt.Errorf("database %s: %w", s.path, err)
	}
	// bbolt checks its list of free pages, which a writer would be changing.
	tx, err := db.Begin(!db.IsReadOnly())
	if err != nil {
		return Report{}, err
	}
	defer func() { _ = tx.Rollback() }() // nothing was written
	c.txn, c.Bytes = &txn{tx: tx}, tx.Size()
	c.run(c.pages)
	if c.PagesDamaged = c.Faults > 0; !c.PagesDamaged {
		for _, part := range []func() error{c.games, c.records, c.links, c.indexes, c.ranks, c.entries, c.lists, c.races, c.servers, c.turnouts, c.orphans} {
			c.run(part)
		}
		c.run(s.checkDigest)
	}
	if c.Faults > 0 {
		first := strings.TrimPrefix(c.Problems[0], ErrDamaged.Error()+": ")
		return c.Report, explain(s.path, fmt.Errorf("%w: %s", ErrDamaged, first))
	}
	return c.Report, nil
}

// checkDigest finds a changed bit anywhere in a backup, even one that leaves its contents plausible.
func (s *Store) checkDigest() error {
	if !s.db.IsReadOnly() || s.label.digest == 0 {
		return nil
	}
	sum, err := viewer(s.viewFile).digest()
	if err == nil && sum != s.label.digest {
		return errors.New("its contents have changed since it was made")
	}
	return err
}

type checker struct {
	*txn
	Report
}

func (c *checker) run(part func() error) { c.note(guard(part)) }

func (c *checker) note(err error) {
	if err == nil {
		return
	}
	if c.Faults++; len(c.Problems) < maxProblems {
		c.Problems = append(c.Problems, err.Error())
	}
}

func (c *checker) fault(format string, args ...any) { c.note(fmt.Errorf(format, args...)) }

func (c *checker) pages() error {
	if err := verifyPages(c.tx, true); err != nil {
		return err
	}
	for err := range c.tx.Check() {
		c.note(err)
	}
	return nil
}

func (c *checker) records() error {
	for k, record := range c.scan(profilesBucket, nil) {
		c.Profiles++
		if err := decode(k, record, new(Profile).fields); err != nil {
			c.fault("profile of player %d: %w", number(k), err)
		}
	}
	for k, record := range c.scan(careersBucket, nil) {
		c.Careers++
		if err := decode(k, record, careerFields(new(match.Career))); err != nil {
			c.fault("career of player %d: %w", number(k), err)
		}
	}
	for _, on := range shelves {
		c.shelf(on)
	}
	return nil
}

func (c *checker) shelf(on shelf) {
	for k := range c.scan(on.boards, nil) {
		c.Dailies++
		_, err := c.daily(on, match.Day(number(k)))
		c.note(err)
	}
	for k, game := range c.scan(on.attempts, nil) {
		h, err := c.heading(number(game))
		if len(k) != daySize+idSize || err == nil && (shelfOf(h.mode) != on || uint64(h.players[0]) != k.lastID()) {
			c.fault("daily attempt %x leads to the wrong game", k)
		}
	}
	for k := range c.scan(on.guilds, nil) {
		if len(k) != daySize+2*idSize || !c.has(on.attempts, k[:daySize+idSize]) {
			c.fault("bucket %q has the stray key %x", bucketNames[on.guilds], k)
		}
	}
}

// games replays each game, and compares its links with those that it should have.
func (c *checker) games() error {
	for k := range c.scan(gamesBucket, nil) {
		c.Games++
		g, err := c.game(number(k))
		if err != nil {
			c.note(err)
			continue
		}
		h := g.heading()
		if !h.over() {
			c.Running++
		}
		if stored, _ := c.heading(g.ID); stored.state != h.state {
			c.fault("game %d is stored as %s, but replays as %s", g.ID, stored.state, h.state)
		}
		c.linksOf(g.ID, h)
	}
	return nil
}

func (c *checker) linksOf(game uint64, h heading) {
	wanted, found, due := h.entries(game), 0, 0
	for link := range c.scan(linksBucket, idKey(game)) {
		switch _, e := parseLink(link); {
		case e.bucket == currentBucket:
		case e.bucket == dueBucket: // at any time, since a leaderboard or an outage can put it off
			due++
		case slices.ContainsFunc(wanted, e.equal):
			found++
		default:
			c.fault("game %d has the stray link %x", game, link)
		}
	}
	if found != len(wanted) || due != 1 {
		c.fault("game %d is missing from an index", game)
	}
}

func (c *checker) links() error {
	for link := range c.scan(linksBucket, nil) {
		game, e := parseLink(link)
		if !c.has(gamesBucket, idKey(game)) || e.bucket >= bucketCount || !c.has(e.bucket, e.key) ||
			e.bucket == currentBucket && number(c.get(e.bucket, e.key)) != game {
			c.fault("link %x leads nowhere", link)
		}
	}
	return nil
}

func (c *checker) indexes() error {
	for _, b := range []bucket{seatsBucket, coopsBucket, dueBucket, currentBucket} {
		for k, value := range c.scan(b, nil) {
			game := k.lastID()
			switch b {
			case coopsBucket:
				game = ^game
			case currentBucket:
				game = number(value)
			}
			if !c.has(linksBucket, indexEntry{b, k}.link(game)) {
				c.fault("index %q has a stray key for game %d", bucketNames[b], game)
			}
		}
	}
	for k := range c.scan(boardsBucket, nil) {
		if !c.has(gamesBucket, k[:idSize]) {
			c.fault("a message is kept for the missing game %d", number(k[:idSize]))
		}
	}
	return nil
}
