package storage

import (
	"math"

	"golang.org/x/sys/windows"
)

func addressLimit() uint64 { return math.MaxUint64 }

// freeBytes is the room that this user has left on a folder's disk. Where that is unknown, it sets no bound.
func freeBytes(folder string) (free uint64) {
	name, err := windows.UTF16PtrFromString(folder)
	if err != nil || windows.GetDiskFreeSpaceEx(name, &free, nil, nil) != nil {
		return math.MaxUint64
	}
	return free
}
