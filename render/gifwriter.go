package render

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"slices"
)

// transparent is the one index that no palette uses.
const transparent = 255

// gifWriter writes a frame at a time, where image/gif would need them all in memory.
type gifWriter struct {
	file       []byte
	compressor lzw.Writer
	compressed bytes.Buffer
	changes    []uint8 // one line of a frame
}

func (w *gifWriter) numbers(values ...int) {
	for _, v := range values {
		w.file = binary.LittleEndian.AppendUint16(w.file, uint16(v))
	}
}

func (w *gifWriter) begin(c *canvas) {
	const fullPalette, loopForever = 0xf7, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	w.file = append(w.file, "GIF89a"...)
	w.numbers(c.width, c.height)
	w.file = c.palette.appendColours(append(w.file, fullPalette, 0, 0))
	w.file = append(w.file, make([]byte, 3*(256-len(c.palette.colours)))...)
	w.file = append(w.file, loopForever...)
}

// frame writes the pixels in which now differs from before.
func (w *gifWriter) frame(before, now *canvas, delay int) {
	const control, keepAndSeeThrough, descriptor, bitsPerPixel = "\x21\xf9\x04", 0x05, ',', 8
	r := changedRegion(before, now)
	w.file = append(append(w.file, control...), keepAndSeeThrough)
	w.numbers(delay)
	w.file = append(w.file, transparent, 0, descriptor)
	w.numbers(r.Min.X, r.Min.Y, r.Dx(), r.Dy())
	w.file = append(w.file, 0, bitsPerPixel)

	// The compressor cannot fail: it writes to memory, and every byte is a pixel.
	w.compressed.Reset()
	w.compressor.Reset(&w.compressed, lzw.LSB, bitsPerPixel)
	unchanged := bytes.Repeat([]byte{transparent}, r.Dx())
	for y := r.Min.Y; y < r.Max.Y; y++ {
		old, line := before.line(y)[r.Min.X:r.Max.X], now.line(y)[r.Min.X:r.Max.X]
		w.changes = append(w.changes[:0], unchanged...)
		for x := sharedPrefix(old, line); x < len(line); x += 1 + sharedPrefix(old[x+1:], line[x+1:]) {
			w.changes[x] = line[x]
		}
		_, _ = w.compressor.Write(w.changes)
	}
	_ = w.compressor.Close()
	for block := range slices.Chunk(w.compressed.Bytes(), 255) {
		w.file = append(append(w.file, byte(len(block))), block...)
	}
	w.file = append(w.file, 0)
}

// sharedPrefix counts the leading pixels in which two lines agree.
func sharedPrefix(a, b []uint8) (n int) {
	for n+8 <= len(a) && [8]uint8(a[n:]) == [8]uint8(b[n:]) {
		n += 8
	}
	for n < len(a) && a[n] == b[n] {
		n++
	}
	return n
}

// changedRegion is never empty, because a frame cannot be.
func changedRegion(before, now *canvas) image.Rectangle {
	var r image.Rectangle
	for y := range now.height {
		a, b := before.line(y), now.line(y)
		if bytes.Equal(a, b) {
			continue
		}
		left, right := sharedPrefix(a, b), len(a)
		for a[right-1] == b[right-1] {
			right--
		}
		r = r.Union(image.Rect(left, y, right, y+1))
	}
	if r.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return r
}
