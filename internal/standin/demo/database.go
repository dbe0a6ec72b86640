package demo

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/minesweeper/minesweeper/storage"
)

// marker is a profile that only the demo's databases hold. No Discord account has so small an ID.
var marker = storage.Actor{Player: 0xDE30, Name: "minesweeper demo"}

// database is the demo's store, with the note that it keeps beside the file.
//
// The demo's clock can run far ahead, and a sweep by that clock would empty a
// real bot's database. So the demo opens only a new file, or one that it left.
type database struct {
	path  string
	store *storage.Store
	note  note
}

// note is what one run of the demo tells the next.
type note struct {
	// Clock is the stand-in's time when the note was written, and Written the machine's.
	Clock   time.Time `json:"clock"`
	Written time.Time `json:"written"`
	// Checksum is the database's when the demo stopped. It is empty if the demo was killed.
	Checksum string `json:"sha256,omitempty"`
}

// lead is how far ahead of now the clock must start, so that it never goes back.
func (n note) lead(now time.Time) time.Duration {
	return max(n.Clock.Sub(n.Written), n.Clock.Sub(now), 0)
}

func notePath(database string) string { return database + ".demo" }

func openDatabase(path string) (*database, error) {
	d := &database{path: path}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		if err := d.recognise(); err != nil {
			return nil, fmt.Errorf("--db: %w. The file is untouched; give --db the name of a new file", err)
		}
	}
	var err error
	if d.store, err = storage.Open(path, storage.Options{}); err != nil {
		return nil, err
	}
	if _, err = d.store.ChangePreferences(marker, nil); err == nil {
		err = d.saveNote("")
	}
	if err != nil {
		return nil, errors.Join(err, d.store.Close())
	}
	return d, nil
}

// recognise reads the note, and makes sure that the file is the demo's own. It writes nothing.
func (d *database) recognise() error {
	text, err := os.ReadFile(notePath(d.path))
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s may be a real bot's database, since there is no %s beside it", d.path, notePath(d.path))
	}
	if err == nil {
		err = json.Unmarshal(text, &d.note)
	}
	if err != nil {
		return fmt.Errorf("read %s: %w", notePath(d.path), err)
	}
	if d.note.Checksum == "" {
		return findMarker(d.path)
	}
	sum, err := checksum(d.path)
	if err == nil && sum != d.note.Checksum {
		err = fmt.Errorf("%s has changed since the demo stopped, so a real bot may have used it", d.path)
	}
	return err
}

func findMarker(path string) error {
	store, err := storage.OpenReadOnly(path)
	if err != nil {
		return err
	}
	names, err := store.Names(marker.Player)
	if err == nil && names[marker.Player] != marker.Name {
		err = fmt.Errorf("%s was not made by the demo", path)
	}
	return errors.Join(err, store.Close())
}

func checksum(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}

// saveClock records the stand-in's time for the next run.
func (d *database) saveClock(clock time.Time) error {
	d.note.Clock, d.note.Written = clock, time.Now()
	return d.saveNote("")
}

// saveNote replaces the note in one step, so that a kill leaves the old one or the new.
func (d *database) saveNote(checksum string) error {
	d.note.Checksum = checksum
	text, err := json.Marshal(d.note)
	if err != nil {
		return err
	}
	draft := notePath(d.path) + ".new"
	if err := os.WriteFile(draft, text, 0o600); err != nil {
		return err
	}
	return os.Rename(draft, notePath(d.path))
}

func (d *database) close() error {
	if err := d.store.Close(); err != nil {
		return err
	}
	sum, err := checksum(d.path)
	if err != nil {
		return err
	}
	return d.saveNote(sum)
}
