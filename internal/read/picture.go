package read

import (
	"bytes"
	"errors"
	"image"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format

	_ "golang.org/x/image/webp" // registers the format

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/read/tiles"
)

// The limits of a picture, which are checked before it is decoded.
const (
	MaxBytes  = 10 << 20
	MaxPixels = 16_000_000
)

// IsPicture reports whether data starts as a PNG, JPEG or WebP file does.
func IsPicture(data []byte) bool {
	isWebP := len(data) >= 12 && string(data[:4]) == "RIFF" && string(data[8:12]) == "WEBP"
	return isWebP || bytes.HasPrefix(data, []byte("\x89PNG")) || bytes.HasPrefix(data, []byte("\xff\xd8\xff"))
}

// Picture reads the board in a screenshot. Its total of mines is never known. A board
// that was won is read like any other, and one that shows its mines gives
// ErrFinished, which is ErrLost if the picture shows the mine that went off.
func Picture(data []byte) (Position, error) {
	picture, err := decode(data)
	if err != nil {
		return Position{}, err
	}
	const beyondChance = 10
	best, refused, mostNumbers := Position{}, ErrNoBoard, 0
	for g := range tiles.Find(picture) {
		mustTurn := g.Rows > engine.MaxRows
		if mustTurn {
			g = g.Turned()
		}
		kinds := sortMarks(g)
		count := countMarks(kinds)
		// A wrong lattice meets only some of the numbers, so the grid with the most decides, even to refuse.
		if count.numbers <= mostNumbers {
			continue
		}
		if !looksLikeABoard(g, count) {
			if count.isClean() && refused != nil {
				mostNumbers = count.numbers
			}
			continue
		}
		p, err := interpret(g, kinds)
		if mostNumbers > 0 && err != nil && !count.isClean() {
			continue
		}
		if mustTurn {
			turnBack(err, g.Size)
		}
		best, refused, mostNumbers = p, err, count.numbers
		if best.Turned = mustTurn && err == nil; count.isClean() && count.numbers >= beyondChance {
			break
		}
	}
	return best, refused
}

// turnBack makes a refusal of a turned board name its cells as they stand in the picture.
func turnBack(err error, turned engine.Size) {
	upright := func(c engine.Cell) engine.Cell { return engine.Cell{Column: turned.Rows - 1 - c.Row, Row: c.Column} }
	if unread, ok := errors.AsType[*CellError](err); ok {
		unread.Cell = upright(unread.Cell)
	}
	if conflict, ok := errors.AsType[*solver.ImpossibleError](err); ok {
		for i, c := range conflict.Numbers {
			conflict.Numbers[i] = upright(c)
		}
	}
}

func decode(data []byte) (image.Image, error) {
	switch {
	case len(data) > MaxBytes:
		return nil, refuse(ErrFileTooLarge, "the file is over %d MB", MaxBytes>>20)
	case !IsPicture(data):
		return nil, ErrNotPicture
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, refuse(ErrNotPicture, "the picture is damaged: %v", err)
	}
	if int64(config.Width)*int64(config.Height) > MaxPixels {
		return nil, refuse(ErrFileTooLarge, "the picture is %dx%d, which is over %d million pixels", config.Width, config.Height, MaxPixels/1_000_000)
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, refuse(ErrNotPicture, "the picture is damaged: %v", err)
	}
	return picture, nil
}
