//go:build !windows

package owneronly

import "syscall"

func restrict(path string, isFolder bool) error {
	if isFolder {
		return syscall.Chmod(path, 0o700)
	}
	return syscall.Chmod(path, 0o600)
}
