package lesson

import (
	"errors"
	"fmt"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// ErrNoPuzzle is a tap with no puzzle dealt, or on one that is solved.
var ErrNoPuzzle = errors.New("no lesson is under way")

// Outcome is how a tap was judged.
type Outcome uint8

// The outcomes. Only Right changes the position.
const (
	Right        Outcome = iota + 1
	IsMine               // the learner tried to open a cell that is provably a mine
	IsSafe               // the learner tried to flag a cell that is provably safe
	Unproved             // the cell could be either, so the tap was a guess
	OffTopic             // a sound move, but not the one that this lesson is about
	FlagsMissing         // a chord on a number that lacks some of its flags
	NothingToDo          // an open, flagged or shown cell, where the tap would change nothing
)

// Verdict is a tap's outcome, and the grounds for it.
type Verdict struct {
	Outcome Outcome
	// Proof settles the tapped cell, for IsMine and IsSafe, and for Right and
	// OffTopic. Where they are chords, it proves the cells around the number.
	Proof solver.Step
	// Risk is the cell's chance of a mine, for Unproved.
	Risk float64
	// Missing counts the flags that the number lacks, for FlagsMissing.
	Missing int
}

// tap judges the lesson's action on a cell, by what the view proves and never
// by where the mines happen to be.
func (p Puzzle) tap(cell engine.Cell) (Puzzle, Verdict, error) {
	switch {
	case p.IsZero() || p.IsDone():
		return p, Verdict{}, ErrNoPuzzle
	case !p.view.Contains(cell):
		return p, Verdict{}, fmt.Errorf("tap %v: %w", cell, engine.ErrOffBoard)
	}
	verdict, err := p.judge(cell)
	if err != nil {
		return p, Verdict{}, fmt.Errorf("judge %v in lesson %s: %w", cell, p.topic, err)
	}
	if verdict.Outcome != OffTopic || !slices.Contains(p.answers, cell) {
		return p, verdict, nil
	}
	verdict.Outcome = Right
	b := board{p.layout, p.View()}
	switch p.topic.Action() {
	case engine.Flag:
		b.set(cell, engine.Flagged)
	case engine.Chord:
		b.open(b.around(cell, engine.Covered)...)
	default:
		b.open(cell)
	}
	p.view = b.View
	p.answers = slices.DeleteFunc(slices.Clone(p.answers), func(c engine.Cell) bool { return c == cell })
	return p, verdict, nil
}

// judge gives OffTopic for every sound move, the asked-for ones among them.
func (p Puzzle) judge(cell engine.Cell) (Verdict, error) {
	switch tile := p.view.At(cell); {
	case tile.IsOpen() && p.topic.Action() == engine.Chord:
		return p.judgeChord(cell), nil
	case tile != engine.Covered:
		return Verdict{Outcome: NothingToDo}, nil
	}
	proof, err := solver.Prove(p.view, cell)
	if errors.Is(err, solver.ErrNoProof) {
		odds, err := solver.Analyze(p.view)
		if err != nil {
			return Verdict{}, err
		}
		return Verdict{Outcome: Unproved, Risk: odds.Probability[p.view.Index(cell)]}, nil
	}
	switch isMine, isFlagging := slices.Contains(proof.Mines, cell), p.topic.Action() == engine.Flag; {
	case err != nil:
		return Verdict{}, err
	case isMine == isFlagging:
		return Verdict{Outcome: OffTopic, Proof: proof}, nil
	case isMine:
		return Verdict{Outcome: IsMine, Proof: proof}, nil
	}
	return Verdict{Outcome: IsSafe, Proof: proof}, nil
}

func (p Puzzle) judgeChord(number engine.Cell) Verdict {
	b := board{p.layout, p.view}
	covered := b.around(number, engine.Covered)
	switch missing := b.need(number); {
	case len(covered) == 0:
		return Verdict{Outcome: NothingToDo}
	case missing > 0:
		return Verdict{Outcome: FlagsMissing, Missing: missing}
	}
	return Verdict{Outcome: OffTopic, Proof: solver.Step{
		Reason: solver.OneNumber, Numbers: []engine.Cell{number}, Needs: []int{0},
		Known: b.around(number, engine.Flagged), Safe: covered,
	}}
}
