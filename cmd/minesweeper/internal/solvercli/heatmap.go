package solvercli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/minesweeper/minesweeper/render"
)

// writeHeatMap refuses to write over input, the screenshot that was read.
func writeHeatMap(path string, f findings, input []byte) error {
	if !f.position.IsComplete() {
		return errors.New("there are no odds without the whole board and its total of mines (--mines)")
	}
	if holds(path, input) {
		return fmt.Errorf("%s is the picture that was read; give the heat map a name of its own", path)
	}
	image, err := render.PNG(render.Picture{View: f.position.View, Odds: f.Probability})
	if err != nil {
		return err
	}
	return os.WriteFile(path, image, 0o666)
}

func holds(path string, data []byte) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(data)) {
		return false
	}
	held, err := os.ReadFile(path)
	return err == nil && bytes.Equal(held, data)
}

// holdsOtherData reports whether a file holds anything but a PNG. Going by the
// contents protects a position under any name, even one that came through a pipe.
func holdsOtherData(path string) bool {
	const signature = "\x89PNG\r\n\x1a\n"
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	start := make([]byte, len(signature))
	_, err = io.ReadFull(file, start)
	return err != nil || string(start) != signature
}
