package solver

import (
	"math/bits"
	"sync"
)

// A counter counts the layouts that fit a board. It fills the groups in order
// and merges the ways that leave the numbers needing the same, so its cost
// follows the width of the frontier and not the number of layouts.
//
// Every count is a whole number below 2^720, so a float64 cannot overflow. No
// count is ever subtracted, so one that should be zero is exactly zero.
type counter struct {
	frontier
	budget int // work left; see spend

	nodes     []node
	edges     []edge
	stageEnds []int // where each stage's edges end
	table     []int32
	before    []float64 // ways to reach a node, by mines used
	after     []float64 // ways to finish from a node, by mines used

	// barelyDeep marks a deep crux at which two numbers at a time find every mine that is left.
	// Counting to zero is no deep thought, so no board that is dealt for its depth has one.
	barelyDeep bool

	layouts float64
	// risk is each undecided cell's chance of a mine. It is 0 or 1 only when that is certain.
	risk [gridSpots]float64
}

// A node is one state between two stages.
type node struct {
	state       state
	least, most int16 // the mines used to get here
	counts      int32 // where its run starts in before and after
	firstEdge   int32
}

func (n *node) width() int { return int(n.most-n.least) + 1 }

// An edge puts some mines in a stage's group.
type edge struct {
	from, to int32
	mines    int16
}

// fullBudget bounds one question to some tens of milliseconds and megabytes.
const fullBudget = 3 << 20

var counters = sync.Pool{New: func() any { return new(counter) }}

func newCounter(budget int) *counter {
	c := counters.Get().(*counter)
	c.budget = budget
	return c
}

func (c *counter) release() {
	// Keeping the buffers of a rare hard position would pin megabytes.
	if cap(c.before) < 1<<16 {
		counters.Put(c)
	}
}

// spend charges for work in units of about eight bytes or ten nanoseconds.
func (c *counter) spend(work int) bool {
	c.budget -= work
	return c.budget >= 0
}

// count deduces what it can on b, then sets layouts and risk. It returns
// errNoLayout or ErrTooHard when it cannot.
func (c *counter) count(b *board) error {
	if err := c.countLayouts(b); err != nil {
		return err
	}
	c.weighGroups()
	return nil
}

// countLayouts is count without the risks of the frontier.
func (c *counter) countLayouts(b *board) error {
	const overhead = 200
	c.layouts = 0
	if !b.deduce() || !b.ignoreTotal && b.minesLeft < 0 {
		return errNoLayout
	}
	if !c.spend(overhead) || !c.findGroups(b) {
		return ErrTooHard
	}
	if err := c.connect(); err != nil {
		return err
	}
	c.countForward()
	if c.finish(b); c.layouts == 0 {
		return errNoLayout
	}
	return nil
}

// connect builds the graph of states. It ends in one node, with nothing needed.
func (c *counter) connect() error {
	c.nodes, c.edges, c.stageEnds = append(c.nodes[:0], node{}), c.edges[:0], c.stageEnds[:0]
	layer, counts := 0, 1
	for i := range c.stages {
		next, firstEdge := len(c.nodes), len(c.edges)
		if !c.expand(&c.stages[i], layer) {
			return ErrTooHard
		}
		if len(c.nodes) == next {
			return errNoLayout
		}
		firstCount := counts
		for n := next; n < len(c.nodes); n++ {
			c.nodes[n].counts = int32(counts)
			counts += c.nodes[n].width()
		}
		if !c.spend(2*(counts-firstCount) + 3*(len(c.nodes)-next) + 2*(len(c.edges)-firstEdge)) {
			return ErrTooHard
		}
		layer, c.stageEnds = next, append(c.stageEnds, len(c.edges))
	}
	c.before, c.after = zeroed(c.before, counts), zeroed(c.after, counts)
	return nil
}

// expand adds the nodes that a stage leads to from those at layer and beyond.
func (c *counter) expand(st *stage, layer int) bool {
	g, next := &c.groups[st.group], len(c.nodes)
	mostEdges := (next - layer) * (int(g.size) + 1)
	if mostEdges > c.budget {
		return false
	}
	tableBits := bits.Len(uint(mostEdges)) + 1
	c.table = zeroed(c.table, 1<<tableBits)
	for from := layer; from < next; from++ {
		c.nodes[from].firstEdge = int32(len(c.edges))
		source := c.nodes[from]
		needs := source.state | st.entering
		least, most := int16(0), int16(g.size)
		for i := range g.clueCount {
			need := int16(needs & st.slots[i&7] >> (st.slots[i&7].lowest() & 63))
			least, most = max(least, need-int16(st.rooms[i&7])), min(most, need)
		}
		for mines := least; mines <= most; mines++ {
			to := c.mergeNode(node{state: needs - state(mines)*st.unit, least: source.least + mines, most: source.most + mines}, tableBits)
			c.edges = append(c.edges, edge{int32(from), to, mines})
		}
	}
	return true
}

// mergeNode merges n into the newest layer and gives its index.
func (c *counter) mergeNode(n node, tableBits int) int32 {
	for i := int(scramble(uint64(n.state)) >> (64 - tableBits)); ; i = (i + 1) & (len(c.table) - 1) {
		index := c.table[i]
		if index == 0 {
			c.table[i], c.nodes = int32(len(c.nodes)), append(c.nodes, n)
			return c.table[i]
		}
		if met := &c.nodes[index]; met.state == n.state {
			met.least, met.most = min(met.least, n.least), max(met.most, n.most)
			return index
		}
	}
}

func scramble(x uint64) uint64 { return x * 0x9e3779b97f4a7c15 }

// countRanges gives where an edge's counts start at each end, and how many there are.
func (c *counter) countRanges(e edge) (from, to, width int) {
	source, target := &c.nodes[e.from], &c.nodes[e.to]
	return int(source.counts), int(target.counts) + int(source.least+e.mines-target.least), source.width()
}

func (c *counter) countForward() {
	c.before[0] = 1
	start := 0
	for i, end := range c.stageEnds {
		choices := &smallBinomials[c.groups[c.stages[i].group].size]
		for _, e := range c.edges[start:end] {
			from, to, width := c.countRanges(e)
			ways, target := choices[e.mines], c.before[to:][:width]
			for k, count := range c.before[from:][:width] {
				target[k] += count * ways
			}
		}
		start = end
	}
}

// finish puts the mines that the frontier leaves over into the interior.
func (c *counter) finish(b *board) {
	last, size := &c.nodes[len(c.nodes)-1], c.interior.size()
	var withMine, without float64
	for k := range last.width() {
		i, rest := int(last.counts)+k, b.minesLeft-int(last.least)-k
		if c.after[i] = 1; !b.ignoreTotal {
			c.after[i] = binomial(size, rest)
		}
		layouts := c.before[i] * c.after[i]
		c.layouts += layouts
		withMine += layouts * float64(rest)
		without += layouts * float64(size-rest)
	}
	risk := 0.5
	if !b.ignoreTotal {
		risk = share(withMine, without)
	}
	for s := range c.interior.all() {
		c.risk[s] = risk
	}
}

// weighGroups walks the graph backward, which gives each group's risk.
func (c *counter) weighGroups() {
	for i := len(c.stages) - 1; i >= 0; i-- {
		g, start := &c.groups[c.stages[i].group], 0
		if i > 0 {
			start = c.stageEnds[i-1]
		}
		var withMine, without float64
		for _, e := range c.edges[start:c.stageEnds[i]] {
			from, to, width := c.countRanges(e)
			ways, layouts := smallBinomials[g.size][e.mines], 0.0
			before, after := c.before[from:][:width], c.after[from:][:width]
			for k, count := range c.after[to:][:width] {
				after[k] += count * ways
				layouts += before[k] * count * ways
			}
			withMine += layouts * float64(e.mines)
			without += layouts * float64(int16(g.size)-e.mines)
		}
		risk := share(withMine, without)
		for _, s := range g.cells[:g.size] {
			c.risk[s] = risk
		}
	}
}

// share is a's part of a+b. It never rounds up to a false certainty.
func share(a, b float64) float64 {
	const almostOne = 1 - 0x1p-53
	if b == 0 {
		return 1
	}
	return min(a/(a+b), almostOne)
}

// settle decides the cells that count found certain, and reports whether there were any.
func (c *counter) settle(b *board) bool {
	found := false
	for s := range b.undecided.all() {
		switch c.risk[s] {
		case 0:
			b.decide(s, safe)
			found = true
		case 1:
			b.decide(s, mined)
			found = true
		}
	}
	return found
}
