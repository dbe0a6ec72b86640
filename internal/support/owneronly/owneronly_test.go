package owneronly

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnOpenFileIsRestrictedAndStaysSoWhenRenamed(t *testing.T) {
	draft, final := filepath.Join(t.TempDir(), "draft"), filepath.Join(t.TempDir(), "final")
	file, err := os.Create(draft)
	must(t, err)
	must(t, file.Chmod(0o666))
	must(t, Restrict(draft))
	_, err = file.WriteString("secret")
	must(t, errors.Join(err, file.Close()))
	must(t, os.Rename(draft, final))
	wantOwnerOnlyFile(t, final)
	if got, err := os.ReadFile(final); string(got) != "secret" {
		t.Errorf("its owner reads %q, %v", got, err)
	}
}

func TestAFolderIsRestrictedAndItsOwnerCanStillFillIt(t *testing.T) {
	folder := t.TempDir()
	must(t, os.Chmod(folder, 0o777))
	must(t, Restrict(folder))
	must(t, os.WriteFile(filepath.Join(folder, "inside"), nil, 0o600))
	wantOwnerOnlyFolder(t, folder)
}

func TestAMissingPathIsAnError(t *testing.T) {
	if err := Restrict(filepath.Join(t.TempDir(), "missing")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
