package storage

import (
	"cmp"
	"errors"
	"log/slog"
	"path/filepath"
	"sync"
	"sync/atomic"

	bolt "go.etcd.io/bbolt"
)

// Store is an open database. It is safe for concurrent use.
type Store struct {
	db   *bolt.DB
	path string
	// older is set for a read-only file in an older format.
	older *olderFile

	log     *slog.Logger
	backups func() []string
	changes atomic.Uint64

	queue   chan *request
	writer  sync.WaitGroup
	closing sync.RWMutex // held to send on queue, or to close it
	closed  bool

	health
}

// Options are what a host adds to a database. Each may be left out.
type Options struct {
	Log *slog.Logger
	// Backups lists the files from which a damaged record may be mended, newest first.
	Backups func() []string
	// SafetyCopy names the file to which a database in an older format is copied before its upgrade.
	SafetyCopy func() string
}

// Open opens the database at path, creating or upgrading it as needed. It first
// checks every page. A file that is locked, damaged, foreign or from a newer
// release is left untouched, and so is one whose safety copy cannot be made.
func Open(path string, options Options) (*Store, error) {
	options.Log = cmp.Or(options.Log, slog.Default())
	db, err := openWritable(path, options)
	if err != nil {
		return nil, explain(path, err)
	}
	s := newStore(db, path)
	s.log = options.Log
	if options.Backups != nil {
		s.backups = options.Backups
	}
	s.writer.Go(s.commitQueue)
	return s, nil
}

// OpenReadOnly opens a database that no bot is using, and never creates or
// changes it. One in an older format is read through a temporary upgraded copy.
func OpenReadOnly(path string) (*Store, error) {
	db, format, err := inspect(path, false)
	if err == nil && format == 0 {
		_, err = db.Close(), errEmpty
	}
	if err != nil {
		return nil, explain(path, err)
	}
	s := newStore(db, path)
	if format < len(migrations) {
		s.older = &olderFile{original: db, format: format}
	}
	return s, nil
}

func newStore(db *bolt.DB, path string) *Store {
	return &Store{
		db: db, path: filepath.Clean(path), queue: make(chan *request, maxBatch), backups: func() []string { return nil },
		health: health{doubts: make(chan struct{}, 1), failed: make(chan struct{})},
	}
}

// readable gives the data in this release's format.
func (s *Store) readable() (*bolt.DB, error) {
	if s.older != nil {
		return s.older.upgraded()
	}
	return s.db, nil
}

// Close finishes the writes in hand and releases the file. It may be called twice.
func (s *Store) Close() error {
	s.closing.Lock()
	defer s.closing.Unlock()
	if s.closed {
		return nil
	}
	s.closed = true
	close(s.queue)
	s.writer.Wait()
	if !s.db.IsReadOnly() && s.db.NoFreelistSync && s.failure() == nil {
		s.db.NoFreelistSync = false
		// This stores the list of free pages. Without it the next start is only slower.
		_ = s.update((*bolt.Tx).Commit)
	}
	if s.lockLost {
		return s.failure() // bbolt would wait for ever; the file is released when the process ends
	}
	if s.older != nil {
		return errors.Join(s.older.discardCopy(), s.db.Close())
	}
	return s.db.Close()
}
