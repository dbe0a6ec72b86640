package deflate

import (
	"encoding/binary"
	"math/bits"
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

func distanceSymbol(distance uint16) symbol { return ranged(distance-1, 1) }

// ranged gives the symbol for value where each power of two is split among 1<<split letters.
func ranged(value uint16, split int) symbol {
	extra := uint16(max(bits.Len16(value)-1-split, 0))
	return symbol{extra<<split + value>>extra, code{value & (1<<extra - 1), extra}}
}

// appendBlock appends the tokens as one final block, with Huffman codes made for them.
func appendBlock(dst []byte, tokens []token) []byte {
	// A code needs two letters to be complete, whatever the tokens use.
	literalCounts := [literalSymbols]int{0: 1, endOfBlock: 1}
	distanceCounts := [distanceSymbols]int{1, 1}
	for _, t := range tokens {
		if t.distance == 0 {
			literalCounts[t.value]++
		} else {
			literalCounts[lengthSymbols[t.value].letter]++
			distanceCounts[distanceSymbol(t.distance).letter]++
		}
	}
	var codes [literalSymbols + distanceSymbols]code
	literals, distances := codes[:literalSymbols], codes[literalSymbols:]
	huffman(literals, literalCounts[:])
	huffman(distances, distanceCounts[:])

	w := bitWriter{bytes: dst}
	w.header(codes[:])
	for _, t := range tokens {
		if t.distance == 0 {
			w.write(literals[t.value], code{})
			continue
		}
		length, distance := lengthSymbols[t.value], distanceSymbol(t.distance)
		w.write(literals[length.letter], length.extra)
		w.write(distances[distance.letter], distance.extra)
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
	}
	for _, c := range codes {
		w.write(reversed(c.length, 4), code{})
	}
}

// bitWriter packs bits, lowest first.
type bitWriter struct {
	bytes   []byte
	pending uint64
	count   uint16
}

func (w *bitWriter) write(first, second code) {
	w.pending |= (uint64(first.bits) | uint64(second.bits)<<(first.length&63)) << (w.count & 63)
	w.count += first.length + second.length
	if w.count >= 32 {
		w.bytes = binary.LittleEndian.AppendUint32(w.bytes, uint32(w.pending))
		w.pending, w.count = w.pending>>32, w.count-32
	}
}

func (w *bitWriter) finish() []byte {
	end := len(w.bytes) + int(w.count+7)/8
	return binary.LittleEndian.AppendUint32(w.bytes, uint32(w.pending))[:end]
}
