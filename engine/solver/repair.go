package solver

import (
	"context"
	"slices"
)

// repair moves mines wherever play stalls. A move changes numbers that earlier
// deductions used, so only a pass from the start with no move counts as success.
func (d *dealer) repair(ctx context.Context) bool {
	for range repairPasses {
		for d.work > 0 && ctx.Err() == nil && d.repairStall() && !d.playOn() {
		}
		if d.work <= 0 || ctx.Err() != nil {
			return false
		}
		if d.clears() {
			return true
		}
	}
	return false
}

// repairStall changes the layout where play has stalled. It reports whether play
// can go on from there, rather than from the start.
func (d *dealer) repairStall() bool {
	d.work -= d.spec.Cells()
	b := &d.known
	if b.numbers.empty() {
		return d.openWall()
	}
	number := d.pick(slices.Collect(b.numbers.all()))
	var mines, gaps []spot
	for s := range b.around[number].spots(number) {
		if d.mines.has(s) {
			mines = append(mines, s)
		} else {
			gaps = append(gaps, s)
		}
	}
	// Emptying or filling the number's cells settles them all.
	first, second := mines, gaps
	if d.random.IntN(len(mines)+len(gaps)) < len(mines) {
		first, second = gaps, mines
	}
	if d.exchange(first, number) || d.exchange(second, number) {
		return true
	}
	d.exchangeAnywhere(first[0])
	return false
}

// exchange swaps cells, all mines or all gaps, with undecided cells of the
// other kind away from number. It prefers cells that no open number touches.
func (d *dealer) exchange(cells []spot, number spot) bool {
	var hidden, exposed []spot
	for s := range d.known.undecided.all() {
		switch {
		case d.mines.has(s) == d.mines.has(cells[0]):
		case d.interior.has(s):
			hidden = append(hidden, s)
		case !s.isNear(number):
			exposed = append(exposed, s)
		}
	}
	if len(hidden) < len(cells) {
		hidden = append(hidden, exposed...)
	}
	if len(hidden) < len(cells) {
		return false
	}
	for _, s := range cells {
		i := d.random.IntN(len(hidden))
		d.flip(s)
		d.flip(hidden[i])
		hidden = slices.Delete(hidden, i, i+1)
	}
	return true
}

// exchangeAnywhere is the last resort: it swaps s with any cell of the other kind.
func (d *dealer) exchangeAnywhere(s spot) {
	others := slices.DeleteFunc(slices.Clone(d.allowed), func(other spot) bool { return d.mines.has(other) == d.mines.has(s) })
	if len(others) > 0 && slices.Contains(d.allowed, s) {
		d.flip(d.pick(others))
		d.flip(s)
	}
}

// openWall moves a mine out of the wall that shuts off the undecided cells, and
// into a gap behind it.
func (d *dealer) openWall() bool {
	b := &d.known
	var wall, gaps []spot
	for s := range d.mines.all() {
		if b.facts[s] == mined && b.touching(s, undecided) > 0 {
			wall = append(wall, s)
		}
	}
	for s := range b.undecided.all() {
		if !d.mines.has(s) {
			gaps = append(gaps, s)
		}
	}
	door := d.pick(wall)
	d.flip(door)
	d.flip(d.pick(gaps))
	b.facts[door] = safe
	b.safe.add(door)
	b.minesLeft++
	return true
}

// flip lays or lifts the mine at s, and has playObvious read the numbers beside it again.
func (d *dealer) flip(s spot) {
	if d.mines.has(s) {
		d.mines.remove(s)
	} else {
		d.mines.add(s)
	}
	for number := range d.known.numbers.rows.around(s).spots(s) {
		d.known.unchecked.add(number)
	}
}

func (d *dealer) pick(spots []spot) spot { return spots[d.random.IntN(len(spots))] }
