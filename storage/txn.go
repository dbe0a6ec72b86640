package storage

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"runtime/debug"

	bolt "go.etcd.io/bbolt"
)

// txn is a transaction. The first error of a put or a delete sticks, and fails it.
type txn struct {
	tx      *bolt.Tx
	buckets [bucketCount]*bolt.Bucket
	// changes are what the journal is given.
	changes []change
	err     error
	// damage is a record that the work met, and that must be mended before the work counts.
	damage *damagedRecord
}

// run does work, and gives the first thing that went wrong with it.
func (t *txn) run(work func(*txn) error) error {
	t.damage = nil
	err := work(t)
	if t.damage != nil {
		return t.damage
	}
	return cmp.Or(err, t.err)
}

func (t *txn) bucket(b bucket) *bolt.Bucket {
	if t.buckets[b] == nil {
		t.buckets[b] = t.tx.Bucket([]byte(bucketNames[b]))
	}
	return t.buckets[b]
}

// get gives nil for a missing key. The value dies with the transaction.
func (t *txn) get(b bucket, k key) []byte { return t.bucket(b).Get(k) }

func (t *txn) has(b bucket, k key) bool {
	found, _ := t.bucket(b).Cursor().Seek(k)
	return bytes.Equal(found, k)
}

func (t *txn) put(b bucket, k key, value []byte) {
	t.changes = append(t.changes, change{slot: slot{b, string(k)}, value: string(value)})
	t.err = cmp.Or(t.err, t.bucket(b).Put(k, value))
}

func (t *txn) delete(b bucket, k key) {
	t.changes = append(t.changes, change{slot: slot{b, string(k)}, deleted: true})
	t.err = cmp.Or(t.err, t.bucket(b).Delete(k))
}

// scan yields the keys with a prefix, and their values. The bucket must not change meanwhile.
func (t *txn) scan(b bucket, prefix key) iter.Seq2[key, []byte] { return t.scanFrom(b, prefix, prefix) }

func (t *txn) scanFrom(b bucket, prefix, start key) iter.Seq2[key, []byte] {
	return func(yield func(key, []byte) bool) {
		c := t.bucket(b).Cursor()
		for k, v := c.Seek(start); k != nil && bytes.HasPrefix(k, prefix) && yield(k, v); {
			k, v = c.Next()
		}
	}
}

// first copies the first key with a prefix, or gives nil.
func (t *txn) first(b bucket, prefix key) key {
	for k := range t.scan(b, prefix) {
		return k.add()
	}
	return nil
}

// keys copies the keys with a prefix, so that the caller may change the bucket.
func (t *txn) keys(b bucket, prefix key) (keys []key) {
	for k := range t.scan(b, prefix) {
		keys = append(keys, k.add())
	}
	return keys
}

// panicError is how bbolt reports a damaged page, among other things.
type panicError struct{ value any }

func (p panicError) Error() string { return fmt.Sprintf("%v (or a bug): %v", ErrDamaged, p.value) }

func (p panicError) Unwrap() error { return ErrDamaged }

func isPanic(err error) bool { return errors.As(err, &panicError{}) }

// guard turns a panic, or a fault in the mapped file, into an error.
func guard(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if value := recover(); value != nil {
			err = panicError{value}
		}
	}()
	return work()
}

// read runs a look-up on a consistent view of the file.
func read[T any](s *Store, look func(*txn) (T, error)) (found T, err error) {
	err = s.mending(func() error {
		return s.view(func(t *txn) (err error) {
			found, err = look(t)
			return err
		})
	})
	return found, err
}

// view reads the data in this release's format.
func (s *Store) view(look func(*txn) error) error {
	inTxn := func(tx *bolt.Tx) error { return (&txn{tx: tx}).run(look) }
	if s.older == nil {
		return s.viewFile(inTxn)
	}
	return guard(func() error {
		db, err := s.upgraded()
		if err != nil {
			return err
		}
		return db.View(inTxn)
	})
}

// viewFile reads the file as it is. It fails the store if that has been ruined.
func (s *Store) viewFile(look func(*bolt.Tx) error) error {
	if err := s.failure(); err != nil {
		return err
	}
	began, committed := false, s.lastTx.Load()
	err := guard(func() error {
		return s.db.View(func(tx *bolt.Tx) error {
			began = true
			if int64(tx.ID()) < committed {
				return errOverwritten
			}
			return look(tx)
		})
	})
	switch {
	case isPanic(err) && !began:
		s.loseLock()
	case errors.Is(err, errOverwritten), errors.Is(err, errGone):
		s.fail(err)
	case isPanic(err):
		s.doubtPages()
	}
	return err
}
