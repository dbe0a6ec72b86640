package storage

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/engine/match"
)

// branchedFile has buckets of many pages. Unless listed, it is as a crash leaves
// a busy one: with no list of free pages, so that opening it walks them all.
func branchedFile(t *testing.T, listed bool) []byte {
	w := newWorld(t)
	for i := range match.Player(40) {
		by := Actor{Player: 1 + i, Name: "Player", Channel: lobby}
		w.win(by, w.start(by, mini), time.Second)
	}
	return edited(t, readFile(t, w.backedUp()), bolt.Options{NoFreelistSync: !listed}, func(*bolt.Tx) error { return nil })
}

// rootOf gives the page at the top of a bucket, and its bytes.
func rootOf(t *testing.T, data []byte, b bucket) (id uint64, page []byte) {
	t.Helper()
	store, err := OpenReadOnly(fileOf(t, data))
	must(t, err)
	defer store.Close()
	id, err = read(store, func(t *txn) (uint64, error) { return uint64(t.bucket(b).Root()), nil })
	must(t, err)
	return id, data[int(id)*os.Getpagesize():][:os.Getpagesize()]
}

func TestDamagedPagesAreNamedAndCrashNothing(t *testing.T) {
	const first, second = pageHeaderSize, pageHeaderSize + elementSize
	listed, unlisted := branchedFile(t, true), branchedFile(t, false)
	worldAt(t, fileOf(t, unlisted)).start(alice, mini)
	for name, damage := range map[string]func(id uint64, page []byte){
		"zeroed":              func(_ uint64, page []byte) { clear(page) },
		"its own child":       func(id uint64, page []byte) { native.PutUint64(page[first+8:], id) },
		"a child far away":    func(_ uint64, page []byte) { native.PutUint64(page[first+8:], 1<<30) },
		"a key far away":      func(_ uint64, page []byte) { native.PutUint32(page[second:], 1<<29) },
		"a shorter first key": func(_ uint64, page []byte) { page[first+4]-- },
		"endless":             func(_ uint64, page []byte) { native.PutUint32(page[12:], 1<<31) },
		"too many children":   func(_ uint64, page []byte) { native.PutUint16(page[10:], 1<<15) },
		"a misleading key":    func(_ uint64, page []byte) { clear(page[second+native.Uint32(page[second:]):][:daySize]) },
	} {
		t.Run(name, func(t *testing.T) {
			for _, data := range [][]byte{slices.Clone(unlisted), slices.Clone(listed)} {
				damage(rootOf(t, data, ranksBucket))
				path := fileOf(t, data)
				if err := failure(Open(path, Options{})); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), "damaged: page ") {
					t.Errorf("opening it gave %v", err)
				}
				store, err := OpenReadOnly(path)
				if err == nil {
					err = errors.Join(failure(store.Check()), store.Close())
				}
				refused(t, "check", err, ErrDamaged)
				same(t, "unchanged", bytes.Equal(readFile(t, path), data), true)
			}
		})
	}
}

func TestPagesThatNothingLeadsToAreDamage(t *testing.T) {
	data := branchedFile(t, true)
	_, page := rootOf(t, data, ranksBucket)
	page[10]-- // the number of children
	refused(t, "open", failure(Open(fileOf(t, data), Options{})), ErrDamaged)
}
