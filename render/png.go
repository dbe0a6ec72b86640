package render

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"runtime"
	"sync"

	"github.com/klauspost/compress/zlib"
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
	return w.encode(), nil
}

// workspace is the memory that making one PNG needs.
type workspace struct {
	canvas canvas
	packer *zlib.Writer
	file   []byte
}

var (
	workspaces = sync.Pool{New: func() any {
		packer, _ := zlib.NewWriterLevel(nil, zlib.BestSpeed) // the level is valid
		return &workspace{packer: packer}
	}}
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

// encode gives the canvas as a PNG file of the caller's own, and spoils the canvas.
// The chunks are written here, since image/png cannot use another compressor.
func (w *workspace) encode() []byte {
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
		filterUp(c)
		packed := bytes.NewBuffer(b)
		w.packer.Reset(packed)
		_, _ = w.packer.Write(c.pixels) // a buffer takes every write
		_ = w.packer.Close()
		return packed.Bytes()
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

// filterUp turns each line but the first into its difference from the one above, which is PNG's filter 2.
// With it, the fastest level of compression packs a board as small as a much slower one would.
func filterUp(c *canvas) {
	const up = 2
	for y := c.height - 1; y > 0; y-- {
		subtract(c.line(y), c.line(y-1))
		c.pixels[y*c.stride()] = up
	}
}

func subtract(line, above []byte) {
	const highBits = 0x8080808080808080
	above = above[:len(line)]
	i := 0
	for ; i < len(line)-7; i += 8 { // eight bytes at once, with no borrow between them
		a, b := binary.LittleEndian.Uint64(line[i:i+8:i+8]), binary.LittleEndian.Uint64(above[i:i+8:i+8])
		binary.LittleEndian.PutUint64(line[i:i+8:i+8], ((a|highBits)-(b&^highBits))^(^(a^b)&highBits))
	}
	for ; i < len(line); i++ {
		line[i] -= above[i]
	}
}
