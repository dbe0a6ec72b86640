package render_test

import (
	"bytes"
	"fmt"
	"image/png"
	"log"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/render"
)

func ExamplePNG() {
	view, err := engine.ParsePosition("5x3/2\n001F.\n0012.\n0001.")
	if err != nil {
		log.Fatal(err)
	}
	file, err := render.PNG(render.Picture{View: view, Theme: render.Classic, Seconds: 42})
	if err != nil {
		log.Fatal(err)
	}
	size, err := png.DecodeConfig(bytes.NewReader(file))
	fmt.Println(size.Width, size.Height, err)
	// Output: 384 312 <nil>
}

func ExampleNewEmojiSet() {
	ids := map[string]string{}
	fmt.Println(render.NewEmojiSet(ids).Tile(engine.Flagged)) // Unicode, until all are uploaded

	for i, art := range render.Artworks() {
		ids[art.Name] = fmt.Sprint(1000 + i) // a bot uploads art.PNG(), and is given the ID
	}
	fmt.Println(render.NewEmojiSet(ids).Tile(engine.Flagged).ID)
	// Output:
	// 🚩
	// 1001
}
