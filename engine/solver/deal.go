package solver

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
)

// ErrNoBoard means that Deal found no guess-free board within its bound of
// work. Some sizes, such as 2x2/1, have none.
var ErrNoBoard = errors.New("found no guess-free board")

const (
	// dealBudget bounds a whole Deal to about a second.
	dealBudget = 100 << 20
	// stepBudget bounds one deduction. It is far below fullBudget, so that a
	// hint can follow wherever the dealer went.
	stepBudget = fullBudget / 32
	// freshDeals is how often a custom board is dealt afresh before any repair.
	freshDeals = 8
	// repairPasses is how often one layout is repaired before it is given up.
	repairPasses = 60
)

// Deal lays mines so that logic alone clears the board from first, under the
// standard rules, with a 3BV of at least least3BV. As with engine.Deal, first
// is safe, and so are its neighbours where there is room.
//
// A standard level is uniform among the boards that the solver clears. Any
// other board is repaired where it would need a guess. The same random state
// deals the same board.
//
// Deal returns ErrNoBoard, or the context's error once that is done.
func Deal(ctx context.Context, r *rand.Rand, spec engine.Spec, first engine.Cell, least3BV int) (engine.Layout, error) {
	if isLevel(spec) {
		return deal(ctx, r, spec, first, least3BV, dealBudget, func(d *dealer) bool { return !d.isHopeless() && d.clears() })
	}
	deals := 0
	return deal(ctx, r, spec, first, least3BV, dealBudget, func(d *dealer) bool {
		deals++
		return d.clears() || deals > freshDeals && d.repair(ctx)
	})
}

// deal scatters mines until makeFit, which may move them, reports that they will do.
func deal(ctx context.Context, r *rand.Rand, spec engine.Spec, first engine.Cell, least3BV, work int, makeFit func(*dealer) bool) (engine.Layout, error) {
	if err := spec.Validate(); err != nil {
		return engine.Layout{}, err
	}
	if !spec.Contains(first) {
		return engine.Layout{}, fmt.Errorf("first cell %v: %w", first, engine.ErrOffBoard)
	}
	d := dealer{counter: newCounter(0), random: r, spec: spec, first: spotOf(first), work: work}
	defer d.release()
	if cannotBeDealt(spec, first, least3BV) {
		d.work = 0
	}
	for d.work > 0 && ctx.Err() == nil {
		d.scatter()
		if !makeFit(&d) {
			continue
		}
		layout, err := engine.NewLayout(spec.Size, cellsOf(d.mines.all()))
		if err != nil || layout.ThreeBV() >= least3BV {
			return layout, err
		}
		d.work -= 10 * spec.Cells()
	}
	if err := ctx.Err(); err != nil {
		return engine.Layout{}, err
	}
	return engine.Layout{}, fmt.Errorf("%w of %v from %v", ErrNoBoard, spec, first)
}

// cannotBeDealt spots requests that no amount of dealing can meet.
func cannotBeDealt(spec engine.Spec, first engine.Cell, least3BV int) bool {
	safeCells, neighbours := spec.Cells()-spec.Mines, len(slices.Collect(spec.Neighbours(first)))
	switch {
	case least3BV > safeCells:
		return true
	case safeCells == 1:
		return false
	case safeCells <= neighbours:
		// With no room for an opening, the first number proves a cell safe
		// only by touching every mine and leaving some cell untouched.
		return spec.Mines > neighbours || spec.Cells() == neighbours+1
	}
	// No number tells apart the two cells across a board two wide, so its mines must come in pairs.
	return min(spec.Columns, spec.Rows) == 2 && spec.Mines%2 == 1
}

// A dealer holds a layout, and plays it as a faultless player would.
type dealer struct {
	*counter
	random *rand.Rand
	spec   engine.Spec
	first  spot
	work   int // what is left of dealBudget

	mines   spotSet
	allowed []spot // where a mine may lie
	known   board
	// grade counts the cruxes that led to known, where a board is dealt for them.
	grade   Grade
	scratch board
	// thorough gives each crux the work that a hint would get, and not only a dealer's share.
	thorough bool
}

// scatter lays the mines uniformly.
func (d *dealer) scatter() {
	if d.allowed == nil {
		d.known.cover(d.spec)
		d.known.undecided.remove(d.first)
		if d.spec.Cells()-1-d.known.touching(d.first, undecided) >= d.spec.Mines {
			for _, step := range steps {
				d.known.undecided.remove(d.first + step)
			}
		}
		d.allowed = slices.AppendSeq(make([]spot, 0, d.spec.Cells()), d.known.undecided.all())
	}
	d.mines = spotSet{}
	d.lay(d.spec.Mines, d.allowed)
}

// lay puts mines on some of the spots, chosen uniformly. It reorders the spots.
func (d *dealer) lay(mines int, spots []spot) {
	for laid := range mines {
		pick := laid + d.random.IntN(len(spots)-laid)
		spots[laid], spots[pick] = spots[pick], spots[laid]
		d.mines.add(spots[laid])
	}
}

// clears plays the layout from the start, and reports whether it needs no guess.
func (d *dealer) clears() bool {
	d.work -= 100 + 4*d.spec.Cells()
	d.known.cover(d.spec)
	d.known.decide(d.first, safe)
	return d.playOn()
}

// playOn opens what can be proved, by the cheapest rule that works, and
// reports whether that cleared the board.
func (d *dealer) playOn() bool {
	b := &d.known
	for {
		d.playObvious()
		if b.deduceFromAPair() {
			continue
		}
		if b.isSolved() {
			return true
		}
		d.budget = stepBudget
		err := d.count(b)
		d.work -= stepBudget - d.budget
		if err != nil || !d.settle(b) {
			return false
		}
	}
}

func isLevel(spec engine.Spec) bool {
	return slices.ContainsFunc(engine.Levels(), func(l engine.Level) bool { return l.Spec() == spec })
}
