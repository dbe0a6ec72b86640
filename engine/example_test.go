package engine_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/minesweeper/minesweeper/engine"
)

// A game is given its mines, takes moves, and shows only what a player may see.
func Example() {
	layout, err := engine.NewLayout(engine.Size{Columns: 5, Rows: 3}, []engine.Cell{{Column: 4, Row: 0}, {Column: 4, Row: 2}})
	if err != nil {
		log.Fatal(err)
	}
	game, err := engine.NewGame(layout.Spec(), engine.Standard)
	if err != nil {
		log.Fatal(err)
	}
	if err := game.Lay(layout); err != nil {
		log.Fatal(err)
	}
	moves, err := engine.ParseMoves("a1 flag e1", engine.Open, layout.Spec().Size)
	if err != nil {
		log.Fatal(err)
	}
	for _, move := range moves {
		if _, err := game.Play(move); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(game.View().Text("Playing."))
	// Output:
	// 5x3/2 Playing.
	// 0001F
	// 0002.
	// 0001.
}

func ExampleParseMoves() {
	for _, text := range []string{"flag a1-a3 open c2", "d4 is a mine", "d4安全", "a1/b1", "d4?"} {
		moves, err := engine.ParseMoves(text, engine.Open, engine.Beginner.Spec().Size)
		if refused, ok := errors.AsType[*engine.ParseError](err); ok {
			fmt.Println("refused", refused)
			continue
		}
		fmt.Println(moves)
	}
	// Output:
	// [flag A1 flag A2 flag A3 open C2]
	// [flag D4]
	// [open D4]
	// refused "a1/b1": one cell or the other
	// refused "d4?": not understood
}

func ExampleParsePosition() {
	view, err := engine.ParsePosition("3x2/1\n1F.\n11.")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(view.Opened(), "open and", view.Flags(), "flagged")
	fmt.Println("B2 can be chorded:", view.CanChord(engine.Cell{Column: 1, Row: 1}))
	// Output:
	// 3 open and 1 flagged
	// B2 can be chorded: true
}
