package storage

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	bolt "go.etcd.io/bbolt"
)

func format1File(t *testing.T) []byte {
	t.Helper()
	unpacker, err := gzip.NewReader(bytes.NewReader(readFile(t, samplePath(1))))
	must(t, err)
	data, err := io.ReadAll(unpacker)
	must(t, err)
	return data
}

func logOfOpening(t *testing.T, path string) string {
	t.Helper()
	var log strings.Builder
	store, err := OpenWithLog(path, slog.New(slog.NewTextHandler(&log, nil)))
	must(t, err)
	must(t, store.Close())
	return log.String()
}

// wantFormat1 reads and checks a file, which must be left as it was.
func wantFormat1(t *testing.T, path string) {
	t.Helper()
	before := readFile(t, path)
	store, err := OpenReadOnly(path)
	must(t, err)
	report, err := store.Check()
	must(t, err)
	same(t, "format and games", [2]int{report.Format, report.Games}, [2]int{1, 54})
	must(t, failure(store.Game(1)))
	must(t, store.Close())
	same(t, "unchanged", bytes.Equal(readFile(t, path), before), true)
	left, err := filepath.Glob(filepath.Join(filepath.Dir(path), ".*"))
	must(t, err)
	same(t, "temporary files", left, nil)
}

func TestAnOlderFileIsCheckedAndCopiedAsItIs(t *testing.T) {
	path := fileOf(t, format1File(t))
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing")) // as in the Docker image
	wantFormat1(t, path)
	store, err := OpenReadOnly(path)
	must(t, err)
	defer store.Close()
	must(t, store.Backup(path+".copy"))
	wantFormat1(t, path+".copy")
}

func TestCheckFindsDamageInAnOlderFile(t *testing.T) {
	garbled := edited(t, format1File(t), bolt.Options{}, func(tx *bolt.Tx) error {
		return tx.Bucket([]byte("games")).Put(idKey(uint64(1)), []byte("garbled"))
	})
	zeroed := format1File(t)
	var root int
	edited(t, zeroed, bolt.Options{}, func(tx *bolt.Tx) error { root = int(tx.Bucket([]byte("games")).Root()); return nil })
	clear(zeroed[root*4096:][:4096]) // the sample's page size
	for _, data := range [][]byte{garbled, zeroed} {
		store, err := OpenReadOnly(fileOf(t, data))
		must(t, err)
		report, err := store.Check()
		refused(t, "check", err, ErrDamaged)
		same(t, "faults are reported", report.Faults > 0, true)
		must(t, store.Close())
	}
}

func TestAnUpgradeIsBackedUpFirstWhereThereIsRoom(t *testing.T) {
	wantLine := func(path, want string) {
		t.Helper()
		if log := logOfOpening(t, path); !strings.Contains(log, want) || strings.Count(log, "\n") != 1 {
			t.Errorf("the log is %q, want one line with %q", log, want)
		}
		same(t, "log of the next start", logOfOpening(t, path), "")
	}
	old := format1File(t)
	path := fileOf(t, old)
	must(t, os.WriteFile(filepath.Join(filepath.Dir(path), ".file.db.format1.bak.1.part"), nil, 0o600)) // as a kill leaves it
	wantLine(path, "backed up the database")
	wantFormat1(t, path+".format1.bak")

	halfway := edited(t, old, bolt.Options{}, func(tx *bolt.Tx) error {
		return errors.Join(upgradeToFormat2(tx, 5), tx.Bucket(formatBucket).Put(formatKey, idKey(uint64(2))))
	})
	must(t, os.WriteFile(path, halfway, 0o600))
	good := readFile(t, path+".format1.bak")
	wantLine(path, "cut short")
	same(t, "the backup is kept", bytes.Equal(readFile(t, path+".format1.bak"), good), true)

	roomIn = func(string) uint64 { return uint64(len(old)) }
	defer func() { roomIn = freeBytes }()
	path = fileOf(t, old)
	wantLine(path, "without a backup")
	refused(t, "the backup", failure(os.Stat(path+".format1.bak")), os.ErrNotExist)

	reader, err := OpenReadOnly(fileOf(t, old))
	must(t, err)
	defer reader.Close()
	refused(t, "checking with no room for a temporary copy", failure(reader.Check()), syscall.ENOSPC)
}
