package storage

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	bolt "go.etcd.io/bbolt"
)

// labelKey is in the format's bucket. Each commit rewrites it.
var labelKey = key("label")

// journalledFormat is the first whose releases keep the label up to date, and write a journal.
const journalledFormat = 4

// Label says which database a file holds, and how far it has got. It is zero for a file that an earlier release made.
type Label struct {
	// Database is drawn at random, and stays the same in backups and through a move.
	Database uint64
	// Home is the path at which the database was last opened for play, and Folder where its backups then went.
	Home, Folder string
	Commit       Commit

	// digest is that of a backup's contents. The next commit drops it.
	digest uint64
}

// Commit is a point in a database's history.
type Commit struct {
	// Number rises with each commit, whatever the clock does.
	Number uint64
	At     time.Time

	// nonce tells apart two histories that have reached the same Number.
	nonce uint64
}

func (c *Commit) fields(with *codec) {
	with.ids(&c.Number, &c.nonce)
	with.timeOrZero(&c.At)
}

func commitAfter(number uint64) Commit {
	return Commit{Number: number + 1, At: time.UnixMilli(time.Now().UnixMilli()).UTC(), nonce: rand.Uint64()}
}

func (l *Label) fields(c *codec) {
	c.ids(&l.Database, &l.digest)
	c.text(&l.Home)
	c.text(&l.Folder)
	l.Commit.fields(c)
}

func (l Label) at(commit Commit) Label {
	l.Commit, l.digest = commit, 0
	return l
}

// ReadLabel reads the label of a database that no bot is using, or of a backup.
func ReadLabel(path string) (Label, error) {
	s, err := OpenReadOnly(path)
	if err != nil {
		return Label{}, err
	}
	return s.label, s.Close()
}

func readLabel(tx *bolt.Tx) (l Label, err error) {
	state := tx.Bucket(formatBucket)
	if state == nil {
		return Label{}, nil
	}
	err = decode(labelKey, state.Get(labelKey), l.fields)
	switch format := number(state.Get(formatKey)); {
	case err == nil:
		return l, nil
	case errors.Is(err, ErrNotFound) && format < journalledFormat:
		return Label{}, nil
	}
	return Label{}, fmt.Errorf("%w: its label cannot be read", ErrDamaged)
}

func (l Label) put(tx *bolt.Tx) error {
	record, _ := encode(labelKey, l.fields) // numbers and text always encode
	return tx.Bucket(formatBucket).Put(labelKey, record)
}

// FullPath gives the one spelling of a path that labels hold. The file need not exist.
func FullPath(path string) string {
	if path == "" {
		return ""
	}
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(folder, filepath.Base(path))
	}
	return path
}

// IsTaken reports whether the labelled database still keeps its backups in the folder, and is at a path other than this one.
// A file here with the same number is then a copy, which has a future of its own and so needs another number.
func (l Label) IsTaken(path, folder string) bool {
	original, missing := os.Stat(l.Home)
	if missing != nil || folder == "" || l.Folder != FullPath(folder) {
		return false
	}
	if file, err := os.Stat(path); err == nil && os.SameFile(original, file) {
		return false
	}
	there, err := ReadLabel(l.Home)
	return errors.Is(err, ErrInUse) || err == nil && there.Database == l.Database
}
