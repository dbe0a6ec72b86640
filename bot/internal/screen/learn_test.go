package screen

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/lesson"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/internal/play"
)

// The words of a lesson make claims about its position, which the dealer must keep true.
func TestLessonsSayWhatIsTrueOfTheirPositions(t *testing.T) {
	for seed := range uint64(10) {
		for i, topic := range lesson.Topics() {
			p, err := lesson.Progress{}.Start(topic, rand.New(rand.NewPCG(seed, 0)))
			if err != nil {
				t.Fatal(err)
			}
			z := p.Puzzle
			l := Lesson{Words: locale.For("en-US"), Lesson: play.Lesson{Topic: topic, View: z.View(), Clues: z.Clues(), MinesLeft: z.MinesLeft(), TapsLeft: z.TapsLeft()}}
			fail := func(claim string) { t.Fatalf("seed %d: %s\n%s\n%s", seed, claim, l.text(), l.View.Text("")) }
			blue := func(clue int) int { return len(l.around(l.Clues[clue], engine.Covered)) }
			shows := int(l.View.At(l.Clues[0]))
			if topic == lesson.Flags && blue(0) != shows ||
				(topic == lesson.OneOne || topic == lesson.OneTwo) && (blue(1) != 3 || len(l.facts()["Shared"]) != len("A1 and A2")) ||
				topic == lesson.OneOne && blue(0) != 2 ||
				topic == lesson.Counting && shows-len(l.around(l.Clues[0], engine.Flagged)) != l.MinesLeft {
				fail("the idea does not fit")
			}
			for l.Tapped = range whole(l.View.Size).All() {
				_, l.Verdict, _ = p.Tap(l.Tapped)
				switch proof := l.Verdict.Proof; {
				case l.verdict() == "":
					fail("a tap is not explained")
				case l.Verdict.Outcome == lesson.OffTopic && !slices.Contains(proof.Safe, l.Tapped):
					fail("a cell is wrongly called safe")
				case i < slices.Index(lesson.Topics(), lesson.OneOne) && proof.Reason != solver.OneNumber && strings.Contains(l.verdict(), "-# "):
					fail("an early lesson reasons from several numbers")
				}
			}
		}
	}
}

func TestALessonsCellsHaveTheColourThatTheyWouldInAGame(t *testing.T) {
	for _, topic := range lesson.Topics() {
		p, err := lesson.Progress{}.Start(topic, rand.New(rand.NewPCG(1, 0)))
		if err != nil {
			t.Fatal(err)
		}
		l := Lesson{Words: locale.For(""), Lesson: play.Lesson{Topic: topic, View: p.Puzzle.View(), Clues: p.Puzzle.Clues(), TapsLeft: 1}}
		want, otherColour := discord.Blue, "red cell"
		if topic.Action() == engine.Flag {
			want, otherColour = discord.Red, "blue cell"
		}
		if got := l.cellButton(showing(l.View, whole(l.View.Size), engine.Covered)[0]).Style; got != want || strings.Contains(l.text(), otherColour) {
			t.Errorf("%s has cells of style %d, want %d, under\n%s", topic, got, want, l.text())
		}
	}
}
