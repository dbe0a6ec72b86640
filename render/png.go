package render

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"runtime"
	"sync"

	"github.com/minesweeper/minesweeper/render/internal/deflate"
)

// PNG draws the board with its coordinates, under a mine counter and a clock.
// It fails only on a malformed picture.
func PNG(p Picture) ([]byte, error) {
	if err := p.validate(); err != nil {
		return nil, err
	}
	w := borrowWorkspace()
	defer w.giveBack()
	drawBoard(&w.canvas, &p)
	return w.encode(cellSide(p.shown())), nil
}

// workspace is the memory that making one PNG needs.
type workspace struct {
	canvas  canvas
	encoder deflate.Encoder
	file    []byte
}

var (
	workspaces = sync.Pool{New: func() any { return new(workspace) }}
	// borrowed allows one workspace a core. More would draw no faster, and each takes about a megabyte.
	borrowed = make(chan struct{}, runtime.GOMAXPROCS(0))
)

func borrowWorkspace() *workspace {
	borrowed <- struct{}{}
	return workspaces.Get().(*workspace)
}

func (w *workspace) giveBack() {
	workspaces.Put(w)
	<-borrowed
}

// encode gives the canvas as a PNG file of the caller's own. tileSide is zero if it has no tiles.
func (w *workspace) encode(tileSide int) []byte {
	c := &w.canvas
	w.file = append(w.file[:0], "\x89PNG\r\n\x1a\n"...)
	w.chunk("IHDR", func(b []byte) []byte {
		const bitDepth, indexedColour = 8, 3
		b = binary.BigEndian.AppendUint32(b, uint32(c.width))
		b = binary.BigEndian.AppendUint32(b, uint32(c.height))
		return append(b, bitDepth, indexedColour, 0, 0, 0)
	})
	w.chunk("PLTE", c.palette.appendColours)
	w.chunk("IDAT", func(b []byte) []byte {
		// Pixels most often repeat the tile to the left, the line above or the tile above.
		return w.encoder.Append(b, c.pixels, tileSide, c.stride(), tileSide*c.stride())
	})
	w.chunk("IEND", func(b []byte) []byte { return b })
	return bytes.Clone(w.file)
}

func (w *workspace) chunk(name string, appendBody func([]byte) []byte) {
	start := len(w.file)
	w.file = appendBody(append(append(w.file, 0, 0, 0, 0), name...))
	binary.BigEndian.PutUint32(w.file[start:], uint32(len(w.file)-start-8))
	w.file = binary.BigEndian.AppendUint32(w.file, crc32.ChecksumIEEE(w.file[start+4:]))
}
