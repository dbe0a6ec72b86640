package solver

import (
	"cmp"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
)

// A person can be asked to follow at most mostStages inferences, which read a number at most mostReadings times in all.
const mostStages, mostReadings = 5, 10

// An argument is a run of inferences, of which the last settles a target.
type argument struct {
	from   *excerpt
	stages []inference
}

// argue looks for the easiest proof of a target that can be told forwards. It uses
// the count of mines unless b ignores it, and three numbers at once only where two at a time do not help.
func argue(b *board, targets *spotSet) (argument, bool) {
	depths := [][]rule{shallowRules, deepRules}
	if !b.ignoreTotal {
		depths = [][]rule{countingRules}
	}
	f, excerpts := finder{work: inferBudget}, excerptsFor(b, targets)
	for _, rules := range depths {
		for _, search := range []func(*excerpt, []rule, mineSet) []inference{f.atOnce, f.inStages} {
			var found []argument
			for i := range excerpts {
				e := &excerpts[i]
				if stages := search(e, rules, e.bitsOf(targets)); canBeTold(stages) {
					found = append(found, argument{e, stages})
				}
			}
			if len(found) > 0 {
				return slices.MinFunc(found, argument.compare), true
			}
		}
	}
	return argument{}, false
}

func canBeTold(stages []inference) bool {
	readings := 0
	for _, stage := range stages {
		readings += len(stage.shares) + 1
	}
	return len(stages) > 0 && len(stages) <= mostStages && readings <= mostReadings
}

func (a argument) compare(b argument) int {
	return cmp.Or(len(a.stages)-len(b.stages), a.from.ease(a.last()).compare(b.from.ease(b.last())))
}

func (a argument) last() inference { return a.stages[len(a.stages)-1] }

// pattern is that of the hardest stage.
func (a argument) pattern() Pattern {
	return slices.MaxFunc(a.stages, func(x, y inference) int { return x.pattern.difficulty() - y.pattern.difficulty() }).pattern
}

func (f *finder) atOnce(e *excerpt, rules []rule, targets mineSet) []inference {
	if found, ok := f.find(e, rules, targets); ok {
		return []inference{found}
	}
	return nil
}

// inStages infers its way to a target, and then does without each number that it can.
func (f *finder) inStages(e *excerpt, rules []rule, targets mineSet) []inference {
	stages := f.inferUntil(e.keeping(everyClue), rules, targets)
	for i := len(e.clues) - 1; i >= 0; i-- {
		if used := cluesOf(stages); used>>i&1 != 0 {
			fewer := f.inferUntil(e.keeping(used&^(1<<i)), rules, targets)
			if len(fewer) > 0 {
				stages = fewer
			}
		}
	}
	return stages
}

// inferUntil applies the easiest inference again and again. It gives those that led to a target, or nil.
func (f *finder) inferUntil(e excerpt, rules []rule, targets mineSet) []inference {
	var stages []inference
	var reads []mineSet // the cells that each stage's numbers touched at the start
	start := e.keeping(everyClue)
	for settled := mineSet(0); settled&targets == 0; {
		found, ok := f.easiestTowards(&e, rules, targets)
		if !ok {
			return nil
		}
		read := start.subject(found.hub).cells
		for _, s := range found.shares {
			read |= start.clues[s.clue].cells
		}
		stages, reads, settled = append(stages, found), append(reads, read), found.safe|found.mines
		e.decide(found.safe, found.mines)
	}
	needed := reads[len(stages)-1]
	for i := len(stages) - 2; i >= 0; i-- {
		if (stages[i].safe|stages[i].mines)&needed == 0 {
			stages = slices.Delete(stages, i, i+1)
		} else {
			stages[i].safe &= needed // so that the proof of a mine gives away as little as it can
			needed |= reads[i]
		}
	}
	return stages
}

// easiestTowards prefers an inference that settles a target to any other by the same rule.
func (f *finder) easiestTowards(e *excerpt, rules []rule, targets mineSet) (inference, bool) {
	for i := range rules {
		for _, wanted := range [...]mineSet{targets, e.covered} {
			if found, ok := f.find(e, rules[i:i+1], wanted); ok {
				return found, true
			}
		}
	}
	return inference{}, false
}

func cluesOf(stages []inference) (clues clueSet) {
	for _, stage := range stages {
		clues |= stage.clues()
	}
	return clues
}

// step gives the argument with its reason, its numbers and its conclusions.
func (a argument) step() Step {
	e, last := a.from.keeping(everyClue), a.last()
	step := Step{Pattern: a.pattern(), Numbers: e.numbersOf(cluesOf(a.stages)), Safe: e.cellsOf(last.safe), Mines: e.cellsOf(last.mines)}
	for _, stage := range a.stages {
		step.Inferences = append(step.Inferences, e.spell(stage))
		e.decide(stage.safe, stage.mines)
	}
	switch first := step.Inferences[0]; {
	case step.Pattern == Count:
		step.Reason = MineCount
	case len(step.Numbers) == 1:
		step.Reason = OneNumber
	case len(a.stages) == 1 && len(first.Shares) == 1:
		step.Reason, step.Shared = TwoNumbers, first.Shares[0].Cells
		step.Numbers = []engine.Cell{first.Shares[0].Cell, first.Subject.Cell}
	default:
		step.Reason = SeveralNumbers
	}
	return step
}
