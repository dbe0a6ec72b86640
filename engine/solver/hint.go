package solver

import (
	"cmp"
	"errors"
	"reflect"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
)

// Hint gives the easiest step that leaves the player something new to do. A
// flag that can be proved wrong comes before all else, and between equally
// easy steps one that opens a cell comes first. Where no cell is provably safe
// it gives the best guess at once, since flagging would lead nowhere.
//
// It returns the errors of Analyze, though a position that is too hard still
// gets a hint where one or two numbers give one. For a board that is cleared
// or shows a loss it returns engine.ErrGameOver.
func Hint(v engine.View) (Step, error) {
	c := newCounter(fullBudget)
	defer c.release()
	h := hinter{counter: c, view: v}
	unsolved := c.solve(&h.solved, v)
	switch {
	case unsolved != nil && !errors.Is(unsolved, ErrTooHard):
		return Step{}, unsolved
	case isCleared(v) || showsLoss(v):
		return Step{}, engine.ErrGameOver
	case isUntouched(v):
		first := firstCell(v)
		return Step{Reason: FirstMove, Safe: []engine.Cell{first}, Guess: Guess{Cell: first}}, nil
	}
	if err := h.readFlags(); err != nil {
		return Step{}, err
	}
	if unsolved == nil && !h.anySafe() {
		return guessStep(v)
	}
	if step, found := h.easiestStep(); found {
		return h.complete(step), nil
	}
	if unsolved != nil {
		return Step{}, unsolved
	}
	return guessStep(v)
}

func guessStep(v engine.View) (Step, error) {
	best, err := chooseMove(v)
	if err != nil {
		return Step{}, err
	}
	return Step{Reason: NoSafeMove, Guess: best.Guess, Safest: best.safest, Merit: best.merit}, nil
}

func showsLoss(v engine.View) bool { return v.Count(engine.Exploded)+v.Count(engine.WrongFlag) > 0 }

type hinter struct {
	*counter
	view   engine.View
	solved board // all that can be proved
	seen   board // what the player has: the numbers and the proved flags
	// A step must settle one of targets, if there are any: the cell that was
	// asked about, or else the flags that are provably wrong.
	targets spotSet
}

// readFlags sets seen, and makes targets of the wrong flags if there is none yet.
func (h *hinter) readFlags() error {
	if err := h.seen.load(h.view); err != nil {
		return err
	}
	var wrongFlags spotSet
	for s := range h.seen.undecided.all() {
		if h.view.At(s.cell()) != engine.Flagged || h.targets.has(s) {
			continue
		}
		switch h.solved.facts[s] {
		case mined:
			h.seen.decide(s, mined)
		case safe:
			wrongFlags.add(s)
		}
	}
	if h.targets.empty() {
		h.targets = wrongFlags
	}
	return nil
}

// easiestStep uses the total of mines only where the numbers alone prove nothing.
func (h *hinter) easiestStep() (Step, bool) {
	h.budget = fullBudget
	if step, found := h.fromOneNumber(); found {
		return step, true
	}
	for _, reason := range h.reasonsBeyondTwo() {
		h.seen.ignoreTotal = reason == SeveralNumbers
		wanted := h.wanted()
		if forwards, found := argue(&h.seen, &wanted); found {
			return h.withoutFlags(forwards.step()), true
		}
		for _, find := range []func(Reason) (Step, bool){h.fromAWalk, h.fromManyNumbers} {
			if step, found := find(reason); found {
				return h.simplify(step), true
			}
		}
	}
	return Step{}, false
}

// withoutFlags drops the mines that are flagged already. Beyond the budget, a proof can reach a flag that solve did not.
func (h *hinter) withoutFlags(step Step) Step {
	step.Mines = slices.DeleteFunc(step.Mines, func(c engine.Cell) bool {
		return h.view.At(c) == engine.Flagged && !h.targets.has(spotOf(c))
	})
	return step
}

// simplify tells a step forwards if its own numbers allow that, and otherwise names it for what it rests on.
func (h *hinter) simplify(step Step) Step {
	var numbers []spot
	for _, c := range step.Numbers {
		numbers = append(numbers, spotOf(c))
	}
	cited, wanted := h.seen, h.wanted()
	cited.keepOnly(numbers)
	if forwards, found := argue(&cited, &wanted); found {
		return h.withoutFlags(forwards.step())
	}
	step.Pattern = Chain
	if step.Reason == MineCount {
		step.Pattern = Count
	}
	if len(step.Numbers) <= mostWithoutSupposing {
		step.Walk = nil
	}
	return step
}

func (h *hinter) anySafe() bool {
	for s := range h.seen.undecided.all() {
		if h.solved.facts[s] == safe {
			return true
		}
	}
	return false
}

func (h *hinter) settlesTarget(step Step) bool {
	return slices.ContainsFunc(slices.Concat(step.Safe, step.Mines), func(c engine.Cell) bool { return h.targets.has(spotOf(c)) })
}

// easiest picks among steps of one kind, and reports whether any will do.
func (h *hinter) easiest(steps []Step) (Step, bool) {
	if !h.targets.empty() {
		steps = slices.DeleteFunc(steps, func(step Step) bool { return !h.settlesTarget(step) })
	}
	if len(steps) == 0 {
		return Step{}, false
	}
	return slices.MinFunc(steps, func(a, b Step) int {
		return cmp.Or(
			cmp.Compare(a.effort(), b.effort()),
			cmp.Compare(min(len(b.Safe), 1), min(len(a.Safe), 1)),
			cmp.Compare(len(a.Mines)*len(a.Safe), len(b.Mines)*len(b.Safe)),
			cmp.Compare(len(b.Safe)+len(b.Mines), len(a.Safe)+len(a.Mines)),
		)
	}), true
}

func (h *hinter) fromOneNumber() (Step, bool) {
	var steps []Step
	for s := range h.seen.numbers.all() {
		step := Step{Reason: OneNumber, Numbers: []engine.Cell{s.cell()}}
		switch around, need := h.seen.around[s], int(h.seen.need[s]); {
		case around != 0 && need == 0:
			step.Safe = cellsOf(around.spots(s))
		case around != 0 && need == around.size():
			step.Mines = cellsOf(around.spots(s))
		default:
			continue
		}
		steps = append(steps, step)
	}
	return h.easiest(steps)
}

// effort is how much there is to follow in a step.
func (step Step) effort() int {
	if step.Walk == nil {
		return len(step.Numbers)
	}
	return len(step.Numbers) + len(step.Walk.Links)
}

// wanted gives the targets, or if there are none every cell that can be proved.
func (h *hinter) wanted() spotSet {
	targets := h.targets
	if targets.empty() {
		for s := range h.seen.undecided.all() {
			if h.solved.facts[s] != undecided {
				targets.add(s)
			}
		}
	}
	return targets
}

// fromAWalk looks for the shortest proof that a person can follow a step at a time.
func (h *hinter) fromAWalk(reason Reason) (Step, bool) {
	const mostTried = 24
	wanted := h.wanted()
	targets := slices.SortedStableFunc(wanted.all(), func(a, b spot) int { return h.seen.touching(b, opened) - h.seen.touching(a, opened) })
	var steps []Step
	for _, target := range targets[:min(mostTried, len(targets))] {
		walk, found := walkTo(&h.seen, target, h.solved.facts[target])
		if !found || reason == MineCount && walk.Clash.Kind < NeedsMore {
			continue
		}
		step := Step{Reason: reason, Numbers: walk.numbers(), Walk: walk, Safe: []engine.Cell{walk.Cell}}
		if h.solved.facts[target] == mined {
			step.Safe, step.Mines = nil, step.Safe
		}
		steps = append(steps, step)
	}
	step, found := h.easiest(steps)
	if !found {
		return Step{}, false
	}
	return withTwins(step, steps), true
}

// withTwins adds the cells that the very same count settles.
func withTwins(step Step, others []Step) Step {
	var safeCells, mines spotSet
	for _, other := range others {
		isTwin := len(step.Walk.Links)+len(other.Walk.Links) == 0 && reflect.DeepEqual(other.Walk.Clash, step.Walk.Clash)
		if !isTwin && other.Walk != step.Walk || len(other.Safe) != len(step.Safe) {
			continue
		}
		if len(other.Safe) > 0 {
			safeCells.add(spotOf(other.Walk.Cell))
		} else {
			mines.add(spotOf(other.Walk.Cell))
		}
	}
	step.Safe, step.Mines = cellsOf(safeCells.all()), cellsOf(mines.all())
	return step
}

// fromManyNumbers looks for the proved cell with the shortest proof.
func (h *hinter) fromManyNumbers(reason Reason) (Step, bool) {
	targets := h.wanted()
	var steps []Step
	for _, target := range h.provable(&targets) {
		if h.budget > 0 || len(steps) == 0 {
			steps = append(steps, h.prove(target, reason))
		}
	}
	return h.easiest(steps)
}

// provable gives the targets that all the numbers together decide, but only
// one of those in the interior, since they share a proof.
func (h *hinter) provable(targets *spotSet) []spot {
	proved := h.consequences(slices.Collect(h.seen.numbers.all()))
	var spots []spot
	haveInterior := false
	for s := range targets.all() {
		interior := h.seen.touching(s, opened) == 0
		if proved.facts[s] != undecided && (!interior || !haveInterior) {
			spots, haveInterior = append(spots, s), haveInterior || interior
		}
	}
	return spots
}

// consequences gives the player's board with what the given numbers prove.
func (h *hinter) consequences(numbers []spot) *board {
	c := newCounter(fullBudget)
	defer c.release()
	b := h.seen
	b.keepOnly(numbers)
	if c.count(&b) == nil { // if it is too hard, the simple deductions still hold
		c.settle(&b)
	}
	return &b
}

// prove finds the few numbers that rule out the opposite of what target is.
func (h *hinter) prove(target spot, reason Reason) Step {
	opposite := h.seen
	if h.solved.facts[target] == safe {
		opposite.decide(target, mined)
	} else {
		opposite.decide(target, safe)
	}
	numbers := h.narrowConflict(&opposite, h.seen.numbersByDistance(target))

	step := Step{Reason: reason, Numbers: cellsOf(slices.Values(numbers))}
	proved := h.consequences(numbers)
	proved.facts[target] = h.solved.facts[target]
	for s := range h.seen.undecided.all() {
		switch proved.facts[s] {
		case safe:
			step.Safe = append(step.Safe, s.cell())
		case mined:
			step.Mines = append(step.Mines, s.cell())
		}
	}
	return h.withoutFlags(step)
}

// complete fills in what follows from a step's numbers and conclusions.
func (h *hinter) complete(step Step) Step {
	var known spotSet
	for _, number := range step.Numbers {
		s := spotOf(number)
		step.Needs = append(step.Needs, int(h.seen.need[s]))
		for _, offset := range steps {
			if h.seen.facts[s+offset] == mined {
				known.add(s + offset)
			}
		}
	}
	if step.Reason == MineCount {
		step.MinesLeft = h.seen.minesLeft
		for s, f := range &h.seen.facts {
			if f == mined {
				known.add(spot(s))
			}
		}
		for s := range h.seen.undecided.all() {
			if h.view.At(s.cell()) == engine.Flagged {
				step.UncountedFlags = append(step.UncountedFlags, s.cell())
			}
		}
	}
	step.Known = cellsOf(known.all())
	step.WrongFlag = slices.ContainsFunc(step.Safe, func(c engine.Cell) bool { return h.view.At(c) == engine.Flagged })
	return step
}
