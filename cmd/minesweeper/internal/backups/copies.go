package backups

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/storage"
)

const stamp, stampPattern = "20060102T150405Z", `\d{8}T\d{6}Z`

// Kind says why a copy was made. It ends the copy's name.
type Kind string

const (
	// Scheduled copies are kept by number.
	Scheduled Kind = ".db"
	// Rolling is the one copy that is renewed between those.
	Rolling Kind = "-rolling.db"
	// BeforeUpgrade copies can be opened by the release before.
	BeforeUpgrade Kind = "-before-upgrade.db"
	// replaced is a database that a restore has put aside. It is no backup, and it stays in its own folder.
	replaced Kind = "-replaced"
)

var copyName = regexp.MustCompile(`^(.*-)(` + stampPattern + `)(.*)$`)

// Copy is a backup. Its name gives only its kind and a date, by a clock that may have been wrong.
// Its label says whose it is and how new, unless an earlier release made it or it is damaged.
type Copy struct {
	Path string
	At   time.Time
	Kind Kind
	storage.Label

	// prefix starts its name.
	prefix string
	// unknown says that it could not be opened, although it may be sound.
	unknown bool
}

// Age is how old the copy is, to the minute.
func (c Copy) Age() time.Duration { return max(0, time.Since(c.At).Round(time.Minute)) }

// Path names a copy that is made at a time.
func (f Folder) Path(kind Kind, at time.Time) string {
	return filepath.Join(f.Dir, f.prefix()+at.UTC().Format(stamp)+string(kind))
}

// UnusedPath is Path, or if a file is there already, that of a later second.
func (f Folder) UnusedPath(kind Kind, at time.Time) string {
	for ; ; at = at.Add(time.Second) {
		if _, err := os.Lstat(f.Path(kind, at)); err != nil {
			return f.Path(kind, at)
		}
	}
}

func (f Folder) prefix() string { return prefixOf(f.Database) }

func prefixOf(database string) string {
	return strings.TrimSuffix(filepath.Base(database), ".db") + "-"
}

// beside is the database's own folder, or that of the file which it links to.
func (f Folder) beside() Folder {
	if target, err := filepath.EvalSymlinks(f.Database); err == nil {
		f.Database = target
	} else if target, err := os.Readlink(f.Database); err == nil { // which has been deleted
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(f.Database), target)
		}
		f.Database = target
	}
	return Folder{Database: f.Database, Dir: filepath.Dir(f.Database)}
}

// named lists the files of the kinds, whatever database they are named for.
func (f Folder) named(kinds ...Kind) (copies []Copy) {
	entries, _ := os.ReadDir(f.Dir) // a folder that cannot be read fails the next backup, which says why
	for _, entry := range entries {
		parts := copyName.FindStringSubmatch(entry.Name())
		if parts == nil || !slices.Contains(kinds, Kind(parts[3])) {
			continue
		}
		if at, err := time.Parse(stamp, parts[2]); err == nil {
			copies = append(copies, Copy{Path: filepath.Join(f.Dir, entry.Name()), At: at, Kind: Kind(parts[3]), prefix: parts[1]})
		}
	}
	return copies
}

// all lists every database's backups, newest first, but for those that a host has renamed.
// The clock orders only those of the same commit, or of none.
func (f Folder) all() []Copy {
	kinds := []Kind{Rolling, Scheduled, BeforeUpgrade}
	copies := f.named(kinds...)
	for i := range copies {
		label, err := storage.ReadLabel(copies[i].Path)
		copies[i].Label, copies[i].unknown = label, err != nil && !errors.Is(err, storage.ErrDamaged)
	}
	renamed := func(c Copy) bool { return c.prefix != f.prefix() && c.prefix != prefixOf(c.Home) }
	copies = slices.DeleteFunc(copies, renamed)
	slices.SortFunc(copies, func(a, b Copy) int {
		return cmp.Or(cmp.Compare(b.Commit.Number, a.Commit.Number), b.At.Compare(a.At), slices.Index(kinds, a.Kind)-slices.Index(kinds, b.Kind))
	})
	return copies
}
