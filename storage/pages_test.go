package storage

import (
	"bytes"
	"errors"
	"os"
	"slices"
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
	for name, spoil := range map[string]func(id uint64, page []byte){
		"zeroed":            func(_ uint64, page []byte) { clear(page) },
		"its own child":     func(id uint64, page []byte) { native.PutUint64(page[first+8:], id) },
		"a child far away":  func(_ uint64, page []byte) { native.PutUint64(page[first+8:], 1<<30) },
		"a key far away":    func(_ uint64, page []byte) { native.PutUint32(page[second:], 1<<29) },
		"endless":           func(_ uint64, page []byte) { native.PutUint32(page[12:], 1<<31) },
		"too many children": func(_ uint64, page []byte) { native.PutUint16(page[10:], 1<<15) },
		"a misleading key":  func(_ uint64, page []byte) { clear(page[second+native.Uint32(page[second:]):][:daySize]) },
	} {
		t.Run(name, func(t *testing.T) {
			spoilt := func(data []byte) (path string) {
				data = slices.Clone(data)
				spoil(rootOf(t, data, ranksBucket))
				return fileOf(t, data)
			}
			wantRefusal(t, spoilt(unlisted), "damaged: page ")

			w := worldAt(t, spoilt(listed)) // Open reads no bucket, so only Check can tell
			w.damaged = true
			refused(t, "check", failure(w.Check()), ErrDamaged)
			w.start(alice, mini)
		})
	}
}

func TestOpenRefusesOrSurvivesRandomDamage(t *testing.T) {
	files, pageSize := [][]byte{branchedFile(t, true), branchedFile(t, false)}, os.Getpagesize()
	refusals := 0
	for seed := range uint64(60) {
		random, data := seeded(seed), slices.Clone(files[seed%2])
		for range 3 {
			page := 2 + random.IntN(len(data)/pageSize-2)
			data[page*pageSize+random.IntN(pick(random, 16, 200))] ^= 1 << random.IntN(8)
		}
		path := fileOf(t, data)
		store, err := Open(path)
		if err == nil {
			_, err = store.Check()
			must(t, store.Close())
		} else if refusals++; !bytes.Equal(readFile(t, path), data) {
			t.Errorf("seed %d: a refused file was changed", seed)
		}
		if err != nil && !errors.Is(err, errForeign) {
			refused(t, "open or check", err, ErrDamaged)
		}
	}
	if refusals == 0 {
		t.Error("no file was refused")
	}
}
