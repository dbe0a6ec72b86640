//go:build !linux && !darwin && !windows

package storage

import "math"

// These systems are not asked for their limits, so work is tried and may fail.

func addressLimit() uint64 { return math.MaxUint64 }

func freeBytes(string) uint64 { return math.MaxUint64 }
