package solver

// deduce applies the one- and two-number rules until neither finds more. It
// reports false on meeting a contradiction.
func (b *board) deduce() bool {
	for b.deduceSingly() {
		if !b.deduceFromAPair() {
			return true
		}
	}
	return false
}

// deduceSingly settles the neighbours of each number that has all its mines,
// or only just room for them. It reports false on meeting a contradiction.
func (b *board) deduceSingly() bool {
	for !b.unchecked.empty() {
		s := b.unchecked.pop()
		switch need, room := int(b.need[s]), b.around[s].size(); {
		case need < 0 || need > room:
			return false
		case room == 0:
			b.numbers.remove(s)
		case need == 0:
			b.decideAll(s, b.around[s], safe)
		case need == room:
			b.decideAll(s, b.around[s], mined)
		default:
			b.unpaired.add(s)
		}
	}
	return true
}

// deduceFromAPair makes one two-number deduction, if there is any.
func (b *board) deduceFromAPair() bool {
	for !b.unpaired.empty() {
		s := b.unpaired.pop()
		if b.around[s] == 0 {
			continue
		}
		for i := range ones(b.partners(s)) {
			if clear, mines := b.compare(s, pairOffsets[i]); clear|mines != 0 {
				b.decideAll(s, clear, safe)
				b.decideAll(s, mines, mined)
				b.unpaired.add(s)
				return true
			}
		}
	}
	return false
}

// A pairOffset leads to a cell near enough to share a neighbour.
type pairOffset struct {
	step         spot
	across, down int8
}

// pairOffsets cover the 5×5 square round a number, in reading order. The one at ownOffset leads nowhere.
var pairOffsets = func() (offsets [25]pairOffset) {
	for i := range offsets {
		across, down := int8(i%5-2), int8(i/5-2)
		offsets[i] = pairOffset{spot(down)*stride + spot(across), across, down}
	}
	return offsets
}()

const ownOffset = 12

// partners has a bit for each of pairOffsets that leads from s to another number.
func (b *board) partners(s spot) uint32 {
	row, column := s>>5, s&31
	five := func(row spot) uint32 { return b.numbers.rows[row&31] << 2 >> column & 0b11111 }
	square := five(row-2) | five(row-1)<<5 | five(row)<<10 | five(row+1)<<15 | five(row+2)<<20
	return square &^ (1 << ownOffset)
}

// aroundOther gives the undecided neighbours of the number at offset, centred on s.
func (b *board) aroundOther(s spot, offset pairOffset) patch {
	return b.around[s+offset.step].shifted(int(offset.across), int(offset.down))
}

// compare is the two-number rule. When one number needs as many more mines
// than the other as it has cells to itself, those cells are mines, and the
// other's own cells are clear. The patches are centred on s.
func (b *board) compare(s spot, offset pairOffset) (clear, mines patch) {
	ours, theirs := b.around[s], b.aroundOther(s, offset)
	if ours&theirs == 0 {
		return 0, 0
	}
	onlyOurs, onlyTheirs := ours&^theirs, theirs&^ours
	switch int(b.need[s] - b.need[s+offset.step]) {
	case onlyOurs.size():
		return onlyTheirs, onlyOurs
	case -onlyTheirs.size():
		return onlyOurs, onlyTheirs
	}
	return 0, 0
}
