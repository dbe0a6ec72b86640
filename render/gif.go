package render

import (
	"bytes"
	"compress/lzw"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"iter"
	"slices"
)

// A replay's timing, in hundredths of a second.
const (
	replayLength  = 2000
	shortestFrame = 8
	longestFrame  = 70
	finalHold     = 400
)

// mostFrames bounds the work, and the wait for the end, however long the game.
const mostFrames = 300

// transparent is the one index that no palette uses.
const transparent = 255

// GIF animates frames in a loop that rests on the last. They must share a theme and the
// size of what is shown. It reads them once, and they may reuse their slices.
//
// To stay within 300 frames and maxBytes it leaves out frames evenly, but never
// the last; it fails if that alone is too large.
func GIF(ctx context.Context, frames iter.Seq[Picture], maxBytes int) ([]byte, error) {
	pictures, err := collectFrames(ctx, frames)
	if err != nil {
		return nil, err
	}
	for count := min(len(pictures), mostFrames); count > 0; count /= 2 {
		file, err := animate(ctx, spread(pictures, count), maxBytes)
		if !errors.Is(err, errTooLarge) {
			return file, err
		}
	}
	return nil, fmt.Errorf("animate: even one frame is %w of %d bytes", errTooLarge, maxBytes)
}

var errTooLarge = errors.New("over the limit")

// collectFrames keeps the pictures, a kilobyte each, so that they can be drawn again more sparsely.
func collectFrames(ctx context.Context, frames iter.Seq[Picture]) ([]Picture, error) {
	var pictures []Picture
	for p := range frames {
		if err := errors.Join(ctx.Err(), p.validate()); err != nil {
			return nil, fmt.Errorf("animate frame %d: %w", len(pictures)+1, err)
		}
		pictures = append(pictures, p.clone())
		first, shown := pictures[0].shown(), p.shown()
		if shown.Columns != first.Columns || shown.Rows != first.Rows || p.Theme.palette() != pictures[0].Theme.palette() {
			return nil, fmt.Errorf("animate frame %d: its size or theme differs from the first frame's", len(pictures))
		}
	}
	if len(pictures) == 0 {
		return nil, errors.New("animate: no frames")
	}
	return pictures, nil
}

// spread picks count pictures at even steps: the last, and the first if there is room.
func spread(pictures []Picture, count int) []Picture {
	picked := make([]Picture, count)
	last := len(pictures) - 1
	for i := range picked {
		picked[count-1-i] = pictures[last-i*last/max(count-1, 1)]
	}
	return picked
}

func animate(ctx context.Context, pictures []Picture, maxBytes int) ([]byte, error) {
	var w gifWriter
	before, now := new(canvas), new(canvas)
	delay := min(max(replayLength/len(pictures), shortestFrame), longestFrame)
	for i := range pictures {
		if err := ctx.Err(); err != nil {
			return nil, fmt.Errorf("animate: %w", err)
		}
		drawBoard(now, &pictures[i])
		if i == 0 {
			w.begin(now)
			before.reset(now.palette, now.width, now.height, transparent)
		}
		if i == len(pictures)-1 {
			delay = finalHold
		}
		if err := w.frame(before, now, delay); err != nil {
			return nil, fmt.Errorf("animate: %w", err)
		}
		if len(w.file)+1 > maxBytes {
			return nil, errTooLarge
		}
		before, now = now, before
	}
	return append(w.file, ';'), nil
}

// gifWriter writes a frame at a time, where image/gif would need them all in memory.
type gifWriter struct {
	file       []byte
	compressor lzw.Writer
	compressed bytes.Buffer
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

// frame writes the pixels in which now differs from before, and spoils before.
func (w *gifWriter) frame(before, now *canvas, delay int) error {
	const control, keepAndSeeThrough, descriptor, bitsPerPixel = "\x21\xf9\x04", 0x05, ',', 8
	r := changedRegion(before, now)
	w.file = append(append(w.file, control...), keepAndSeeThrough)
	w.numbers(delay)
	w.file = append(w.file, transparent, 0, descriptor)
	w.numbers(r.Min.X, r.Min.Y, r.Dx(), r.Dy())
	w.file = append(w.file, 0, bitsPerPixel)

	w.compressed.Reset()
	w.compressor.Reset(&w.compressed, lzw.LSB, bitsPerPixel)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		line := before.line(y)[r.Min.X:r.Max.X]
		for x, pixel := range now.line(y)[r.Min.X:r.Max.X] {
			if pixel == line[x] {
				pixel = transparent
			}
			line[x] = pixel
		}
		if _, err := w.compressor.Write(line); err != nil {
			return err
		}
	}
	if err := w.compressor.Close(); err != nil {
		return err
	}
	for block := range slices.Chunk(w.compressed.Bytes(), 255) {
		w.file = append(append(w.file, byte(len(block))), block...)
	}
	w.file = append(w.file, 0)
	return nil
}

// changedRegion is never empty, because a frame cannot be.
func changedRegion(before, now *canvas) image.Rectangle {
	var r image.Rectangle
	for y := range now.height {
		a, b := before.line(y), now.line(y)
		if bytes.Equal(a, b) {
			continue
		}
		left, right := 0, len(a)
		for a[left] == b[left] {
			left++
		}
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
