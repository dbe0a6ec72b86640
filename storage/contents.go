package storage

import (
	"bytes"
	"cmp"
	"errors"
	"hash/crc32"
	"iter"

	bolt "go.etcd.io/bbolt"
)

// stretchSize bounds the bytes that one transaction of a long read takes in. A longer transaction would
// keep saves from reusing pages and, where the file is mapped anew as it grows, hold them up.
const stretchSize = 256 << 10

// pair is a key and its value, copied out of the file.
type pair struct {
	bucket     bucket
	key, value []byte
}

func (p pair) slot() slot { return slot{p.bucket, string(p.key)} }

func (p pair) compare(other pair) int {
	return cmp.Or(cmp.Compare(p.bucket, other.bucket), bytes.Compare(p.key, other.key))
}

// viewer runs a read transaction.
type viewer func(look func(*bolt.Tx) error) error

// stretches reads a whole file in order, checking its pages as it goes. Each stretch is part of one
// bucket, and has its own transaction. So under a running bot they are of different moments: see recording.
// The slice is used again for the next stretch.
func (view viewer) stretches() iter.Seq2[[]pair, error] {
	return func(yield func([]pair, error) bool) {
		var pairs []pair
		for b := range bucketCount {
			for from, more := key(nil), true; more; {
				err := view(func(tx *bolt.Tx) (err error) {
					pairs, more, err = appendStretch(pairs[:0], tx, b, from)
					return err
				})
				if err != nil {
					yield(nil, err)
					return
				}
				if len(pairs) > 0 && !yield(pairs, nil) {
					return
				}
				if more {
					from = key(pairs[len(pairs)-1].key).add(0)
				}
			}
		}
	}
}

// pairs is stretches, one pair at a time.
func (view viewer) pairs() iter.Seq2[pair, error] {
	return func(yield func(pair, error) bool) {
		for pairs, err := range view.stretches() {
			if err != nil {
				yield(pair{}, err)
				return
			}
			for _, p := range pairs {
				if !yield(p, nil) {
					return
				}
			}
		}
	}
}

// errEnough ends a walk of the pages early.
var errEnough = errors.New("enough")

// appendStretch adds nothing for a bucket that an older format lacks.
func appendStretch(pairs []pair, tx *bolt.Tx, b bucket, from key) (_ []pair, more bool, err error) {
	w, err := newPageWalk(tx)
	if err != nil {
		return nil, false, err
	}
	defer w.file.Close()
	var header element
	root := uint64(tx.Cursor().Bucket().Root())
	w.from, w.visit = []byte(bucketNames[b]), func(e element) error {
		header = e
		return errEnough
	}
	if err := w.tree(root, nil, nil); !errors.Is(err, errEnough) {
		return nil, false, err
	}
	if !header.isBucket || !bytes.Equal(header.key, w.from) {
		return nil, false, nil
	}
	size := 0
	w.deep, w.from, w.visit = true, from, func(e element) error {
		pairs = append(pairs, pair{b, e.key, e.value})
		if size += elementSize + len(e.key) + len(e.value); size >= stretchSize {
			return errEnough
		}
		return nil
	}
	if err := w.bucket(root, header.value); !errors.Is(err, errEnough) {
		return pairs, false, err
	}
	return pairs, true, nil
}

// digest sums up a file's keys and values. Records have checksums of their own, but keys such as a strike's have only this.
type digest uint64

func (d *digest) add(p pair) {
	sum := crc32.Update(crc32.Update(uint32(p.bucket), castagnoli, p.key), castagnoli, p.value)
	*d += digest(sum)<<16 + digest(len(p.key))
}

// stored is never zero, which in a label means none.
func (d digest) stored() uint64 { return uint64(d)<<1 | 1 }

// digest gives zero if a record is damaged, so that nothing is ever mended from such a copy.
func (view viewer) digest() (uint64, error) {
	var d digest
	for p, err := range view.pairs() {
		if err != nil || p.isDamaged() {
			return 0, err
		}
		d.add(p)
	}
	return d.stored(), nil
}
