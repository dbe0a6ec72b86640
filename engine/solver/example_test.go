package solver_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

func ExampleAnalyze() {
	view, err := engine.ParsePosition("4x2/2\n11..\n1...")
	if err != nil {
		log.Fatal(err)
	}
	odds, err := solver.Analyze(view)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("safe:", odds.Safe, "mines:", odds.Mines)
	fmt.Println("risk at D1:", odds.Probability[view.Index(engine.Cell{Column: 3})])
	// Output:
	// safe: [C1 C2] mines: [B2]
	// risk at D1: 0.5
}

func ExampleHint() {
	view, err := engine.ParsePosition("4x2/2\n11..\n....")
	if err != nil {
		log.Fatal(err)
	}
	step, err := solver.Hint(view)
	if err != nil {
		log.Fatal(err)
	}
	if step.Reason == solver.TwoNumbers {
		fmt.Printf("The mine of %v is among %v, which is all that %v needs, so %v are safe.\n",
			step.Numbers[0], step.Shared, step.Numbers[1], step.Safe)
	}
	// Output: The mine of A1 is among [A2 B2], which is all that B1 needs, so [C1 C2] are safe.
}

func ExampleProve() {
	view, err := engine.ParsePosition("4x2/2\n11..\n1...")
	if err != nil {
		log.Fatal(err)
	}
	for _, cell := range []engine.Cell{{Column: 1, Row: 1}, {Column: 3, Row: 1}} {
		if step, err := solver.Prove(view, cell); err != nil {
			fmt.Printf("%v: %v\n", cell, err)
		} else {
			fmt.Printf("%v: the numbers at %v prove the mines %v\n", cell, step.Numbers, step.Mines)
		}
	}
	// Output:
	// B2: the numbers at [A1] prove the mines [B2]
	// D2: the position does not prove the cell a mine or safe
}

// A guess-free board has a provably safe move until it is won.
func ExampleDeal() {
	spec, move := engine.Expert.Spec(), solver.Guess{Cell: engine.Cell{Column: 3, Row: 3}}
	layout, err := solver.Deal(context.Background(), rand.New(rand.NewPCG(1, 2)), spec, move.Cell, 0)
	if err != nil {
		log.Fatal(err)
	}
	game, err := engine.NewGame(spec, engine.Standard)
	if err != nil {
		log.Fatal(err)
	}
	for err = game.Lay(layout); err == nil && move.Risk == 0; {
		if _, err = game.Play(engine.Move{Action: engine.Open, Cell: move.Cell}); err == nil {
			move, err = solver.BestMove(game.View())
		}
	}
	fmt.Println("won with no guess:", game.Status() == engine.Won)
	// Output: won with no guess: true
}
