package storage

import (
	"cmp"
	"fmt"

	bolt "go.etcd.io/bbolt"
)

// pass visits each key of a bucket once, in order.
type pass struct {
	bucket bucket
	visit  func(*txn, key) error
}

// migrations[n] takes a file from format n to n+1. Format 0 is an empty file.
// One that leaves progressKey set is called again, in a new transaction.
// A released migration never changes.
var migrations = []func(*bolt.Tx) error{
	func(tx *bolt.Tx) error { return createBuckets(tx, gamesBucket, entriesBucket) },
	func(tx *bolt.Tx) error { return upgradeToFormat2(tx, upgradeBatch) },
	func(tx *bolt.Tx) error { return createBuckets(tx, puzzlesBucket, puzzleGuildsBucket) },
	upgradeToFormat4,
}

// progressKey is in the format's bucket while a migration has keys left to
// visit. Its value is the number of a pass, then the key at which to go on.
var progressKey = []byte("upgrade")

// upgradeBatch bounds the keys that one transaction visits, and so the memory of an upgrade.
const upgradeBatch = 2000

// upgradeBegun reports whether an upgrade was cut short. Such a file already
// bears the new format's number, so that an older release refuses it.
func upgradeBegun(tx *bolt.Tx) bool {
	b := tx.Bucket(formatBucket)
	return b != nil && b.Get(progressKey) != nil
}

// migrate brings the file up to date under a label, or finishes an upgrade that was cut short.
func migrate(db *bolt.DB, from int, label Label) error {
	for format := from; format < len(migrations); {
		err := db.Update(func(tx *bolt.Tx) error {
			state, err := tx.CreateBucketIfNotExists(formatBucket)
			if err != nil {
				return err
			}
			if err := label.put(tx); err != nil {
				return err
			}
			for ; format < len(migrations); format++ {
				err := cmp.Or(migrations[format](tx), state.Put(formatKey, idKey(uint64(format+1))))
				if err != nil || upgradeBegun(tx) {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("upgrade from format %d: %w", from, err)
		}
	}
	return nil
}

func createBuckets(tx *bolt.Tx, first, last bucket) error {
	for _, name := range bucketNames[first : last+1] {
		if _, err := tx.CreateBucket([]byte(name)); err != nil {
			return err
		}
	}
	return nil
}

// runPasses goes on from the stored progress, for at most limit keys.
func runPasses(tx *bolt.Tx, limit int, passes ...pass) error {
	t, state := &txn{tx: tx}, tx.Bucket(formatBucket)
	progress := key{0}
	if upgradeBegun(tx) {
		progress = key(state.Get(progressKey)).add()
	}
	for index, next := progress[0], progress[1:]; int(index) < len(passes); index, next = index+1, nil {
		p := passes[index]
		for k := t.firstFrom(p.bucket, next); k != nil; k = t.firstFrom(p.bucket, k.add(0)) {
			if limit--; limit < 0 {
				return state.Put(progressKey, key{index}.add(k...))
			}
			if err := cmp.Or(p.visit(t, k), t.err); err != nil {
				return err
			}
		}
	}
	return state.Delete(progressKey)
}

// firstFrom copies the first key that is not before start, or gives nil.
func (t *txn) firstFrom(b bucket, start key) key {
	for k := range t.scanFrom(b, nil, start) {
		return k.add()
	}
	return nil
}
