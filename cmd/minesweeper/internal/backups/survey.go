package backups

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/minesweeper/minesweeper/storage"
)

// survey is a folder's backups, and whose they are.
type survey struct {
	Folder
	all []Copy
	// file is the database's label, if it has one that can be read, and that is not a copy's. fault is why it cannot be read.
	file  storage.Label
	fault error
	// owners has the newest backup of the database. It has several if the backups leave that in doubt.
	owners []Copy
}

// survey takes the database to be the one that its label names, if that has backups here. Failing that, it is
// the one whose backups were made from this path, or else, if its file is lost, from a folder that this machine lacks.
func (f Folder) survey() survey {
	s := survey{Folder: f, all: f.all()}
	s.file, s.fault = storage.ReadLabel(f.Database)
	if s.file.IsTaken(f.Database, f.Dir) {
		s.file = storage.Label{}
	}
	for _, owns := range []func(Copy) bool{
		func(c Copy) bool { return c.Database == s.file.Database && !c.IsTaken(f.Database, f.Dir) },
		func(c Copy) bool { return c.Home == storage.FullPath(f.Database) },
		func(c Copy) bool { return s.fault != nil && c.prefix == f.prefix() && f.wasBrought(c) },
	} {
		for _, c := range s.newestOfEach() {
			if owns(c) {
				s.owners = append(s.owners, c)
			}
		}
		if len(s.owners) > 0 {
			break
		}
	}
	return s
}

// wasBrought reports whether a backup was made in another folder, or on another machine.
func (f Folder) wasBrought(c Copy) bool {
	_, err := os.Stat(filepath.Dir(c.Home))
	return c.Folder != storage.FullPath(f.Dir) || errors.Is(err, fs.ErrNotExist)
}

// newestOfEach gives a backup of each labelled database. A copy from before an upgrade
// does not count, since an upgrade that was cut short leaves one with a number of its own.
func (s survey) newestOfEach() (newest []Copy) {
	for _, c := range s.all {
		if c.Database != 0 && c.Kind != BeforeUpgrade && indexOf(newest, c.Database) < 0 {
			newest = append(newest, c)
		}
	}
	return newest
}

func indexOf(copies []Copy, database uint64) int {
	return slices.IndexFunc(copies, func(c Copy) bool { return c.Database == database })
}

// owns reports whether a copy is of the database, given its number. Where there is no label, the name decides.
func (f Folder) owns(c Copy, database uint64) bool {
	if c.Database == 0 {
		return c.prefix == f.prefix()
	}
	return c.Database == database || c.Kind == BeforeUpgrade && c.Home == storage.FullPath(f.Database)
}

func (s survey) own() []Copy {
	return slices.DeleteFunc(slices.Clone(s.all), func(c Copy) bool { return !s.owns(c, s.file.Database) && indexOf(s.owners, c.Database) < 0 })
}

func (s survey) strangers() []Copy {
	return slices.DeleteFunc(s.newestOfEach(), func(c Copy) bool { return indexOf(s.owners, c.Database) >= 0 })
}

// List gives the database's backups, newest first.
func (f Folder) List() []Copy { return f.survey().own() }

// Strangers gives the newest backup of each other database in the folder.
func (f Folder) Strangers() []Copy { return f.survey().strangers() }

// listOf is List for a database whose number is known.
func (f Folder) listOf(database uint64) []Copy {
	return slices.DeleteFunc(f.all(), func(c Copy) bool { return !f.owns(c, database) })
}

func (f Folder) paths(database uint64) (paths []string) {
	for _, c := range f.listOf(database) {
		paths = append(paths, c.Path)
	}
	return paths
}
