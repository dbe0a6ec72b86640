// Package reference lets tests read data that is kept outside the repository.
package reference

import (
	"os"
	"path/filepath"
	"testing"
)

// DirVariable names the folder of reference data. Its value must be absolute,
// since each package's tests run in their own folder.
const DirVariable = "MINESWEEPER_REFERENCE_DIR"

// File returns a reference file's bytes. It skips the test when no folder is
// set, and fails it when the folder lacks the file.
func File(t testing.TB, name string) []byte {
	t.Helper()
	dir := os.Getenv(DirVariable)
	if dir == "" {
		t.Skipf("%s is not set, so %s is not available", DirVariable, name)
	}
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatalf("%s is set, but: %v", DirVariable, err)
	}
	return data
}
