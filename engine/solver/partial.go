package solver

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
)

// Partial is a position of which less may be known than a View tells: its Mines is 0 when the
// total is unknown, and the board may go on past its Cut sides. Unless it IsComplete, its
// methods give only what the numbers prove, whatever lies beyond. They name no unseen cell.
type Partial struct {
	engine.View
	Cut Sides
}

// IsComplete reports whether the whole board and its total of mines are known, so that there are odds.
func (p Partial) IsComplete() bool { return p.Mines != 0 && p.Cut == 0 }

// Validate is as for a View, but allows an unknown total, and on a cut board any total.
func (p Partial) Validate() error {
	spec := p.Spec
	if !p.IsComplete() {
		spec.Mines = min(1, cmp.Or(spec.Mines, 1))
	}
	if err := spec.Validate(); err != nil {
		return err
	}
	if len(p.Tiles) != p.Cells() {
		return fmt.Errorf("a %dx%d position has %d tiles, not %d", p.Columns, p.Rows, len(p.Tiles), p.Cells())
	}
	return nil
}

// Analyze is as the function Analyze, but Probability is nil unless p IsComplete.
func (p Partial) Analyze() (Analysis, error) {
	if p.IsComplete() {
		return Analyze(p.View)
	}
	if err := p.Validate(); err != nil {
		return Analysis{}, err
	}
	a, err := Analyze(p.surrounded())
	return Analysis{Safe: p.seenCells(a.Safe), Mines: p.seenCells(a.Mines)}, p.seenError(err)
}

// WrongFlags gives the flags that stand on cells which a proves safe.
func (p Partial) WrongFlags(a Analysis) []engine.Cell {
	return slices.DeleteFunc(slices.Clone(a.Safe), func(c engine.Cell) bool { return p.At(c) == engine.Covered })
}

// Hint is as the function Hint. Unless p IsComplete there is no guess to
// give, so where no cell is provably safe it returns ErrNoProof.
func (p Partial) Hint() (Step, error) {
	if p.IsComplete() {
		return Hint(p.View)
	}
	return p.easiestStep(func(a Analysis) []engine.Cell {
		if wrong := p.WrongFlags(a); len(wrong) > 0 || len(a.Safe) == 0 {
			return wrong
		}
		unflagged := slices.DeleteFunc(a.Mines, func(c engine.Cell) bool { return p.At(c) == engine.Flagged })
		return append(unflagged, a.Safe...)
	})
}

// ProveSafe is as the function ProveSafe.
func (p Partial) ProveSafe() (Step, error) {
	if p.IsComplete() {
		return ProveSafe(p.View)
	}
	return p.easiestStep(func(a Analysis) []engine.Cell { return a.Safe })
}

// Prove is as the function Prove.
func (p Partial) Prove(cell engine.Cell) (Step, error) {
	if p.IsComplete() {
		return Prove(p.View, cell)
	}
	if err := p.Validate(); err != nil {
		return Step{}, err
	}
	if !p.Contains(cell) {
		return Step{}, fmt.Errorf("%v: %w", cell, engine.ErrOffBoard)
	}
	step, err := Prove(p.surrounded(), p.surroundedCell(cell))
	return p.seenStep(step), p.seenError(err)
}

// easiestStep gives the easiest step that settles one of the cells that choose picks.
func (p Partial) easiestStep(choose func(Analysis) []engine.Cell) (Step, error) {
	if err := p.Validate(); err != nil {
		return Step{}, err
	}
	c := newCounter(fullBudget)
	defer c.release()
	h := hinter{counter: c, view: p.surrounded()}
	unsolved := c.solve(&h.solved, h.view)
	switch {
	case unsolved != nil && !errors.Is(unsolved, ErrTooHard):
		return Step{}, p.seenError(unsolved)
	case showsLoss(p.View):
		return Step{}, engine.ErrGameOver
	}
	for _, cell := range choose(p.provedIn(&h.solved)) {
		h.targets.add(spotOf(p.surroundedCell(cell)))
	}
	if !h.targets.empty() && h.readFlags() == nil {
		if step, found := h.easiestStep(); found {
			return p.seenStep(h.complete(step)), nil
		}
	}
	return Step{}, cmp.Or(unsolved, ErrNoProof)
}

// provedIn lists the covered cells that a board of the surrounded view has decided.
func (p Partial) provedIn(b *board) (a Analysis) {
	for i, tile := range p.Tiles {
		switch cell := p.CellAt(i); b.facts[spotOf(p.surroundedCell(cell))] {
		case safe:
			a.Safe = append(a.Safe, cell)
		case mined:
			if tile == engine.Covered || tile == engine.Flagged {
				a.Mines = append(a.Mines, cell)
			}
		}
	}
	return a
}
