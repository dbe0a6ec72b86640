package storage

import (
	"errors"
	"fmt"

	"github.com/minesweeper/minesweeper/engine/match"
)

// mostDiscarded is the most damage that passes for a stray flipped bit. More is
// a failing disk or a bug, after which the host needs the older backups.
const mostDiscarded = 10

// lastingKind is a kind of record that never expires, and that the store
// already does without when it is damaged.
type lastingKind struct {
	bucket bucket
	name   string
	decode func(k key, record []byte) error
}

var lastingKinds = []lastingKind{
	{profilesBucket, "profile of player", func(k key, record []byte) error { return decode(k, record, new(Profile).fields) }},
	{careersBucket, "career of player", func(k key, record []byte) error { return decode(k, record, careerFields(new(match.Career))) }},
	{serversBucket, "set-up of server", func(k key, record []byte) error { return decode(k, record, new(Server).fields) }},
	{entriesBucket, "3BV and replay of an entry of player", func(k key, record []byte) error {
		if len(record) == 0 {
			return nil // it never had them
		}
		return decode(k, record, new(win).fields)
	}},
}

type damagedRecord struct {
	lastingKind
	key key
}

// DiscardDamaged deletes the damaged records that would otherwise fail every
// later Check: profiles, careers, servers' set-ups, and entries' 3BV and replay.
// None of them could be read any more. It names each one that it deleted.
// If there are more than ten, it deletes none and gives ErrDamaged.
func (s *Store) DiscardDamaged() (discarded []string, err error) {
	// The search is long, so saves do not wait behind it.
	found, err := read(s, (*txn).damagedRecords)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	err = s.write(func(t *txn) error {
		discarded = nil
		for _, r := range found {
			if !errors.Is(r.decode(r.key, t.get(r.bucket, r.key)), ErrDamaged) {
				continue // it was written afresh meanwhile
			}
			if r.bucket == entriesBucket {
				t.putEntry(r.key, win{}) // the key holds its rank
			} else {
				t.delete(r.bucket, r.key)
			}
			discarded = append(discarded, fmt.Sprintf("%s %d", r.name, number(r.key[:min(idSize, len(r.key))])))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return discarded, nil
}

func (t *txn) damagedRecords() (found []damagedRecord, err error) {
	for _, kind := range lastingKinds {
		for k, record := range t.scan(kind.bucket, nil) {
			if !errors.Is(kind.decode(k, record), ErrDamaged) {
				continue
			}
			if found = append(found, damagedRecord{kind, k.add()}); len(found) > mostDiscarded {
				return nil, fmt.Errorf("%w: more than %d records, which is too many to discard", ErrDamaged, mostDiscarded)
			}
		}
	}
	return found, nil
}
