package deflate

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// The two alphabets: literals, the end mark and lengths share one, and distances have the other.
const (
	endOfBlock      = 256
	literalSymbols  = 286
	distanceSymbols = 30
)

// symbol is a letter of an alphabet, and the extra bits that pick a value within its range.
type symbol struct {
	letter uint16
	extra  code
}

// lengthSymbols is indexed by the length of a copy.
var lengthSymbols = func() (table [longestCopy + 1]symbol) {
	for length := 3; length < longestCopy; length++ {
		table[length] = ranged(uint16(length-3), 2)
		table[length].letter += endOfBlock + 1
	}
	table[longestCopy] = symbol{letter: literalSymbols - 1}
	return table
}()

func distanceSymbol(distance int) symbol { return ranged(uint16(distance-1), 1) }

// token is a copy of earlier bytes, or a literal byte. A literal's distance is a letter
// whose code is empty, so that both are counted and written with no branch to mispredict.
type token struct{ value, distance symbol }

const noDistance = distanceSymbols

func literal(b byte) token { return token{symbol{letter: uint16(b)}, symbol{letter: noDistance}} }

// ranged gives the symbol for value where each power of two is split among 1<<split letters.
func ranged(value uint16, split int) symbol {
	extra := uint16(max(bits.Len16(value)-1-split, 0))
	return symbol{extra<<split + value>>extra, code{value & (1<<extra - 1), extra}}
}

// appendBlock appends the tokens as one final block, with Huffman codes made for them.
func appendBlock(dst []byte, tokens []token) []byte {
	// A code needs two letters to be complete, whatever the tokens use.
	literalCounts := [literalSymbols]int{0: 1, endOfBlock: 1}
	distanceCounts := [noDistance + 1]int{1, 1}
	for _, t := range tokens {
		literalCounts[t.value.letter]++
		distanceCounts[t.distance.letter]++
	}
	var codes [literalSymbols + noDistance + 1]code
	literals, distances := codes[:literalSymbols], codes[literalSymbols:]
	huffman(literals, literalCounts[:])
	huffman(distances, distanceCounts[:distanceSymbols])

	// The header and the end mark take under 170 bytes, and a token at most 48 bits.
	dst = slices.Grow(dst, 200+6*len(tokens))
	w := bitWriter{room: dst[:cap(dst)], used: len(dst)}
	w.header(codes[:literalSymbols+distanceSymbols])
	for _, t := range tokens {
		w.write(literals[t.value.letter], t.value.extra)
		w.write(distances[t.distance.letter], t.distance.extra)
		w.flush()
	}
	w.write(literals[endOfBlock], code{})
	return w.finish()
}

// header lists the length of every code in four plain bits.
// Packing them would save about a hundred bytes.
func (w *bitWriter) header(codes []code) {
	const finalAndDynamic, lengthLetters, repeatLetters = 0b101, 19, 3
	w.write(code{finalAndDynamic, 3}, code{literalSymbols - 257, 5})
	w.write(code{distanceSymbols - 1, 5}, code{lengthLetters - 4, 4})
	w.write(code{0, 3 * repeatLetters}, code{})
	for range lengthLetters - repeatLetters {
		w.write(code{4, 3}, code{})
		w.flush()
	}
	for _, c := range codes {
		w.write(reversed(c.length, 4), code{})
		w.flush()
	}
}

// bitWriter packs bits, lowest first, into room that has eight bytes to spare.
type bitWriter struct {
	room    []byte
	used    int
	pending uint64
	count   uint16
}

// write holds up to 56 bits between one flush and the next.
func (w *bitWriter) write(first, second code) {
	w.pending |= (uint64(first.bits) | uint64(second.bits)<<(first.length&63)) << (w.count & 63)
	w.count += first.length + second.length
}

func (w *bitWriter) flush() {
	binary.LittleEndian.PutUint64(w.room[w.used:], w.pending)
	w.used += int(w.count / 8)
	w.pending, w.count = w.pending>>(w.count&56), w.count%8
}

func (w *bitWriter) finish() []byte {
	w.flush()
	return w.room[:w.used+int(w.count+7)/8]
}
