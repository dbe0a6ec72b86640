package match

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

func TestAModeThatSaysNothingHidesItsMines(t *testing.T) {
	const quiet Mode = "quiet"
	variants[quiet] = safeDefaults{}
	defer delete(variants, quiet)
	const player, onlooker Player = 1, 2
	now, layout := time.Unix(1e9, 0), engine.Deal(rand.New(rand.NewPCG(1, 1)), engine.Beginner.Spec(), engine.Cell{})
	m, err := Restore(Record{
		Settings: Settings{Mode: quiet, Level: engine.Beginner, Spec: layout.Spec(), Board: Classic},
		Players:  []Player{player}, Mines: layout.Mines(), Created: now, Touched: now,
	})
	if err == nil {
		_, err = m.Play(Chat, player, now, []engine.Move{{Cell: layout.Mines()[0]}}, nil)
	}
	if err != nil || m.State() != Lost {
		t.Fatal("the match is not lost:", err)
	}
	if shown := m.View().Count(engine.Mine); shown > 0 || m.MayReplay(onlooker, now) || m.Admits(onlooker) || m.Rules().Aids || m.Bar() == "" {
		t.Errorf("it shows %d mines, or allows more than it said", shown)
	}
}
