package storage

import (
	"errors"
	"fmt"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// mostMended is the most damage that passes for stray flipped bits. More is a
// failing disk or a bug, after which the host needs the file as it is.
const mostMended = 100

// damagedRecord is the error of a look-up or a change that must wait for a record to be mended.
type damagedRecord struct {
	bucket bucket
	key    key
}

func (r *damagedRecord) Error() string { return describe(r.bucket, r.key) }

func (*damagedRecord) Unwrap() error { return ErrDamaged }

func describe(b bucket, k key) string {
	if kind, known := recordKinds[b]; known {
		return fmt.Sprintf("%s %d", kind.name, number(k[:min(idSize, len(k))]))
	}
	return fmt.Sprintf("key %x of the %s", k, bucketNames[b])
}

// recordKind says how to do without a damaged record, where the journal does not reach.
type recordKind struct {
	name   string
	giveUp func(t *txn, k key) error
}

var recordKinds = map[bucket]recordKind{
	gamesBucket:    {"game", func(t *txn, k key) error { t.deleteGame(number(k)); return nil }},
	racesBucket:    {"race", func(t *txn, k key) error { t.deleteRace(number(k)); return nil }},
	dailiesBucket:  {"daily of day", shelves[match.Dailies].giveUp},
	puzzlesBucket:  {"puzzle of day", shelves[match.DailyPuzzles].giveUp},
	profilesBucket: {"profile of player", (*txn).giveUpProfile},
	careersBucket:  {"career of player", (*txn).giveUpCareer},
	serversBucket:  {"set-up of server", (*txn).giveUpServer},
	entriesBucket:  {"3BV and replay of an entry of player", func(t *txn, k key) error { t.putEntry(k, win{}); return nil }},
}

// isIntact checks only the checksum. An entry may have no record at all.
func isIntact(b bucket, k key, record []byte) bool {
	return b == entriesBucket && len(record) == 0 || decode(k, record, func(*codec) {}) == nil
}

func (p pair) isDamaged() bool {
	_, hasRecords := recordKinds[p.bucket]
	return hasRecords && !isIntact(p.bucket, p.key, p.value)
}

// loadLasting loads a record that must not be read as a default, or written over, while it is damaged.
// A record that was never stored leaves its fields zero.
func (t *txn) loadLasting(b bucket, k key, fields func(*codec)) {
	switch err := t.load(b, k, fields); {
	case errors.Is(err, ErrDamaged):
		t.damage = &damagedRecord{b, k.add()}
	case errors.Is(err, ErrNotFound):
		t.checkNeighbours(b, k)
	}
}

// checkNeighbours tells a record that was never stored from one whose key is damaged, at which the search for it ends.
func (t *txn) checkNeighbours(b bucket, k key) {
	c := t.bucket(b).Cursor()
	after, record := c.Seek(k)
	if after != nil && !isIntact(b, after, record) {
		t.damage = &damagedRecord{b, key(after).add()}
	}
	if before, record := c.Prev(); before != nil && !isIntact(b, before, record) {
		t.damage = &damagedRecord{b, key(before).add()}
	}
}

// mending runs work, and runs it again after mending each damaged record that it meets.
func (s *Store) mending(work func() error) error {
	err := work()
	_, lasting := errors.AsType[*damagedRecord](err)
	if s.db.IsReadOnly() || !lasting && !errors.Is(err, errChecksum) {
		return err
	}
	if err := s.repair(); err != nil && !errors.Is(err, errOutOfReach) {
		return err
	}
	for range mostMended {
		err = work()
		record, damaged := errors.AsType[*damagedRecord](err)
		if !damaged {
			break
		}
		if err := s.giveUp(record); err != nil {
			return err
		}
	}
	return err
}

// Mend compares the file with its newest backup and the journal, and puts right whatever differs.
// Where the journal does not reach, it does without each damaged record. It logs both.
//
// It changes nothing if more than a hundred records are damaged, and then gives
// ErrDamaged. If a restore would bring them all back, that also fails the store.
//
// A record is also mended as soon as it is read.
func (s *Store) Mend() error {
	if err := s.repair(); !errors.Is(err, errOutOfReach) {
		return err
	}
	found, err := s.damagedRecords()
	for _, record := range found {
		err = errors.Join(err, s.giveUp(record))
	}
	return err
}

func (s *Store) damagedRecords() (found []*damagedRecord, err error) {
	for p, err := range viewer(s.viewFile).pairs() {
		if err != nil {
			s.doubtPages()
			return nil, err
		}
		if p.isDamaged() {
			found = append(found, &damagedRecord{p.bucket, p.key})
		}
		if len(found) > mostMended {
			return nil, errTooMuchDamage
		}
	}
	return found, nil
}

// giveUp takes the safe side for a record of which there is no copy that is sure to be the latest.
func (s *Store) giveUp(r *damagedRecord) error {
	var report func()
	// Giving up a career reads the profile, which may be damaged too.
	err := s.write(func(t *txn) error {
		switch stored := t.get(r.bucket, r.key); {
		case stored == nil, isIntact(r.bucket, r.key, stored):
			report = func() {} // someone else has seen to it
		case t.mendKey(r, stored):
			report = func() { s.options.Log.Warn("mended a record's damaged key", "record", r) }
		default:
			report = func() { s.options.Log.Error("lost a damaged record, which no backup could mend", "record", r) }
			return recordKinds[r.bucket].giveUp(t, r.key)
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("mend the %s: %w", r.Error(), err)
	}
	report()
	return nil
}

// mendKey moves a record back if one bit of its key has flipped, unless a later one has been stored there.
func (t *txn) mendKey(r *damagedRecord, record []byte) (mended bool) {
	for bit := range 8 * len(r.key) {
		original := r.key.add()
		original[bit/8] ^= 1 << (bit % 8)
		if !isIntact(r.bucket, original, record) {
			continue
		}
		record = slices.Clone(record)
		t.delete(r.bucket, r.key)
		if !t.has(r.bucket, original) {
			t.put(r.bucket, original, record)
		}
		return true
	}
	return false
}

// giveUp takes the board from an attempt, so that the day's players all have the same one.
func (on shelf) giveUp(t *txn, k key) error {
	for _, attempt := range t.keys(on.attempts, k) {
		if g, err := t.game(number(t.get(on.attempts, attempt))); err == nil {
			record := g.Match.Record()
			layout, _ := engine.NewLayout(record.Spec.Size, record.Mines) // the game was just played on it
			return t.store(on.boards, k, (&dailyRecord{layout, record.Opening, record.Setup}).fields)
		}
	}
	t.delete(on.boards, k)
	return nil
}

func (t *txn) giveUpProfile(k key) error {
	t.delete(profilesBucket, k)
	return t.noteDamage(k, func(d *Damage) { d.Profile = true })
}

func (t *txn) giveUpCareer(k key) error {
	t.delete(careersBucket, k)
	return t.noteDamage(k, func(d *Damage) { d.Career = true })
}

// noteDamage makes the player private and hidden, since nothing says that they were not.
func (t *txn) noteDamage(player key, note func(*Damage)) error {
	_, err := t.changeProfile(Actor{Player: match.Player(number(player))}, func(p *Profile) {
		note(&p.Damaged)
		p.Private, p.HideName = true, true
	})
	return err
}

// giveUpServer keeps solo games private, since nothing says that they were not.
func (t *txn) giveUpServer(k key) error {
	t.deleteKeys(t.strayJobs(serversBucket, number(k)))
	return t.store(serversBucket, k, (&Server{PrivateSolo: true, RecordsOnly: true}).fields)
}
