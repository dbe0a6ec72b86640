//go:build !windows

package owneronly

import (
	"io/fs"
	"os"
	"testing"
)

func wantOwnerOnlyFile(t *testing.T, path string)   { wantMode(t, path, 0o600) }
func wantOwnerOnlyFolder(t *testing.T, path string) { wantMode(t, path, 0o700) }

func wantMode(t *testing.T, path string, want fs.FileMode) {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	if got := info.Mode().Perm(); got != want {
		t.Errorf("the mode is %v, want %v", got, want)
	}
}
