//go:build linux || darwin

package storage

import (
	"math"
	"syscall"
)

// addressLimit is how many bytes of addresses this process may use (ulimit -v).
func addressLimit() uint64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil {
		return math.MaxUint64
	}
	return limit.Cur
}

// freeBytes is the room left on a folder's disk. Where that is unknown, it sets no bound.
func freeBytes(folder string) uint64 {
	var disk syscall.Statfs_t
	if syscall.Statfs(folder, &disk) != nil || disk.Blocks == 0 {
		return math.MaxUint64
	}
	return disk.Bavail * uint64(disk.Bsize)
}
