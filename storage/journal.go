package storage

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/minesweeper/minesweeper/internal/support/remedy"
)

const (
	// syncAfter is how long an entry may wait for the disk, and so the most that a power cut can take from the journal.
	syncAfter = 500 * time.Millisecond
	// stallAfter is the longest that a commit waits for the journal's disk.
	stallAfter = 2 * time.Second
	// roomForSaves is the free space that the journal leaves to the database, which may share its disk.
	roomForSaves = 4 * growthStep
)

var (
	errStalled  = errors.New("its disk does not answer")
	errNoBackup = errors.New(`the journal has no backup to follow; look for "backup failed" in the log`)
)

// longJournal is the size past which a journal that has also outgrown its database asks for a backup.
var longJournal int64 = 64 << 20

// journal appends each commit to a file, before the database has it. It never fails a commit, nor holds one up for long:
// after a fault it stands still until the next backup, since entries beyond a gap are of no use.
//
// A nil journal does nothing.
type journal struct {
	journalFiles
	log *slog.Logger
	// wantsBackup holds a token while the backups and the journal do not add up to the database, or the journal is long.
	wantsBackup chan struct{}

	// fault is why the commits up to missed cannot be replayed. It and stalled are read without the lock, which a dead disk can hold.
	fault   atomic.Pointer[error]
	stalled atomic.Bool

	mu sync.Mutex
	// file is nil until an entry needs one. Each start and each backup begins another.
	file *os.File
	// written is the length of file, and size that of the whole journal.
	written, size int64
	// base is the last commit of the backup that the journal follows.
	base uint64
	// needed lists the backup and the files that a restore would read.
	needed []string
	// last is the latest commit that was offered, and lastSize the length of its entry, if that was written.
	last     uint64
	lastSize int64
	// missed is the latest commit that the journal lacks. No entry is written while stopped.
	missed  uint64
	stopped bool

	syncing *time.Timer
	buffer  []byte
}

// promptly does work under the lock, for a caller that saves are waiting on. If that takes too long, it leaves
// the work to finish when it can, and skips all other such work until then.
func (j *journal) promptly(work func()) {
	if j == nil || j.stalled.Load() {
		return
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		j.mu.Lock()
		defer j.mu.Unlock()
		work()
	}()
	select {
	case <-done:
		return
	case <-time.After(stallAfter):
	}
	j.stalled.Store(true)
	j.report(errStalled)
	go func() {
		<-done
		j.mu.Lock()
		defer j.mu.Unlock()
		j.stop(errStalled)
		j.stalled.Store(false)
	}()
}

// append writes the entry of a commit that is about to be made, to a database of the given size.
func (j *journal) append(e journalEntry, databaseSize int64) {
	j.promptly(func() {
		j.last, j.lastSize = e.commit.Number, 0
		if j.stopped {
			j.missed = j.last
		} else if err := j.write(e); err != nil {
			j.stop(err)
		} else if j.size > max(longJournal, databaseSize) {
			j.askForBackup()
		}
	})
}

func (j *journal) write(e journalEntry) (err error) {
	if j.file == nil {
		// A file of this name can hold only a commit that the database never got.
		if j.file, err = openOwnerOnly(j.path(e.commit.Number), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600); err != nil {
			return err
		}
		j.written, j.needed = 0, append(j.needed, j.file.Name())
		syncFolder(j.folder)
	}
	j.buffer = e.appendTo(j.buffer[:0], j.database)
	if _, err := j.file.WriteAt(j.buffer, j.written); err != nil {
		return err
	}
	j.lastSize = int64(len(j.buffer))
	j.written += j.lastSize
	j.size += j.lastSize
	if j.syncing == nil {
		j.syncing = time.AfterFunc(syncAfter, j.sync)
	}
	return nil
}

// retract takes back the last entry, whose commit failed. Its players are told that nothing was saved.
func (j *journal) retract() {
	j.promptly(func() {
		j.last--
		j.missed = min(j.missed, j.last)
		if j.file == nil || j.lastSize == 0 {
			return
		}
		j.written -= j.lastSize
		j.size -= j.lastSize
		if err := j.file.Truncate(j.written); err != nil {
			j.stop(err)
		}
	})
}

// sync holds no lock while it waits for the disk, so that no save waits with it.
func (j *journal) sync() {
	j.mu.Lock()
	file := j.file
	j.syncing = nil
	j.mu.Unlock()
	if file == nil {
		return
	}
	err := cmp.Or(file.Sync(), needRoom(j.folder, roomForSaves))
	j.mu.Lock()
	defer j.mu.Unlock()
	if err != nil && j.file == file {
		j.stop(err)
	}
}

// report logs the first of a run of faults.
func (j *journal) report(cause error) {
	fault := fmt.Errorf("the journal cannot be written: %w", cause)
	if j.fault.CompareAndSwap(nil, &fault) {
		j.log.Error("play goes on, but until the next backup a restore would undo it", "error", fault)
	}
}

// stop is called with the lock held.
func (j *journal) stop(cause error) {
	j.report(remedy.ForFolder(j.folder, cause))
	j.stopped, j.missed = true, j.last
	j.noteGap()
	_ = j.closeFile() // the fault is already known
	j.askForBackup()
}

func (j *journal) closeFile() error {
	if j.syncing != nil {
		j.syncing.Stop()
	}
	file := j.file
	j.file, j.syncing = nil, nil
	if file == nil {
		return nil
	}
	return errors.Join(file.Sync(), file.Close())
}

// cut has the next entry begin a new file, so that a backup of the commits so far can end the older ones.
func (j *journal) cut() {
	j.promptly(func() {
		j.stopped = false
		if err := j.closeFile(); err != nil {
			j.stop(err)
		}
	})
}

// needBackup notes that the journal does not lead from any backup to the latest commit.
func (j *journal) needBackup() {
	j.promptly(func() {
		j.fault.CompareAndSwap(nil, &errNoBackup)
		j.missed = j.last
		j.askForBackup()
	})
}

// restOn notes the backup that the journal now follows, and deletes the files that it makes needless.
func (j *journal) restOn(backup string, holds Commit) {
	if j == nil {
		return
	}
	// Deleting a large file is slow, so saves do not wait for it.
	for _, path := range j.follow(backup, holds.Number) {
		if err := os.Remove(path); err != nil {
			j.log.Warn("could not delete an old journal", "error", err)
		}
	}
}

func (j *journal) follow(backup string, holds uint64) (needless []string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if holds < j.base {
		return nil
	}
	j.base, j.needed, j.size = holds, []string{backup}, 0
	starts := append(j.firsts(), j.last+1)
	for i, first := range starts[:len(starts)-1] {
		info, err := os.Stat(j.path(first))
		if first <= holds && starts[i+1] <= holds+1 {
			needless = append(needless, j.path(first))
		} else if err == nil {
			j.needed, j.size = append(j.needed, j.path(first)), j.size+info.Size()
		}
	}
	if j.stopped || j.stalled.Load() || j.missed > holds {
		return needless
	}
	if fault := j.fault.Swap(nil); fault != nil && fault != &errNoBackup {
		j.log.Info("the journal is being written again")
	}
	j.dropRequest()
	j.clearGap()
	return needless
}

// checkFiles stops a journal if someone has deleted or emptied what a restore would read.
func (j *journal) checkFiles() {
	j.promptly(func() {
		for _, path := range j.needed {
			info, err := os.Stat(path)
			if err != nil || j.file != nil && path == j.file.Name() && info.Size() < j.written {
				j.needed = nil
				j.stop(fmt.Errorf("%s has been deleted, moved or cut short", path))
				return
			}
		}
	})
}

func (j *journal) askForBackup() {
	select {
	case j.wantsBackup <- struct{}{}:
	default:
	}
}

func (j *journal) dropRequest() {
	select {
	case <-j.wantsBackup:
	default:
	}
}

// BackupWanted gives a value when a backup should be made at once: the journal
// is long, or it does not lead from the newest backup to the latest commit.
func (s *Store) BackupWanted() <-chan struct{} {
	if s.journal == nil {
		return nil
	}
	return s.journal.wantsBackup
}

// BackedUp tells the store that its latest Backup has passed its check, and is now at path. That ends the journal up to there.
func (s *Store) BackedUp(path string) error {
	label, err := ReadLabel(path)
	if err == nil {
		s.journal.restOn(path, label.Commit)
	}
	return err
}

// JournalFault is nil unless commits since the last backup are missing from the journal.
func (s *Store) JournalFault() error {
	if s.journal == nil {
		return nil
	}
	if fault := s.journal.fault.Load(); fault != nil {
		return *fault
	}
	return nil
}
