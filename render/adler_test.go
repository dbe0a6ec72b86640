package render

import (
	"bytes"
	standard "hash/adler32"
	"math/rand/v2"
	"testing"
)

func TestOurChecksumIsTheStandardOne(t *testing.T) {
	random := make([]byte, 4<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(random) // it cannot fail
	for _, data := range [][]byte{random, bytes.Repeat([]byte{0xff}, len(random))} {
		for _, size := range []int{0, 1, 63, 64, 65, 1000, len(data)} {
			if got, want := adler32(data[:size]), standard.Checksum(data[:size]); got != want {
				t.Errorf("%d bytes: %08x, want %08x", size, got, want)
			}
		}
	}
}
