//go:build unix

package remedy

import (
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestEachErrorKeepsItsCauseAndGainsItsFix(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	if err := os.WriteFile("old.db", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		path  string
		cause error
		want  string
	}{
		{"new.db", syscall.EACCES, User() + " may not write in the folder " + folder + "; choose another, or give it to that user with: chown "},
		{"old.db", syscall.EACCES, filepath.Join(folder, "old.db")},
		{"sub/new.db", syscall.EACCES, "may not make the folder " + filepath.Join(folder, "sub")},
		{"sub/new.db", syscall.ENOENT, "sub does not exist"},
		{"new.db", syscall.ENOENT, "it is not in the folder " + folder},
		{"old.db/new.db", syscall.ENOTDIR, "a file stands where"},
		{"new.db", syscall.EROFS, "mount it writable"},
		{"new.db", syscall.ENOSPC, "free some space"},
		{"old.db", syscall.ENOMEM, "ulimit -v"},
		{"old.db", syscall.ENOLCK, "use a local disk"},
		{"old.db", syscall.EIO, "is failing"},
		{"old.db", errors.New("unheard of"), "open old.db: unheard of"},
	} {
		got := ForFile(c.path, &fs.PathError{Op: "open", Path: c.path, Err: c.cause})
		if !errors.Is(got, c.cause) || !strings.Contains(got.Error(), c.want) {
			t.Errorf("%v at %s gave %q, want %q", c.cause, c.path, got, c.want)
		}
	}
	for cause, want := range map[error]string{
		syscall.EADDRINUSE: "another port", syscall.EACCES: "above 1023", syscall.EADDRNOTAVAIL: "use 127.0.0.1", &net.DNSError{}: "use 127.0.0.1",
	} {
		if got := ForListen("ADDR", &net.OpError{Op: "listen", Err: cause}).Error(); !strings.HasPrefix(got, "ADDR: ") || !strings.Contains(got, want) {
			t.Errorf("%v gave %q, want %q", cause, got, want)
		}
	}
}
