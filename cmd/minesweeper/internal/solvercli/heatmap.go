package solvercli

import (
	"io"
	"os"

	"github.com/minesweeper/minesweeper/render"
)

func writeHeatMap(path string, f findings) error {
	image, err := render.PNG(render.Picture{View: f.view, Odds: f.Probability})
	if err != nil {
		return err
	}
	return os.WriteFile(path, image, 0o666)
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
