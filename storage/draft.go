package storage

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"

	"github.com/gofrs/flock"
)

// A draft is a copy of a database that is not ready for its real name. bbolt locks a file
// while it is open, so a draft that nobody has locked was left by a process that died.
var draftName = regexp.MustCompile(`^\.minesweeper-[0-9a-f]{16}\.part$`)

// NewDraft names a draft in a folder, and clears those that were left there.
func NewDraft(folder string) string {
	ClearDrafts(folder)
	return filepath.Join(folder, fmt.Sprintf(".minesweeper-%016x.part", rand.Uint64()))
}

// ClearDrafts deletes the drafts that killed processes have left in a folder. They hold data that /forget does not reach.
func ClearDrafts(folder string) {
	entries, _ := os.ReadDir(folder) // whoever next writes there reports a bad folder
	for _, entry := range entries {
		if path := filepath.Join(folder, entry.Name()); draftName.MatchString(entry.Name()) && !isLocked(path) {
			_ = os.Remove(path) // it is tried again next time
		}
	}
}

// isLocked is false for a file that is missing, which it does not create.
func isLocked(path string) bool {
	lock := flock.New(path, flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	got, err := lock.TryLock()
	return err == nil && !got
}

// Rename is os.Rename, after which a power cut cannot bring the old name back.
func Rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	syncFolder(filepath.Dir(to))
	return nil
}

func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync() // not every system can sync a folder
		_ = folder.Close()
	}
}
