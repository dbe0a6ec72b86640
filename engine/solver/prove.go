package solver

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
)

// ErrNoProof is a cell that could be either a mine or safe, or is not covered.
var ErrNoProof = errors.New("the position does not prove the cell a mine or safe")

// Prove gives the easiest step that settles one covered cell, which is then in
// the step's Safe or its Mines. A flag on that cell is ignored, so unlike a
// hint's Mines, these may hold a flagged cell. A step from one or two numbers
// lists all that they prove, and a longer one lists the cell alone.
//
// To explain a loss, pass the view from before the losing move: a view that
// shows a loss gives engine.ErrGameOver. Prove also returns ErrNoProof,
// engine.ErrOffBoard, and the errors of Analyze, though a position that is too
// hard still gets a proof where simple rules give one.
func Prove(v engine.View, cell engine.Cell) (Step, error) {
	c := newCounter(fullBudget)
	defer c.release()
	h := hinter{counter: c, view: v}
	unsolved := c.solve(&h.solved, v)
	switch {
	case unsolved != nil && !errors.Is(unsolved, ErrTooHard):
		return Step{}, unsolved
	case !v.Contains(cell):
		return Step{}, fmt.Errorf("%v: %w", cell, engine.ErrOffBoard)
	case showsLoss(v):
		return Step{}, engine.ErrGameOver
	case v.At(cell) != engine.Covered && v.At(cell) != engine.Flagged:
		return Step{}, ErrNoProof
	}
	if target := spotOf(cell); h.solved.facts[target] != undecided {
		h.targets.add(target)
		if err := h.readFlags(); err != nil {
			return Step{}, err
		}
		if step, found := h.easiestStep(); found {
			if step.Reason > TwoNumbers {
				step.Safe, step.Mines = only(cell, step.Safe), only(cell, step.Mines)
			}
			return h.complete(step), nil
		}
	}
	if unsolved != nil {
		return Step{}, unsolved
	}
	return Step{}, ErrNoProof
}

func only(cell engine.Cell, cells []engine.Cell) []engine.Cell {
	if slices.Contains(cells, cell) {
		return []engine.Cell{cell}
	}
	return nil
}

// ProveSafe gives the easiest step that proves some covered cell safe. It returns ErrNoProof, or the errors of Analyze.
func ProveSafe(v engine.View) (Step, error) {
	return proveSafe(v, (*hinter).easiestStep)
}

// ProveSafeNear is ProveSafe for the part of the board around a cell, such as one that was just missed.
// It prefers a proof that can be followed, and then one from a number that touches the cell.
func ProveSafeNear(v engine.View, cell engine.Cell) (Step, error) {
	if !v.Contains(cell) {
		return Step{}, fmt.Errorf("%v: %w", cell, engine.ErrOffBoard)
	}
	return proveSafe(v, func(h *hinter) (Step, bool) { return h.nearestStep(spotOf(cell)) })
}

func proveSafe(v engine.View, choose func(*hinter) (Step, bool)) (Step, error) {
	c := newCounter(fullBudget)
	defer c.release()
	h := hinter{counter: c, view: v}
	unsolved := c.solve(&h.solved, v)
	if unsolved != nil && !errors.Is(unsolved, ErrTooHard) {
		return Step{}, unsolved
	}
	h.targets = h.solved.safe
	if !h.targets.empty() && h.readFlags() == nil {
		if step, found := choose(&h); found {
			return h.complete(step), nil
		}
	}
	return Step{}, cmp.Or(unsolved, ErrNoProof)
}

// nearestStep chooses between the easiest step of all, and those for the targets nearest to a spot.
func (h *hinter) nearestStep(to spot) (Step, bool) {
	const mostTried = 6
	easiest, found := h.easiestStep()
	if !found {
		return Step{}, false
	}
	steps := []Step{easiest}
	targets := slices.SortedStableFunc(h.targets.all(), func(a, b spot) int { return to.distance(a) - to.distance(b) })
	for _, target := range targets[:min(mostTried, len(targets))] {
		h.targets = spotSet{}
		h.targets.add(target)
		if step, found := h.easiestStep(); found && (step.Inferences != nil || step.Reason == OneNumber) {
			steps = append(steps, step)
		}
	}
	return slices.MinFunc(steps, func(a, b Step) int {
		return cmp.Or(a.remoteness(to)-b.remoteness(to), len(a.Inferences)-len(b.Inferences), a.effort()-b.effort())
	}), true
}

// remoteness is how far a spot is from the step's nearest number. All the numbers that touch it are equally near.
func (step Step) remoteness(from spot) int {
	const touching = 2
	cells := step.Numbers
	if len(cells) == 0 {
		cells = step.Safe
	}
	return max(touching, from.distance(spotOf(from.cell().Nearest(cells))))
}

// Suppose gives all the mines of a layout that fits the position, and has a mine on each of the given
// covered cells. It depends on the view alone. It returns ErrNoProof if there is none, or the errors of Analyze.
func Suppose(v engine.View, mines ...engine.Cell) ([]engine.Cell, error) {
	c := newCounter(fullBudget)
	defer c.release()
	var b board
	if err := c.solve(&b, v); err != nil {
		return nil, err
	}
	for _, mine := range mines {
		if !v.Contains(mine) || b.facts[spotOf(mine)] > mined {
			return nil, ErrNoProof
		} else if b.facts[spotOf(mine)] == undecided {
			b.decide(spotOf(mine), mined)
		}
	}
	for {
		c.budget = fullBudget
		if err := c.count(&b); errors.Is(err, errNoLayout) {
			return nil, ErrNoProof
		} else if err != nil {
			return nil, err
		}
		c.settle(&b)
		if b.undecided.empty() {
			break
		}
		b.decide(b.undecided.pop(), mined)
	}
	var all []engine.Cell
	for i := range v.Tiles {
		if b.facts[spotOf(v.CellAt(i))] == mined {
			all = append(all, v.CellAt(i))
		}
	}
	return all, nil
}
