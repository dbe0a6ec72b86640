package storage

import (
	"errors"
	"fmt"
	"maps"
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

func (r *damagedRecord) Error() string {
	return fmt.Sprintf("%s %d", recordKinds[r.bucket].name, number(r.key[:min(idSize, len(r.key))]))
}

func (*damagedRecord) Unwrap() error { return ErrDamaged }

// recordKind says how to mend the records of a bucket.
type recordKind struct {
	name string
	// fits, if set, reports whether a backup's record still agrees with the rest of the file.
	fits func(t *txn, k key, spare []byte) bool
	// giveUp does without a record that no backup has.
	giveUp func(t *txn, k key) error
}

var recordKinds = map[bucket]recordKind{
	gamesBucket:    {"game", (*txn).gameFits, func(t *txn, k key) error { t.deleteGame(number(k)); return nil }},
	racesBucket:    {"race", (*txn).raceFits, func(t *txn, k key) error { t.deleteRace(number(k)); return nil }},
	dailiesBucket:  {"daily of day", nil, shelves[match.DailyBoards].giveUp},
	puzzlesBucket:  {"puzzle of day", nil, shelves[match.DailyPuzzles].giveUp},
	profilesBucket: {"profile of player", nil, (*txn).giveUpProfile},
	careersBucket:  {"career of player", nil, (*txn).giveUpCareer},
	serversBucket:  {"set-up of server", nil, (*txn).giveUpServer},
	entriesBucket:  {"3BV and replay of an entry of player", nil, func(t *txn, k key) error { t.putEntry(k, win{}); return nil }},
}

// isIntact checks only the checksum. An entry may have no record at all.
func isIntact(b bucket, k key, record []byte) bool {
	return b == entriesBucket && len(record) == 0 || decode(k, record, func(*codec) {}) == nil
}

// loadLasting loads a record that must not be read as a default, or written over, while it is damaged.
// A record that was never stored leaves its fields zero.
func (t *txn) loadLasting(b bucket, k key, fields func(*codec)) {
	if err := t.load(b, k, fields); errors.Is(err, ErrDamaged) {
		t.damage = &damagedRecord{b, k.add()}
	}
}

// mending repeats work for as long as it meets damaged records, and mends each one.
func (s *Store) mending(work func() error) error {
	for range mostMended {
		err := work()
		record, damaged := errors.AsType[*damagedRecord](err)
		if !damaged || s.db.IsReadOnly() {
			return err
		}
		if err := s.mend(record); err != nil {
			return err
		}
	}
	return work()
}

// Mend replaces each damaged record with that of the newest backup which has it
// whole, or else does without it, and logs which. It changes nothing if more
// than a hundred are damaged, and then gives ErrDamaged.
//
// A profile, a career or a server's set-up is also mended as soon as it is read.
func (s *Store) Mend() error {
	// The search is long, so saves do not wait behind it.
	found, err := read(s, (*txn).damagedRecords)
	for _, record := range found {
		err = errors.Join(err, s.mend(record))
	}
	return err
}

func (t *txn) damagedRecords() (found []*damagedRecord, err error) {
	for _, b := range slices.Sorted(maps.Keys(recordKinds)) {
		for k, record := range t.scan(b, nil) {
			if !isIntact(b, k, record) {
				found = append(found, &damagedRecord{b, k.add()})
			}
			if len(found) > mostMended {
				return nil, fmt.Errorf("%w: more than %d records, which is too many to mend", ErrDamaged, mostMended)
			}
		}
	}
	return found, nil
}

func (s *Store) mend(r *damagedRecord) error {
	kind := recordKinds[r.bucket]
	spare, backup := s.findSpare(r)
	var report func()
	// Giving up a career reads the profile, which may be damaged too.
	err := s.write(func(t *txn) error {
		switch stored := t.get(r.bucket, r.key); {
		case stored == nil, isIntact(r.bucket, r.key, stored):
			report = func() {} // someone else has seen to it
		case t.mendKey(r, stored):
			report = func() { s.log.Warn("mended a record's damaged key", "record", r) }
		case spare != nil && (kind.fits == nil || kind.fits(t, r.key, spare)):
			t.put(r.bucket, r.key, spare)
			report = func() { s.log.Warn("mended a damaged record from a backup", "record", r, "backup", backup) }
		default:
			report = func() { s.log.Error("lost a damaged record, which no backup could mend", "record", r) }
			return kind.giveUp(t, r.key)
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("mend the %s: %w", r.Error(), err)
	}
	report()
	return nil
}

// mendKey moves a record back if one bit of its key has flipped. Its owner would otherwise seem never to have had it.
func (t *txn) mendKey(r *damagedRecord, record []byte) (mended bool) {
	for bit := range 8 * len(r.key) {
		original := r.key.add()
		original[bit/8] ^= 1 << (bit % 8)
		if isIntact(r.bucket, original, record) {
			t.put(r.bucket, original, slices.Clone(record))
			t.delete(r.bucket, r.key)
			return true
		}
	}
	return false
}

// findSpare gives the record from the newest backup in which it is not damaged. If that backup
// lacks it, older ones are not tried: they could bring back what a player has had erased.
func (s *Store) findSpare(r *damagedRecord) (spare []byte, backup string) {
	for _, path := range s.backups() {
		older, err := OpenReadOnly(path)
		if err != nil {
			continue
		}
		spare, err = read(older, func(t *txn) ([]byte, error) {
			if err := verifyTree(t.tx); err != nil {
				return nil, err
			}
			return slices.Clone(t.get(r.bucket, r.key)), nil
		})
		_ = older.Close() // nothing was written
		if err == nil && (spare == nil || isIntact(r.bucket, r.key, spare)) {
			return spare, path
		}
	}
	return nil, ""
}

// gameFits is false once the game has ended or changed players, since it could then earn its result twice.
func (t *txn) gameFits(k key, spare []byte) bool {
	var h heading
	return decode(k, spare, h.fields) == nil && len(t.linkFaults(number(k), h)) == 0
}

func (t *txn) raceFits(k key, spare []byte) bool {
	r := &Race{ID: number(k)}
	if decode(k, spare, r.fields) != nil {
		return false
	}
	wanted, found := r.indexEntries(), t.raceKeys(r.ID)
	attemptedSince := slices.ContainsFunc(r.Heat.Entrants, func(e match.Entrant) bool { return e.Attempt == 0 && r.Heat.Ended.IsZero() })
	return !attemptedSince && len(found) == len(wanted) &&
		!slices.ContainsFunc(wanted, func(e indexEntry) bool { return !t.has(e.bucket, e.key) })
}

// giveUp takes the board from an attempt, so that the day's players all have the same one.
func (on shelf) giveUp(t *txn, k key) error {
	for _, attempt := range t.keys(on.attempts, k) {
		if g, err := t.game(number(t.get(on.attempts, attempt))); err == nil {
			record := g.Match.Record()
			layout, _ := engine.NewLayout(record.Spec.Size, record.Mines) // the game was just played on it
			return t.store(on.boards, k, (&Daily{layout, record.Opening, record.Setup}).fields)
		}
	}
	t.delete(on.boards, k)
	return nil
}

func (t *txn) giveUpProfile(k key) error {
	t.delete(profilesBucket, k)
	return t.noteLoss(k, func(lost *Loss) { lost.Profile = true })
}

func (t *txn) giveUpCareer(k key) error {
	t.delete(careersBucket, k)
	return t.noteLoss(k, func(lost *Loss) { lost.Career = true })
}

// noteLoss makes the player private and hidden, since nothing says that they were not.
func (t *txn) noteLoss(player key, note func(*Loss)) error {
	_, err := t.changeProfile(Actor{Player: match.Player(number(player))}, func(p *Profile) {
		note(&p.Lost)
		p.Private, p.HideName = true, true
	})
	return err
}

// giveUpServer keeps solo games private, since nothing says that they were not.
func (t *txn) giveUpServer(k key) error {
	return t.store(serversBucket, k, (&Server{PrivateSolo: true, RecordsOnly: true}).fields)
}
