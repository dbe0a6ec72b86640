package storage

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
)

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func fileOf(t testing.TB, data []byte) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "file.db")
	must(t, os.WriteFile(path, data, 0o600))
	return path
}

// edited gives a database's bytes after a change made with bbolt alone.
func edited(t testing.TB, data []byte, options bolt.Options, change func(*bolt.Tx) error) []byte {
	t.Helper()
	path := fileOf(t, data)
	options.NoSync = true
	db, err := bolt.Open(path, 0o600, &options)
	must(t, err)
	var size int64
	must(t, errors.Join(db.Update(change), db.View(func(tx *bolt.Tx) error { size = tx.Size(); return nil }), db.Close()))
	return readFile(t, path)[:size]
}

func soundFile(t testing.TB) []byte {
	t.Helper()
	w := newWorld(t)
	w.everyKindOfGame()
	return readFile(t, w.backedUp())
}

func wantRefusal(t *testing.T, path, cause string) {
	t.Helper()
	before := readFile(t, path)
	for _, open := range []func(string) (*Store, error){func(path string) (*Store, error) { return Open(path, Options{}) }, OpenReadOnly} {
		store, err := open(path)
		if err == nil {
			t.Fatal("the file was opened", store.Close())
		}
		if line := err.Error(); !strings.Contains(strings.ReplaceAll(line, path, ""), cause) || !strings.Contains(line, path) || strings.Contains(line, "\n") {
			t.Errorf("%q is not one line with the path and %q", line, cause)
		}
	}
	if !bytes.Equal(readFile(t, path), before) {
		t.Error("the file was changed")
	}
}

func TestAnUnfitFileIsRefusedAndLeftAlone(t *testing.T) {
	sound, page := soundFile(t), os.Getpagesize()
	with := func(change func(*bolt.Tx) error) []byte { return edited(t, sound, bolt.Options{}, change) }
	for name, c := range map[string]struct {
		data  []byte
		cause string
	}{
		"a line of text": {[]byte("DISCORD_TOKEN=\n"), "not a Minesweeper database"},
		"a long text":    {bytes.Repeat([]byte("mines "), 10_000), "not a Minesweeper database"},
		"another program's": {edited(t, nil, bolt.Options{NoFreelistSync: true}, func(tx *bolt.Tx) error {
			return failure(tx.CreateBucket([]byte("games")))
		}), "not a Minesweeper database"},
		"a newer format":    {with(func(tx *bolt.Tx) error { return tx.Bucket(formatBucket).Put(formatKey, key{}.id(99)) }), "newer release"},
		"no format":         {with(func(tx *bolt.Tx) error { return tx.Bucket(formatBucket).Delete(formatKey) }), "damaged"},
		"a missing bucket":  {with(func(tx *bolt.Tx) error { return tx.DeleteBucket([]byte("ranks")) }), "damaged"},
		"cut to one page":   {sound[:page], "damaged"},
		"cut to three":      {sound[:3*page], "damaged"},
		"cut by a byte":     {sound[:len(sound)-1], "damaged"},
		"with no header":    {slices.Concat(make([]byte, 2*page), sound[2*page:]), "damaged"},
		"with only headers": {slices.Concat(sound[:2*page], make([]byte, len(sound))), "damaged"},
	} {
		t.Run(name, func(t *testing.T) { wantRefusal(t, fileOf(t, c.data), c.cause) })
	}
}

func TestAFileInUseIsRefused(t *testing.T) {
	t.Parallel()
	wantRefusal(t, newWorld(t).path, "in use")
}

func TestOpenCreatesAFileButNoFolder(t *testing.T) {
	worldAt(t, fileOf(t, nil)).start(alice, mini)
	refused(t, "a missing folder", failure(Open(filepath.Join(t.TempDir(), "missing", "test.db"), Options{})), fs.ErrNotExist)
	if err := failure(Open(t.TempDir(), Options{})); err == nil || !strings.Contains(err.Error(), "a folder") {
		t.Errorf("opening a folder gave %v", err)
	}
}

func TestOpenReadOnlyChangesNothing(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing.db")
	refused(t, "a missing file", failure(OpenReadOnly(missing)), fs.ErrNotExist)
	refused(t, "that file afterwards", failure(os.Stat(missing)), fs.ErrNotExist)

	sound := soundFile(t)
	path := fileOf(t, sound)
	store, err := OpenReadOnly(path)
	must(t, err)
	must(t, failure(store.Check()))
	if failure(store.Forget(alice.Player, noon)) == nil {
		t.Error("a read-only store took a write")
	}
	must(t, store.Close())
	same(t, "unchanged", bytes.Equal(readFile(t, path), sound), true)
}

func TestAnUpgradeHappensWholeOrNotAtAll(t *testing.T) {
	sound, released := soundFile(t), migrations
	defer func() { migrations = released }()
	runs, fault := 0, errors.New("the upgrade failed")
	migrations = append(slices.Clone(released), func(tx *bolt.Tx) error {
		runs++
		return errors.Join(failure(tx.CreateBucket([]byte("new"))), fault)
	})
	path := fileOf(t, sound)
	refused(t, "a failing upgrade", failure(Open(path, Options{})), fault)
	same(t, "unchanged", bytes.Equal(readFile(t, path), sound), true)

	runs, fault = 0, nil
	w := worldAt(t, path)
	w.restart()
	same(t, "upgrades", runs, 1)
	same(t, "games", w.check().Games, 13)
	must(t, w.Close())
	migrations = released
	wantRefusal(t, path, "newer release")
}
