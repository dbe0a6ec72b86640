package lesson_test

import (
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/lesson"
)

func start(t testing.TB, p lesson.Progress, topic lesson.Topic, seed uint64) lesson.Progress {
	t.Helper()
	p, err := p.Start(topic, rand.New(rand.NewPCG(seed, 0)))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func tap(t *testing.T, p lesson.Progress, c engine.Cell) (lesson.Progress, lesson.Verdict) {
	t.Helper()
	next, verdict, err := p.Tap(c)
	if err != nil {
		t.Fatal(err)
	}
	return next, verdict
}

func rightTaps(t *testing.T, p lesson.Progress) (cells []engine.Cell) {
	for c := range (engine.Area{Columns: 5, Rows: 5}).All() {
		if _, verdict := tap(t, p, c); verdict.Outcome == lesson.Right {
			cells = append(cells, c)
		}
	}
	return cells
}

// follows reports whether the given numbers alone settle all of cells. It tries
// every way to lay mines around them, and shares nothing with the solver.
func follows(v engine.View, numbers, cells []engine.Cell) bool {
	var unknown []engine.Cell
	masks, needs := make([]uint, len(numbers)), make([]int, len(numbers))
	for i, number := range numbers {
		needs[i] = int(v.At(number))
		for n := range v.Neighbours(number) {
			if v.At(n) == engine.Covered {
				if !slices.Contains(unknown, n) {
					unknown = append(unknown, n)
				}
				masks[i] |= 1 << slices.Index(unknown, n)
			} else if !v.At(n).IsOpen() {
				needs[i]--
			}
		}
	}
	var everMined, everSafe uint
	for mines := range uint(1) << len(unknown) {
		fits := true
		for i, mask := range masks {
			fits = fits && bits.OnesCount(mines&mask) == needs[i]
		}
		if fits {
			everMined, everSafe = everMined|mines, everSafe|^mines
		}
	}
	return !slices.ContainsFunc(cells, func(c engine.Cell) bool {
		i := slices.Index(unknown, c)
		return i < 0 || (everMined&everSafe)>>i&1 != 0
	})
}

// faultIn checks that a fresh puzzle teaches its topic and no other.
func faultIn(z lesson.Puzzle, answers []engine.Cell) string {
	v, clues := z.View(), z.Clues()
	var numbers, covered []engine.Cell
	for i, tile := range v.Tiles {
		if c := v.CellAt(i); tile == engine.Covered {
			covered = append(covered, c)
		} else if tile.IsOpen() && tile > 0 {
			numbers = append(numbers, c)
		} else if tile == 0 && slices.ContainsFunc(slices.Collect(v.Neighbours(c)), func(n engine.Cell) bool { return !v.At(n).IsOpen() }) {
			return "a zero has not spread"
		}
	}
	if len(answers) != z.TapsLeft() || len(answers) == 0 {
		return "it miscounts the taps"
	}
	switch z.Topic() {
	case lesson.Numbers, lesson.Flags:
		if len(clues) != 1 || !follows(v, clues, answers) || v.Flags() > 0 {
			return "its one number does not give the answers, with no flag on the board"
		}
		return ""
	case lesson.Chords:
		if chords := slices.DeleteFunc(numbers, func(c engine.Cell) bool { return !v.CanChord(c) }); !slices.Equal(chords, answers) {
			return "the answer is not the only chord"
		}
		return ""
	case lesson.Counting:
		for _, c := range covered {
			if follows(v, numbers, []engine.Cell{c}) {
				return "the numbers settle a cell with no counting"
			}
		}
		return ""
	}
	var shown []string
	for i, c := range clues {
		shown = append(shown, fmt.Sprint(v.At(c)))
		across, down := clues[1].Column-clues[0].Column, clues[1].Row-clues[0].Row
		if across*across+down*down != 1 || c != (engine.Cell{Column: clues[0].Column + i*across, Row: clues[0].Row + i*down}) {
			return "the pattern is not in a line"
		}
	}
	if strings.Join(shown, "-") != string(z.Topic()) || !follows(v, clues, answers) {
		return "the pattern is not there, or does not give the answers"
	}
	for _, a := range numbers {
		if slices.ContainsFunc(covered, func(c engine.Cell) bool { return follows(v, []engine.Cell{a}, []engine.Cell{c}) }) {
			return "one number settles a cell"
		}
		if len(clues) > 2 && slices.ContainsFunc(numbers, func(b engine.Cell) bool { return follows(v, []engine.Cell{a, b}, answers) }) {
			return "two numbers give the answers"
		}
	}
	return ""
}

// faultInVerdict checks a tap's verdict against the exact odds.
func faultInVerdict(z lesson.Puzzle, c engine.Cell, got lesson.Verdict, risk float64) bool {
	v, flagging := z.View(), z.Topic().Action() == engine.Flag
	provedSafe, provedMine := slices.Contains(got.Proof.Safe, c), slices.Contains(got.Proof.Mines, c)
	switch got.Outcome {
	case lesson.IsMine:
		return risk != 1 || !provedMine || flagging
	case lesson.IsSafe:
		return risk != 0 || !provedSafe || !flagging
	case lesson.Unproved:
		return risk == 0 || risk == 1 || got.Risk != risk
	case lesson.FlagsMissing:
		return !v.At(c).IsOpen() || v.CanChord(c) || got.Missing < 1
	case lesson.NothingToDo:
		return v.At(c) == engine.Covered || z.Topic() == lesson.Chords && v.CanChord(c)
	}
	return !v.CanChord(c) && (flagging != (risk == 1) || !provedSafe && !provedMine)
}

func TestEveryLessonTeachesItsIdeaAndJudgesEveryTap(t *testing.T) {
	const seeds = 40
	outcomes := map[lesson.Outcome]int{}
	for _, topic := range lesson.Topics() {
		positions := map[string]bool{}
		for seed := range uint64(seeds) {
			p := start(t, lesson.Progress{}, topic, seed)
			positions[p.Puzzle.View().Text("")] = true
			if fault := faultIn(p.Puzzle, rightTaps(t, p)); fault != "" {
				t.Fatalf("%s, seed %d: %s in\n%s", topic, seed, fault, p.Puzzle.View().Text(""))
			}
			for !p.Puzzle.IsDone() {
				v, before := p.Puzzle.View(), p.Encode()
				odds, err := solver.Analyze(v)
				if err != nil {
					t.Fatal(err)
				}
				var right []lesson.Progress
				for i, risk := range odds.Probability {
					next, verdict := tap(t, p, v.CellAt(i))
					outcomes[verdict.Outcome]++
					if faultInVerdict(p.Puzzle, v.CellAt(i), verdict, risk) || p.Encode() != before || (next.Encode() != before) != (verdict.Outcome == lesson.Right) {
						t.Fatalf("%s, seed %d: %v gave %+v in\n%s", topic, seed, v.CellAt(i), verdict, v.Text(""))
					}
					if verdict.Outcome == lesson.Right {
						right = append(right, next)
					}
				}
				if len(right) != p.Puzzle.TapsLeft() {
					t.Fatalf("%s, seed %d: %d right taps in\n%s", topic, seed, len(right), v.Text(""))
				}
				if p, err = lesson.Decode(right[int(seed)%len(right)].Encode()); err != nil {
					t.Fatal(err)
				}
			}
			if !slices.Equal(p.Finished, []lesson.Topic{topic}) {
				t.Fatalf("%s, seed %d: finished %v", topic, seed, p.Finished)
			}
		}
		if len(positions) < seeds/2 {
			t.Errorf("%s dealt only %d positions", topic, len(positions))
		}
	}
	for outcome := lesson.Right; outcome <= lesson.NothingToDo; outcome++ {
		if outcomes[outcome] == 0 {
			t.Errorf("outcome %d never came up", outcome)
		}
	}
}

func TestProgressRunsThroughTheTopicsAndAllowsRepeats(t *testing.T) {
	var p lesson.Progress
	if _, _, err := p.Tap(engine.Cell{}); !errors.Is(err, lesson.ErrNoPuzzle) {
		t.Errorf("a tap before any lesson gave %v", err)
	}
	for i, topic := range append(lesson.Topics(), lesson.Flags) {
		if next, more := p.Next(); more != (i < len(lesson.Topics())) || more && next != topic {
			t.Fatalf("after %v comes %q", p.Finished, next)
		}
		p = start(t, p, topic, 1)
		if _, _, err := p.Tap(engine.Cell{Column: 5}); !errors.Is(err, engine.ErrOffBoard) {
			t.Errorf("a tap off the board gave %v", err)
		}
		for _, c := range rightTaps(t, p) {
			p, _ = tap(t, p, c)
		}
	}
	if _, _, err := p.Tap(engine.Cell{}); !errors.Is(err, lesson.ErrNoPuzzle) || !slices.Equal(p.Finished, lesson.Topics()) || p.Round != 9 {
		t.Errorf("ended with %s, %v", p.Encode(), err)
	}
	if next, err := p.Start("2-2", nil); err == nil || !reflect.DeepEqual(next, p) {
		t.Errorf("an unknown topic gave %v", err)
	}
}

// kept is stored text that must always read, whatever the dealer comes to deal.
const kept = `{"finished":["numbers","flags"],"round":4,"topic":"1-1",` +
	`"position":"5x5/3\n00000\n11111\n.....\n.....\n.....","mines":[10,13,24],"clues":[5,6],"answers":[12]}`

func TestStoredProgressPlaysOn(t *testing.T) {
	p, err := lesson.Decode(kept)
	if err != nil || p.Encode() != kept {
		t.Fatalf("got %s, %v", p.Encode(), err)
	}
	p, verdict := tap(t, p, engine.Cell{Column: 2, Row: 2})
	if next, _ := p.Next(); verdict.Outcome != lesson.Right || !p.Puzzle.IsDone() || p.Puzzle.View().Tiles[12] != 1 || next != lesson.OneTwo {
		t.Errorf("got %+v and %s", verdict, p.Encode())
	}
}

func TestDamagedPuzzleKeepsTheFinishedLessons(t *testing.T) {
	for _, change := range [][2]string{{`"1-1"`, `"2-2"`}, {"[12]", "[13]"}, {"[12]", "[25]"}, {"10,13", "10,10"}, {"10,13", "11,13"}, {"5x5/3", "5x4/3"}, {"[5,6]", `"B2"`}, {"[5,6]", "[]"}, {"[5,6]", "[5,20]"}} {
		if p, err := lesson.Decode(strings.Replace(kept, change[0], change[1], 1)); err == nil || !p.Puzzle.IsZero() || len(p.Finished) != 2 {
			t.Errorf("%v gave %s, %v", change, p.Encode(), err)
		}
	}
}

func BenchmarkDeal(b *testing.B) {
	for _, topic := range lesson.Topics() {
		b.Run(string(topic), func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				start(b, lesson.Progress{}, topic, seed)
			}
		})
	}
}
