// Package remedy words the system's errors for a host, each with its fix.
package remedy

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
)

// ForFile explains a failure to use the file at path, or the folder that holds it.
func ForFile(path string, err error) error {
	if errors.Is(err, fs.ErrPermission) {
		if _, missing := os.Lstat(path); missing == nil {
			return fmt.Errorf("%w: %s may not use this file in the folder %s; %s",
				cause(err), User(), absolute(filepath.Dir(path)), giveToUser(absolute(path)))
		}
	}
	return ForFolder(filepath.Dir(path), err)
}

// ForFolder explains a failure to make a folder, or a file in it. An error with
// no known fix comes back as it is.
func ForFolder(folder string, err error) error {
	folder = absolute(folder)
	var fix string
	switch _, missing := os.Stat(folder); {
	case errors.Is(err, fs.ErrPermission) && errors.Is(missing, fs.ErrNotExist):
		fix = fmt.Sprintf("%s may not make the folder %s; make it, and %s", User(), folder, giveToUser(folder))
	case errors.Is(err, fs.ErrPermission):
		fix = fmt.Sprintf("%s may not write in the folder %s; choose another, or %s", User(), folder, giveToUser(folder))
	case errors.Is(err, fs.ErrNotExist) && missing != nil:
		fix = fmt.Sprintf("the folder %s does not exist; make it, or correct the path", folder)
	case errors.Is(err, fs.ErrNotExist):
		fix = fmt.Sprintf("it is not in the folder %s; correct the path, or run this in the bot's folder", folder)
	case errors.Is(err, syscall.ENOTDIR):
		fix = fmt.Sprintf("a file stands where %s needs a folder; correct the path", folder)
	case errors.Is(err, syscall.EROFS):
		fix = fmt.Sprintf("the folder %s cannot be written; mount it writable or choose another (under systemd, add it to ReadWritePaths)", folder)
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		fix = "free some space on the disk that holds " + folder
	case errors.Is(err, syscall.ENOMEM):
		fix = "the file does not fit in the addresses that this process may use; raise the limit (ulimit -v, or LimitAS under systemd)"
	case errors.Is(err, syscall.ENOLCK), errors.Is(err, syscall.ENODEV):
		fix = fmt.Sprintf("files in %s cannot be locked or mapped; use a local disk, not a network or shared folder", folder)
	case errors.Is(err, syscall.EIO):
		fix = fmt.Sprintf("the disk that holds %s is failing; move to another, and restore a backup there", folder)
	default:
		return err
	}
	return fmt.Errorf("%w: %s", cause(err), fix)
}

// ForListen explains a failure to listen at the address in the named setting.
func ForListen(setting string, err error) error {
	fix := "correct the address"
	_, unknownHost := errors.AsType[*net.DNSError](err)
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		fix = "stop the program that has that port, which may be another copy of the bot, or choose another port"
	case errors.Is(err, fs.ErrPermission):
		fix = User() + " may not use that port; choose one above 1023"
	case errors.Is(err, syscall.EADDRNOTAVAIL), unknownHost:
		fix = "that is not an address of this machine; use 127.0.0.1, or 0.0.0.0 in a container"
	}
	return fmt.Errorf("%s: %w; %s", setting, err, fix)
}

// User names the user that this process runs as. In a container it may have only a number.
func User() string {
	id := strconv.Itoa(os.Getuid())
	if account, err := user.LookupId(id); err == nil {
		return fmt.Sprintf("user %s (%s)", account.Username, id)
	}
	if os.Getuid() < 0 { // Windows
		return "this user"
	}
	return "user " + id
}

func giveToUser(path string) string {
	if os.Getuid() < 0 {
		return "allow it under Properties, Security"
	}
	return fmt.Sprintf("give it to that user with: chown %d %q && chmod u+rwX %[2]q (in Docker, on the folder that is mounted there)", os.Getuid(), path)
}

// cause drops the path from an error, since it may be that of a temporary file.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

// TryWriting proves that a file can be made in a folder, and leaves none there.
func TryWriting(folder string) error {
	probe, err := os.CreateTemp(folder, ".probe")
	if err != nil {
		return ForFolder(folder, err)
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}
