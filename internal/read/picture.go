package read

import (
	"bytes"
	"errors"
	"image"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format

	_ "golang.org/x/image/webp" // registers the format

	"github.com/minesweeper/minesweeper/engine"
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
// that was won is read like any other, and one that shows its mines gives ErrLost.
func Picture(data []byte) (Position, error) {
	picture, err := decode(data)
	if err != nil {
		return Position{}, err
	}
	for g := range tiles.Find(picture) {
		mustTurn := g.Rows > engine.MaxRows
		if mustTurn {
			g = g.Turned()
		}
		// A board that is refused ends the search, or a part of it might be read in its place.
		switch p, err := interpret(g); {
		case err == nil:
			p.Turned = mustTurn
			return p, nil
		case !errors.Is(err, ErrNoBoard):
			return Position{}, err
		}
	}
	return Position{}, ErrNoBoard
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
