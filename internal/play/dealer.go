package play

import (
	"cmp"
	"context"
	cryptorand "crypto/rand"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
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

func (d *dealer) anyCell(size engine.Size) engine.Cell {
	return size.CellAt(d.random().IntN(size.Cells()))
}

// forMatch gives a standard level the kind of board that was asked for. A custom
// board falls back from hard to guess-free, and from that to classic.
func (d *dealer) forMatch(ctx context.Context) match.Dealer {
	return func(s match.Settings, first engine.Cell) (engine.Layout, match.Board) {
		ctx, cancel := context.WithTimeout(ctx, d.patience)
		defer cancel()
		for _, kind := range slices.Compact([]match.Board{s.Board, match.NoGuess}) {
			if kind == match.Classic {
				break
			}
			if layout, err := d.search(ctx, s.Level, s.Spec, kind, first); err == nil {
				return layout, kind
			}
		}
		return engine.Deal(d.random(), s.Spec, first), match.Classic
	}
}

// search deals any kind of board but a classic one.
func (d *dealer) search(ctx context.Context, level engine.Level, spec engine.Spec, kind match.Board, first engine.Cell) (engine.Layout, error) {
	random := d.random()
	deal := func(ctx context.Context) (engine.Layout, error) {
		if kind == match.NoGuess {
			return solver.Deal(ctx, random, spec, first, level.Least3BV())
		}
		return solver.DealGraded(ctx, random, spec, first, level.Least3BV(), solver.HardGrade(spec))
	}
	if level != engine.Custom {
		return untilDealt(ctx, deal)
	}
	if kind != match.NoGuess {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, d.patience/2) // to leave time for a lesser board
		defer cancel()
	}
	select {
	case d.custom <- struct{}{}:
		defer func() { <-d.custom }()
		return deal(ctx)
	case <-ctx.Done():
		return engine.Layout{}, ctx.Err()
	}
}

// untilDealt deals a standard level. That always has a board a few milliseconds
// of work away, so neither a busy machine nor bad luck ends the search.
func untilDealt(ctx context.Context, deal func(context.Context) (engine.Layout, error)) (engine.Layout, error) {
	for {
		layout, err := deal(context.WithoutCancel(ctx))
		if !errors.Is(err, solver.ErrNoBoard) {
			return layout, err
		}
	}
}

// preset deals a board for several players, and the cell that they start with open.
func (d *dealer) preset(ctx context.Context, level engine.Level, kind match.Board) (engine.Layout, engine.Cell, error) {
	opening := d.anyCell(level.Spec().Size)
	layout, err := d.search(ctx, level, level.Spec(), kind, opening)
	return layout, opening, err
}

// daily deals a board of the day's grade, and no harder.
func (d *dealer) daily(ctx context.Context, day match.Day) (board match.Preset, err error) {
	level, want, random := engine.Intermediate, day.BoardGrade(), d.random()
	for got := (solver.Grade{}); got != want && err == nil; {
		board.Opening = level.Spec().CellAt(random.IntN(level.Spec().Cells()))
		board.Layout, err = untilDealt(ctx, func(ctx context.Context) (engine.Layout, error) {
			return solver.DealGraded(ctx, random, level.Spec(), board.Opening, level.Least3BV(), want)
		})
		if err == nil {
			got, err = solver.GradeOf(board.Layout, board.Opening)
		}
	}
	return board, err
}

func (d *dealer) puzzle(ctx context.Context, grade solver.Grade) (match.Preset, error) {
	dealt, err := solver.DealPuzzle(ctx, d.random(), grade)
	return match.Preset{Layout: dealt.Layout, Setup: match.Setup{Open: dealt.Open, Rating: dealt.Rating()}}, err
}
