package play

import (
	"cmp"
	"context"
	cryptorand "crypto/rand"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// dealer is the service's one source of chance.
type dealer struct {
	random func() *rand.Rand
	// custom bounds the searches for custom boards, which can take the whole of
	// patience. The levels take milliseconds, and never queue behind them.
	custom   chan struct{}
	patience time.Duration
}

func newDealer(config Config) *dealer {
	d := &dealer{
		random: config.Random, patience: cmp.Or(config.Patience, time.Second),
		custom: make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2)),
	}
	if d.random == nil {
		d.random = secretRandom
	}
	return d
}

func secretRandom() *rand.Rand {
	var seed [32]byte
	_, _ = cryptorand.Read(seed[:]) // it never fails
	return rand.New(rand.NewChaCha8(seed))
}

func (d *dealer) forMatch(ctx context.Context) match.Dealer {
	return func(s match.Settings, first engine.Cell) (engine.Layout, match.Board) {
		if s.Board == match.NoGuess {
			if layout, err := d.guessFree(ctx, s.Level, s.Spec, first); err == nil {
				return layout, match.NoGuess
			}
		}
		return engine.Deal(d.random(), s.Spec, first), match.Classic
	}
}

func (d *dealer) guessFree(ctx context.Context, level engine.Level, spec engine.Spec, first engine.Cell) (engine.Layout, error) {
	ctx, cancel := context.WithTimeout(ctx, d.patience)
	defer cancel()
	if level == engine.Custom {
		select {
		case d.custom <- struct{}{}:
			defer func() { <-d.custom }()
		case <-ctx.Done():
			return engine.Layout{}, ctx.Err()
		}
	}
	return solver.Deal(ctx, d.random(), spec, first, level.Least3BV())
}

func (d *dealer) anyCell(size engine.Size) engine.Cell {
	return size.CellAt(d.random().IntN(size.Cells()))
}

// preset deals a guess-free board, and the cell that its players start with open.
func (d *dealer) preset(ctx context.Context, level engine.Level) (engine.Layout, engine.Cell, error) {
	opening := d.anyCell(level.Spec().Size)
	layout, err := d.guessFree(ctx, level, level.Spec(), opening)
	return layout, opening, err
}
