//go:build unix

package testkit

import (
	"syscall"
	"testing"
	"time"
)

// CPUTime is what this process has used so far.
func CPUTime(t testing.TB) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		t.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
