// Package lzw compresses GIF frames that are mostly transparent.
//
// It writes what compress/lzw would, but takes a run of transparent pixels in one
// step a code rather than one a pixel. Between two moves, that is nearly every pixel.
package lzw

// Transparent is the pixel that [Encoder.Skip] repeats.
const Transparent = 255

const (
	clearCode  = 256
	endCode    = 257
	lastCode   = 4095
	firstWidth = 9
	codeBits   = 12
	tableBits  = 14
	none       = 1 << codeBits // the code of no pixels
)

// Encoder makes one stream of 8-bit pixels at a time. Call Reset before each.
type Encoder struct {
	stream      []byte
	bits, count uint32 // not yet in stream
	width       uint32 // of a code

	// table holds a code and the pixel that follows it, above the code for both.
	table  [1 << tableBits]uint32
	newest uint32   // the last code given out
	runs   []uint32 // runs[n] is the code for n transparent pixels

	code uint32 // for the pixels not yet written
	run  int    // how many they are, if all are transparent; otherwise zero
}

// Reset begins a stream, reusing the memory of the one before.
func (e *Encoder) Reset() {
	e.stream, e.bits, e.count, e.width = e.stream[:0], 0, 0, firstWidth
	e.code, e.run = none, 0
	e.clearTable()
}

func (e *Encoder) clearTable() {
	e.write(clearCode)
	clear(e.table[:])
	e.width, e.newest, e.runs = firstWidth, endCode, append(e.runs[:0], none, Transparent)
}

// Put adds one pixel.
func (e *Encoder) Put(pixel uint8) {
	lengthensRun := e.run > 0 && pixel == Transparent
	if e.code != none {
		key := e.code<<8 | uint32(pixel)
		slot := key * 0x9e3779b1 >> (32 - tableBits)
		for ; e.table[slot] != 0; slot = (slot + 1) % (1 << tableBits) {
			if entry := e.table[slot]; entry>>codeBits == key {
				e.code, e.run = entry&lastCode, e.run+1
				if !lengthensRun {
					e.run = 0
				}
				return
			}
		}
		if e.flush() {
			e.table[slot] = key<<codeBits | e.newest
			if lengthensRun {
				e.runs = append(e.runs, e.newest)
			}
		}
	}
	e.code, e.run = uint32(pixel), 0
	if pixel == Transparent {
		e.run = 1
	}
}

// Skip adds n transparent pixels.
func (e *Encoder) Skip(n int) {
	for ; n > 0; n-- {
		if e.run > 0 {
			known := min(n-1, len(e.runs)-1-e.run)
			e.run, n = e.run+known, n-known
			e.code = e.runs[e.run]
		}
		e.Put(Transparent)
	}
}

// Finish gives the stream, which is valid until the next Reset.
func (e *Encoder) Finish() []byte {
	if e.code != none {
		e.flush()
	}
	e.write(endCode)
	if e.count > 0 {
		e.stream = append(e.stream, byte(e.bits))
	}
	return e.stream
}

// flush writes the code in hand and gives out a new one, unless the table had to be cleared.
func (e *Encoder) flush() bool {
	e.write(e.code)
	e.newest++
	if e.newest == 1<<e.width {
		e.width++
	}
	if e.newest == lastCode {
		e.clearTable()
		return false
	}
	return true
}

func (e *Encoder) write(code uint32) {
	e.bits |= code << e.count
	for e.count += e.width; e.count >= 8; e.count -= 8 {
		e.stream = append(e.stream, byte(e.bits))
		e.bits >>= 8
	}
}
