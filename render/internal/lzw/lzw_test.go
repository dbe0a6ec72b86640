package lzw

import (
	"bytes"
	"compress/lzw"
	"math/rand/v2"
	"testing"
)

func TestStreamsMatchTheStandardLibrary(t *testing.T) {
	var e Encoder
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		var pixels []byte
		e.Reset()
		// The later streams fill the table several times over.
		for range seed * seed * 4 {
			if random.IntN(50) == 0 {
				n := random.IntN(1 << random.IntN(12))
				e.Skip(n)
				pixels = append(pixels, bytes.Repeat([]byte{Transparent}, n)...)
				continue
			}
			pixel := uint8(Transparent + random.IntN(1<<(seed%9)))
			e.Put(pixel)
			pixels = append(pixels, pixel)
		}
		var want bytes.Buffer
		w := lzw.NewWriter(&want, lzw.LSB, 8)
		if _, err := w.Write(pixels); err != nil {
			t.Fatal(err)
		}
		if err := w.Close(); err != nil {
			t.Fatal(err)
		}
		if got := e.Finish(); !bytes.Equal(got, want.Bytes()) {
			t.Errorf("seed %d: %d pixels gave %d bytes that differ from compress/lzw's %d", seed, len(pixels), len(got), want.Len())
		}
	}
}
