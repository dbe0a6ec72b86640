package solver

import (
	"math/bits"
	"slices"
)

// A group is the undecided cells that touch exactly the same numbers. Only
// how many mines it holds matters, not which cells hold them.
type group struct {
	cells     [8]spot
	clues     [8]int16 // indexes into frontier.clues
	size      uint8
	clueCount uint8
	ordered   bool
}

// A clue is a number as the counter sees it.
type clue struct {
	groups     [8]int16
	groupCount uint8
	waiting    uint8 // groups that are not yet in the order
	room       uint8 // cells in those groups
	need       uint8
	slot       state // its bits in a state, once it is part filled
}

// A state holds what each part-filled number still needs, each in a slot of
// as few bits as will do.
type state uint64

func (s state) lowest() int { return bits.TrailingZeros64(uint64(s)) }

// A stage is one group's turn in the count.
type stage struct {
	group    int16
	entering state // the needs of the numbers first met here
	unit     state // 1 in the slot of each number that the group touches
	slots    [8]state
	rooms    [8]uint8 // the cells that each of those numbers has after this group
}

// A frontier splits the undecided cells into groups, and orders the groups so
// that few numbers are part filled at any time.
type frontier struct {
	groups   []group
	clues    []clue
	stages   []stage
	interior spotSet // undecided cells that touch no number
	clueAt   [gridSpots]int16

	partFilled []*clue // oldest first
	usedBits   state
}

// findGroups reads a board on which deduce has finished. It reports false when
// more numbers would be part filled at once than a state can hold.
func (f *frontier) findGroups(b *board) bool {
	f.groups, f.clues, f.stages = f.groups[:0], f.clues[:0], f.stages[:0]
	f.interior, f.partFilled, f.usedBits = b.undecided, f.partFilled[:0], 0
	for s := range b.numbers.all() {
		f.clueAt[s] = int16(len(f.clues))
		f.clues = append(f.clues, clue{need: uint8(b.need[s]), room: uint8(b.around[s].size())})
	}
	for number := range b.numbers.all() {
		firstNew := len(f.groups)
		for s := range b.around[number].spots(number) {
			if f.interior.has(s) {
				f.interior.remove(s)
				f.addToGroup(b, s, firstNew)
			}
		}
	}
	for start := range f.clues {
		for next := &f.clues[start]; next != nil; next = f.nearestToFull() {
			for _, g := range next.groups[:next.groupCount] {
				if !f.groups[g].ordered && !f.addStage(g) {
					return false
				}
			}
		}
	}
	return true
}

// addToGroup puts a cell in its group, which if it exists is at firstNew or later.
func (f *frontier) addToGroup(b *board, s spot, firstNew int) {
	g := group{cells: [8]spot{s}, size: 1}
	for _, step := range &steps {
		if b.around[s+step] != 0 {
			g.clues[g.clueCount] = f.clueAt[s+step]
			g.clueCount++
		}
	}
	for i := firstNew; i < len(f.groups); i++ {
		if other := &f.groups[i]; other.clueCount == g.clueCount && other.clues == g.clues {
			other.cells[other.size] = s
			other.size++
			return
		}
	}
	for _, i := range g.clues[:g.clueCount] {
		c := &f.clues[i]
		c.groups[c.groupCount] = int16(len(f.groups))
		c.groupCount++
		c.waiting++
	}
	f.groups = append(f.groups, g)
}

// nearestToFull picks the part-filled number with the fewest groups to go.
func (f *frontier) nearestToFull() *clue {
	var best *clue
	f.partFilled = slices.DeleteFunc(f.partFilled, func(c *clue) bool { return c.waiting == 0 })
	for _, c := range f.partFilled {
		if best == nil || c.waiting < best.waiting {
			best = c
		}
	}
	return best
}

func (f *frontier) addStage(index int16) bool {
	g := &f.groups[index]
	g.ordered = true
	next := stage{group: index}
	var freed state
	for i, clueIndex := range g.clues[:g.clueCount] {
		c := &f.clues[clueIndex]
		if c.slot == 0 {
			if c.slot = f.freeSlot(bits.Len8(c.need)); c.slot == 0 {
				return false
			}
			f.usedBits |= c.slot
			f.partFilled = append(f.partFilled, c)
			next.entering |= state(c.need) << c.slot.lowest()
		}
		c.room -= g.size
		next.unit |= 1 << c.slot.lowest()
		next.slots[i], next.rooms[i] = c.slot, c.room
		if c.waiting--; c.waiting == 0 {
			freed |= c.slot
		}
	}
	f.usedBits &^= freed
	f.stages = append(f.stages, next)
	return true
}

// freeSlot finds a run of unused bits, or gives 0.
func (f *frontier) freeSlot(width int) state {
	starts := ^f.usedBits
	for range width - 1 {
		starts &= starts >> 1
	}
	return (1<<width - 1) << starts.lowest()
}

// zeroed gives n zeros, in buffer if it is large enough.
func zeroed[T any](buffer []T, n int) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}
