// Package deflate writes zlib streams (RFC 1950 and 1951) for pictures made of tiles.
//
// A general compressor spends most of its time looking for repeats. In a grid of
// tiles they lie at distances known beforehand, so this one mostly just measures them.
package deflate

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// Limits of the format.
const (
	window      = 32768
	longestCopy = 258
)

const (
	shortestCopy = 4
	longEnough   = 32 // to look no further
	hashBits     = 14
)

// Encoder holds memory to reuse from one stream to the next. Its zero value is ready.
type Encoder struct {
	tokens []token
	seen   [1 << hashBits]int32 // where each hash of eight bytes last occurred
}

// Append appends data to dst as a zlib stream. likely lists distances at which
// data tends to repeat; they affect only the size of the result.
func (e *Encoder) Append(dst, data []byte, likely ...int) []byte {
	e.tokenise(data, likely)
	dst = append(dst, 0x78, 0x01) // deflate with a full window, made for speed
	dst = appendBlock(dst, e.tokens)
	return binary.BigEndian.AppendUint32(dst, adler32(data))
}

func (e *Encoder) tokenise(data []byte, likely []int) {
	clear(e.seen[:])
	tokens := e.tokens[:0]
	at := 0
	for at+8 <= len(data) {
		length, distance := e.longestRepeat(data, at, likely)
		if length < shortestCopy {
			tokens = append(tokens, literal(data[at]))
			at++
			continue
		}
		for from := distanceSymbol(distance); length >= shortestCopy; {
			n := min(length, longestCopy)
			tokens = append(tokens, token{lengthSymbols[n], from})
			at, length = at+n, length-n
		}
	}
	for _, b := range data[at:] {
		tokens = append(tokens, literal(b))
	}
	e.tokens = tokens
}

// longestRepeat looks for an earlier copy of the bytes from at, of which there are at least eight.
// Near distances come first and win ties, since they take fewer bits.
func (e *Encoder) longestRepeat(data []byte, at int, likely []int) (length, distance int) {
	rest := data[at:]
	word := binary.LittleEndian.Uint64(rest)
	seen := &e.seen[hash(word)]
	reach := uint(min(at, window))
	// A longer repeat must hold the four bytes that end just past the best so far.
	probe, want := 0, uint32(word)
	try := func(d int) {
		if uint(d-1) >= reach || binary.LittleEndian.Uint32(data[at-d+probe:]) != want {
			return
		}
		if n := commonPrefix(data[at-d:], rest); n > length && n >= shortestCopy {
			length, distance = n, d
			probe = min(n+1, len(rest)) - 4
			want = binary.LittleEndian.Uint32(rest[probe:])
		}
	}
	try(1)
	for _, d := range likely {
		try(d)
	}
	if length < longEnough {
		try(at - int(*seen))
	}
	*seen = int32(at)
	return length, distance
}

func hash(word uint64) uint64 { return word * 0x9e3779b97f4a7c15 >> (64 - hashBits) }

// commonPrefix counts the leading bytes that later shares with earlier, which is no shorter.
func commonPrefix(earlier, later []byte) int {
	n := 0
	for ; n+8 <= len(later); n += 8 {
		if differ := binary.LittleEndian.Uint64(earlier[n:n+8]) ^ binary.LittleEndian.Uint64(later[n:n+8]); differ != 0 {
			return n + bits.TrailingZeros64(differ)/8
		}
		// A repeat that lasts a while tends to last for lines, and bytes.Equal is quicker at that.
		const stride = 128
		for n%stride == stride-8 && n+8+stride <= len(later) && bytes.Equal(earlier[n+8:][:stride], later[n+8:][:stride]) {
			n += stride
		}
	}
	for n < len(later) && earlier[n] == later[n] {
		n++
	}
	return n
}
