package solver

import "math/bits"

// playObvious opens the cells that are proved safe, and goes on while one number at a time proves more.
//
// Most of a deal is such moves, so it takes a whole row of numbers at once. The dealer knows the mines,
// and need not count them: a number settles its undecided neighbours unless they are a mix of mines and gaps.
func (d *dealer) playObvious() {
	b := &d.known
	mines, undecided, open := &d.mines.rows, b.undecided.rows, b.numbers.rows
	for row := range ones(b.safe.occupied) {
		open[row] |= b.safe.rows[row]
	}
	var visited uint32
	for due := b.safe.occupied | b.unchecked.occupied; due != 0; {
		row := bits.TrailingZeros32(due)
		due &= due - 1
		visited |= 1 << row
		var minesNear, gapsNear uint32
		for r := row - 1; r <= row+1; r++ {
			minesNear |= undecided[r] & mines[r]
			gapsNear |= undecided[r] &^ mines[r]
		}
		mixed := widen(minesNear) & widen(gapsNear)
		settled := widen(open[row] &^ mixed)
		if settled&(minesNear|gapsNear) == 0 {
			continue
		}
		for r := row - 1; r <= row+1; r++ {
			found := undecided[r] & settled
			undecided[r] &^= found
			open[r] |= found &^ mines[r]
			if found != 0 {
				due |= 0b111 << (r - 1)
			}
		}
	}
	found := d.recordCells(visited, &undecided)
	d.recordNumbers(visited, &open, &found)
}

// recordCells opens or marks the cells of some rows that are no longer undecided, and returns them.
func (d *dealer) recordCells(rows uint32, undecided *bitRows) (found bitRows) {
	b := &d.known
	for row := range ones(rows) {
		found[row] = b.undecided.rows[row]&^undecided[row] | b.safe.rows[row]
		mines := found[row] & d.mines.rows[row]
		for column := range ones(mines) {
			b.facts[spotAt(row, column)] = mined
			b.minesLeft--
		}
		for column := range ones(found[row] &^ mines) {
			b.facts[spotAt(row, column)] = opened
		}
		b.undecided.setRow(row, undecided[row])
	}
	b.safe = spotSet{}
	return found
}

// recordNumbers brings the numbers of some rows up to date with the cells that were found.
func (d *dealer) recordNumbers(rows uint32, open, found *bitRows) {
	b := &d.known
	for row := range ones(rows) {
		telling := open[row] & b.undecided.rows.near(row)
		changed := found.near(row) | b.unchecked.rows[row]
		for column := range ones(changed & (telling | b.numbers.rows[row])) {
			s := spotAt(row, column)
			b.around[s] = b.undecided.rows.around(s)
			b.need[s] = int8((b.around[s] & d.mines.rows.around(s)).size())
		}
		b.numbers.setRow(row, telling)
		b.unpaired.setRow(row, telling&(changed|b.unpaired.rows[row]))
	}
	b.unchecked = spotSet{}
}
