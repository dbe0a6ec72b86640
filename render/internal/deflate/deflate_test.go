package deflate

import (
	"bytes"
	"compress/zlib"
	"io"
	"math/rand/v2"
	"testing"
)

// roundTrip also proves the checksum, which the reader verifies.
func roundTrip(t *testing.T, e *Encoder, data []byte, likely ...int) (size int) {
	t.Helper()
	stream, kept := bytes.CutPrefix(e.Append([]byte("kept"), data, likely...), []byte("kept"))
	if !kept {
		t.Fatal("the bytes before the stream changed")
	}
	rest := bytes.NewReader(stream)
	reader, err := zlib.NewReader(rest)
	if err != nil {
		t.Fatal(err)
	}
	got, err := io.ReadAll(reader)
	if err != nil || !bytes.Equal(got, data) || rest.Len() > 0 {
		t.Fatalf("%d bytes came back as %d, with %d unread: %v", len(data), len(got), rest.Len(), err)
	}
	return len(stream)
}

func randomBytes(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func TestRunsOfEveryLength(t *testing.T) {
	var e Encoder
	for length := range 2*longestCopy + 10 {
		roundTrip(t, &e, bytes.Repeat([]byte{0xff}, length))
	}
	roundTrip(t, &e, bytes.Repeat([]byte{0xff}, 1<<20))
}

func TestRepeatsAreFoundUpToTheEdgeOfTheWindow(t *testing.T) {
	var e Encoder
	for power := 4; power <= window; power *= 2 {
		for _, period := range []int{power - 1, power, power + 1, power * 3 / 2} {
			size := roundTrip(t, &e, bytes.Repeat(randomBytes(period), 3), period)
			if shrank := size < period*11/10+300; shrank != (period <= window) {
				t.Errorf("three periods of %d came to %d bytes", period, size)
			}
		}
	}
}

func TestDataThatDoesNotRepeat(t *testing.T) {
	var e Encoder
	for _, length := range []int{1, 7, 8, 9, 100, 100_000} {
		if size := roundTrip(t, &e, randomBytes(length)); size > length*101/100+200 {
			t.Errorf("%d bytes came to %d", length, size)
		}
	}
}

func TestSkewedCountsGiveACompleteCodeWithinTheLimit(t *testing.T) {
	counts := []int{1, 1}
	for len(counts) < 30 {
		counts = append(counts, counts[len(counts)-1]+counts[len(counts)-2])
	}
	codes := make([]code, len(counts))
	huffman(codes, counts)
	space := 0
	for letter, c := range codes {
		if c.length < 1 || c.length > longestCode {
			t.Fatalf("letter %d has %d bits", letter, c.length)
		}
		space += 1 << (longestCode - c.length)
	}
	if space != 1<<longestCode {
		t.Errorf("the codes fill %d of %d", space, 1<<longestCode)
	}
}

func FuzzAppend(f *testing.F) {
	f.Add([]byte("abcabcabcabd, abcabcabcabd"), 3)
	f.Add(randomBytes(1000), 0)
	f.Add(make([]byte, 300), -5)
	var e Encoder
	f.Fuzz(func(t *testing.T, data []byte, likely int) { roundTrip(t, &e, data, likely) })
}
