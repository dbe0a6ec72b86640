package storage

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/gofrs/flock"
	bolt "go.etcd.io/bbolt"
)

// Store is an open database. It is safe for concurrent use.
type Store struct {
	db      *bolt.DB
	path    string
	opened  os.FileInfo
	options Options
	format  int
	// older is set for a read-only file in an older format.
	older *olderFile

	claimed *flock.Flock
	journal *journal
	changes atomic.Uint64
	// lastTx is bbolt's number for this store's latest commit. A file that shows an earlier one has been overwritten.
	lastTx atomic.Int64
	// committing is held by the writer while it changes label and recordings, and by anyone else who uses them.
	committing sync.Mutex
	label      Label
	recordings []*recording
	// repairing lets one comparison with the backups run at a time.
	repairing sync.Mutex

	queue   chan *request
	writer  sync.WaitGroup
	closing sync.RWMutex // held to send on queue, or to close it
	closed  bool

	health
}

func newStore(path string, options Options) *Store {
	return &Store{
		path: filepath.Clean(path), options: options, queue: make(chan *request, maxBatch),
		health: health{doubts: make(chan struct{}, 1), failed: make(chan struct{})},
	}
}

// Label is that of the latest commit.
func (s *Store) Label() Label {
	s.committing.Lock()
	defer s.committing.Unlock()
	return s.label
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
	if !s.lockLost.Load() {
		s.writer.Wait()
	}
	if s.lastTx.Load() != 0 && s.failure() == nil {
		// This stores the list of free pages, for a faster start. It also puts the last save
		// in both of the file's headers, so that damage to one of them undoes nothing.
		s.db.NoFreelistSync = false
		_ = s.update((*bolt.Tx).Commit)
	}
	s.journal.cut()
	defer s.releaseClaim()
	if s.lockLost.Load() {
		return s.failure() // bbolt would wait for ever; the file is released when the process ends
	}
	if s.older != nil {
		return errors.Join(s.older.discardCopy(), s.db.Close())
	}
	return s.db.Close()
}
