// Package owneronly keeps a file or a folder from the machine's other users.
package owneronly

import (
	"io/fs"
	"os"
)

// Restrict makes a file or a folder accessible to the current user alone. What
// is later made inside such a folder is out of other users' reach too.
func Restrict(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if err := restrict(path, info.IsDir()); err != nil {
		return &fs.PathError{Op: "restrict", Path: path, Err: err}
	}
	return nil
}
