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

// openWithSafetyCopy gives what was logged. The copy is named for the file and its format.
func openWithSafetyCopy(path string) (string, error) {
	var log strings.Builder
	store, err := Open(path, Options{
		Log: slog.New(slog.NewTextHandler(&log, nil)), SafetyCopy: func() (string, error) { return path + ".bak", nil },
	})
	if err == nil {
		err = store.Close()
	}
	return log.String(), err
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
	must(t, store.Backup(t.Context(), path+".copy"))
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

func TestAnUpgradeIsBackedUpFirstOrNotBegun(t *testing.T) {
	wantLine := func(path, want string) {
		t.Helper()
		if log, err := openWithSafetyCopy(path); err != nil || !strings.Contains(log, want) || strings.Count(log, "\n") != 1 {
			t.Errorf("the log is %q (%v), want one line with %q", log, err, want)
		}
		log, err := openWithSafetyCopy(path)
		must(t, err)
		same(t, "log of the next start", log, "")
	}
	old := format1File(t)
	path := fileOf(t, old)
	wantLine(path, "backed up the database")
	wantFormat1(t, path+".bak")

	halfway := edited(t, old, bolt.Options{}, func(tx *bolt.Tx) error {
		return errors.Join(upgradeToFormat2(tx, 5), tx.Bucket(formatBucket).Put(formatKey, idKey(uint64(2))))
	})
	must(t, os.WriteFile(path, halfway, 0o600))
	good := readFile(t, path+".bak")
	wantLine(path, "cut short")
	same(t, "the backup is kept", bytes.Equal(readFile(t, path+".bak"), good), true)

	pretendedRoom.Store(uint64(len(old)))
	defer pretendedRoom.Store(0)
	path = fileOf(t, old)
	refused(t, "an upgrade with no room for its copy", failure(openWithSafetyCopy(path)), syscall.ENOSPC)
	same(t, "the file is unchanged", bytes.Equal(readFile(t, path), old), true)
	refused(t, "the backup", failure(os.Stat(path+".bak")), os.ErrNotExist)

	reader, err := OpenReadOnly(fileOf(t, old))
	must(t, err)
	defer reader.Close()
	refused(t, "checking with no room for a temporary copy", failure(reader.Check()), syscall.ENOSPC)
}
