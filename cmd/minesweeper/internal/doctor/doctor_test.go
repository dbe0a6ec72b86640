//go:build unix

package doctor

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/cmd/minesweeper/internal/backups"
	"github.com/minesweeper/minesweeper/storage"
)

const database = "minesweeper.db"

// host is a working directory with a sound database, and its settings.
type host struct {
	*testing.T
	env map[string]string
}

func (h host) must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

func (h host) runBot() *storage.Store {
	store, err := storage.Open(database, storage.Options{})
	h.must(err)
	h.Cleanup(func() { store.Close() })
	return store
}

func (h host) backUp(age time.Duration) (path string) {
	path = backups.Folder{Database: database, Dir: "backups"}.Path(backups.Scheduled, time.Now().Add(-age))
	h.must(os.MkdirAll("backups", 0o700))
	h.must(os.WriteFile(path, h.files()[database], 0o600))
	return path
}

func (h host) takePort() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	h.must(err)
	h.Cleanup(func() { listener.Close() })
	h.env["MINESWEEPER_HTTP_ADDR"] = listener.Addr().String()
}

func (h host) alter(change func(*bolt.Tx) error) {
	db, err := bolt.Open(database, 0o600, nil)
	h.must(err)
	h.must(db.Update(change))
	h.must(db.Close())
}

func (h host) files() map[string][]byte {
	files := map[string][]byte{}
	h.must(filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		files[path], _ = os.ReadFile(path) // a folder has no bytes
		return err
	}))
	return files
}

func TestEachFindingWithItsVerdictAndFix(t *testing.T) {
	for want, arrange := range map[string]func(host){
		`FAIL +settings +DISCORD_TOKEN is not set; run`:       func(h host) { delete(h.env, "DISCORD_TOKEN") },
		`warn +settings .*MINESWEEPER_BD; compare`:            func(h host) { h.must(os.WriteFile(".env", []byte("MINESWEEPER_BD=x"), 0o600)) },
		`FAIL +data folder .*missing does not exist; make it`: func(h host) { h.env["MINESWEEPER_DB"] = "missing/a.db" },
		`ok +database .*the first start makes it`:             func(h host) { h.must(os.Remove(database)) },
		`ok +database .*is empty`:                             func(h host) { h.must(os.Truncate(database, 0)) },
		`ok +database .*is sound`:                             func(host) {},
		`ok +database .*is in use`:                            func(h host) { h.runBot() },
		`FAIL +database .*is a folder`:                        func(h host) { h.env["MINESWEEPER_DB"] = "." },
		`FAIL +database .*cut short.*restore`:                 func(h host) { h.must(os.Truncate(database, 3*int64(os.Getpagesize()))) },
		`FAIL +database .*damaged: page.*restore`: func(h host) {
			var root int
			h.alter(func(tx *bolt.Tx) error {
				return tx.Bucket([]byte("games")).Put([]byte("large"), make([]byte, os.Getpagesize()))
			})
			h.alter(func(tx *bolt.Tx) error { root = int(tx.Bucket([]byte("games")).Root()); return nil })
			data := h.files()[database]
			data[root*os.Getpagesize()] ^= 1
			h.must(os.WriteFile(database, data, 0o600))
		},
		`warn +database .*damaged records.*restore`: func(h host) {
			h.alter(func(tx *bolt.Tx) error { return tx.Bucket([]byte("games")).Put(make([]byte, 8), []byte("garbled")) })
		},
		`warn +backups +are off`:                     func(h host) { h.env["MINESWEEPER_BACKUP_DIR"] = "OFF" },
		`FAIL +database .*is empty, but .*restore`:   func(h host) { h.backUp(time.Hour); h.must(os.Truncate(database, 0)) },
		`warn +old copy +minesweeper.db.format1.bak`: func(h host) { h.must(os.WriteFile(database+".format1.bak", nil, 0o600)) },
		`warn +old copy .*backup of another database`: func(h host) {
			other, err := storage.Open("other.db", storage.Options{})
			h.must(err)
			h.must(errors.Join(other.Close(), os.Mkdir("backups", 0o700), os.Rename("other.db", "backups/other-20260101T000000Z.db")))
		},
		`FAIL +backups .*a file stands where`:   func(h host) { h.env["MINESWEEPER_BACKUP_DIR"] = database + "/copies" },
		`ok +backups +none yet`:                 func(host) {},
		`warn +backups .*has made none`:         func(h host) { h.runBot() },
		`ok +backups .*is sound and 2h0m0s old`: func(h host) { h.backUp(2 * time.Hour); h.runBot() },
		`warn +backups .*overdue`:               func(h host) { h.backUp(48 * time.Hour); h.runBot() },
		`warn +backups .*fails its check`:       func(h host) { h.must(os.Truncate(h.backUp(time.Hour), 100)) },
		`ok +health port .*is free`:             func(h host) { h.env["MINESWEEPER_HTTP_ADDR"] = "127.0.0.1:0" },
		`FAIL +health port .*another port`:      func(h host) { h.takePort() },
		`ok +health port .*is taken`:            func(h host) { h.takePort(); h.runBot() },
	} {
		t.Run(want, func(t *testing.T) {
			t.Chdir(t.TempDir())
			h := host{t, map[string]string{"DISCORD_TOKEN": "a.b.c", "DISCORD_API_URL": "http://127.0.0.1:1"}}
			h.must(h.runBot().Close())
			arrange(h)
			before := h.files()
			var out strings.Builder
			err := Run(t.Context(), func(name string) string { return h.env[name] }, ".env", &out)
			if !regexp.MustCompile("(?m)^"+want).MatchString(out.String()) || (err != nil) != strings.HasPrefix(want, "FAIL") {
				t.Errorf("the error is %v, after:\n%s", err, &out)
			}
			if !maps.EqualFunc(before, h.files(), bytes.Equal) {
				t.Error("the files changed")
			}
		})
	}
}
