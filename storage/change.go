package storage

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	bolt "go.etcd.io/bbolt"
)

// slot is a key of a bucket.
type slot struct {
	bucket bucket
	key    string
}

func (s slot) compare(other slot) int {
	return cmp.Or(cmp.Compare(s.bucket, other.bucket), strings.Compare(s.key, other.key))
}

// change is a put or a delete. It holds copies, so it outlasts its transaction.
type change struct {
	slot
	value   string
	deleted bool
}

func (ch *change) fields(c *codec) {
	set(c, &ch.bucket, bucket(c.uvarint(uint64(ch.bucket))))
	if ch.bucket >= bucketCount {
		c.fail("unknown bucket %d", ch.bucket)
	}
	c.flags(&ch.deleted)
	c.text(&ch.key)
	c.text(&ch.value)
}

func (ch change) pair() pair { return pair{ch.bucket, []byte(ch.key), []byte(ch.value)} }

func (t *txn) apply(ch change) {
	if ch.deleted {
		t.delete(ch.bucket, key(ch.key))
	} else {
		t.put(ch.bucket, key(ch.key), []byte(ch.value))
	}
}

// netChanges is the outcome of a run of changes: the last of them to each slot.
type netChanges map[slot]change

func (net netChanges) add(changes []change) {
	for _, ch := range changes {
		net[ch.slot] = ch
	}
}

// commitTo makes the changes, and labels the file as having reached their end.
func (net netChanges) commitTo(db *bolt.DB, reached Label) error {
	err := db.Update(func(tx *bolt.Tx) error {
		t := &txn{tx: tx}
		// bbolt splits a page only at the commit, so keys out of order would take quadratic time.
		for _, s := range slices.SortedFunc(maps.Keys(net), slot.compare) {
			t.apply(net[s])
		}
		return cmp.Or(t.err, reached.put(tx))
	})
	if err != nil {
		return fmt.Errorf("bring the file up to commit %d: %w", reached.Commit.Number, err)
	}
	return nil
}

// recording gathers what is committed while a long read goes on, which so needs no transaction of its own.
type recording struct {
	store *Store
	// from is the last commit before it began.
	from Label
	// changes belongs to the writer until the recording has ended.
	changes netChanges
}

func (s *Store) record() *recording {
	s.committing.Lock()
	defer s.committing.Unlock()
	r := &recording{store: s, from: s.label, changes: netChanges{}}
	s.recordings = append(s.recordings, r)
	return r
}

// end may be called twice.
func (r *recording) end() {
	r.store.committing.Lock()
	defer r.store.committing.Unlock()
	r.endBetweenCommits()
}

// endBetweenCommits gives the last commit that was recorded.
func (r *recording) endBetweenCommits() Label {
	s := r.store
	s.recordings = slices.DeleteFunc(s.recordings, func(other *recording) bool { return other == r })
	return s.label
}
