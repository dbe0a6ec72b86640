package solver

import (
	"context"
	"math/bits"
	"math/rand/v2"

	"github.com/minesweeper/minesweeper/engine"
)

// HardGrade is the least that makes a board of this size hard.
func HardGrade(spec engine.Spec) Grade {
	const cellsPerCrux = 60 // as on Expert
	switch spec {
	case engine.Mini.Spec():
		return Grade{2, 1}
	case engine.Beginner.Spec():
		return Grade{3, 1}
	case engine.Expert.Spec():
		return Grade{8, 2}
	}
	return Grade{max(2, spec.Cells()/cellsPerCrux), 1}
}

// DealGraded is Deal for a board that also holds at least so many cruxes.
// A standard level holds at most two more, so that its times can be compared.
// It gives up with ErrNoBoard after about a third of a second of work.
func DealGraded(ctx context.Context, r *rand.Rand, spec engine.Spec, first engine.Cell, least3BV int, least Grade) (engine.Layout, error) {
	most := spec.Cells()
	if isLevel(spec) {
		most = least.Cruxes + 2
	}
	return deal(ctx, r, spec, first, least3BV, dealBudget/3, func(d *dealer) bool { return d.reaches(least, most) })
}

// checkpoint is a game in progress. Mines that touch none of its numbers can be moved without changing how it came about.
type checkpoint struct {
	known board
	grade Grade
}

// reaches plays the layout. If it gets stuck or ends with too few cruxes, it goes
// back to its most promising crux, shuffles the mines that lay out of sight, and plays on.
func (d *dealer) reaches(least Grade, mostCruxes int) bool {
	const retries = 12
	var start spotSet
	start.add(d.first)
	d.startFrom(&start)
	var best checkpoint
	bestPromise := 0.0
	atCrux := func(depth Depth) bool {
		if d.barelyDeep || d.grade.Cruxes == mostCruxes {
			return false
		}
		if promise := d.promise(d.grade.with(depth), least); promise > bestPromise {
			best, bestPromise = checkpoint{d.known, d.grade}, promise
		}
		return true
	}
	for range retries {
		d.work -= 100 + 4*d.spec.Cells()
		if d.gradeOn(atCrux) && d.grade.AtLeast(least) {
			return true
		}
		if bestPromise == 0 {
			return false
		}
		d.known, d.grade = best.known, best.grade
		if !d.shuffleUnseen() {
			return false
		}
	}
	return false
}

// promise rates a position by the cruxes met so far and the room left for more.
// It is zero unless the position is better placed than a fresh deal.
func (d *dealer) promise(so, least Grade) float64 {
	met := float64(min(so.Cruxes, least.Cruxes)+3*min(so.Deep, least.Deep)) / float64(max(1, least.Cruxes+3*least.Deep))
	room := float64(d.known.undecided.size()) / float64(d.spec.Cells())
	return max(0, met+room*0.6-0.6)
}

// shuffleUnseen moves the mines among the undecided cells that touch no number. It reports false if there is only one way to lay them.
func (d *dealer) shuffleUnseen() bool {
	b, unseen, mines := &d.known, make([]spot, 0, gridSpots), 0
	for row := range ones(b.undecided.occupied) {
		cells := b.undecided.rows[row] &^ b.numbers.rows.near(row)
		for column := range ones(cells) {
			unseen = append(unseen, spotAt(row, column))
		}
		mines += bits.OnesCount32(d.mines.rows[row] & cells)
		d.mines.setRow(row, d.mines.rows[row]&^cells)
	}
	d.lay(mines, unseen)
	return 0 < mines && mines < len(unseen)
}
