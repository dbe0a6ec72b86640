package bot

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// In oneOne, the 1s prove C2 safe. In coinFlip nothing is, unless there is just one mine.
const (
	oneOne   = "11./..."
	coinFlip = "1../.../..."
)

// offerSolveControls leaves nothing in the database.
func (w *world) offerSolveControls(note func(player, message) message) {
	alice := w.join("Alice")
	note(alice, alice.slash("/solve position:"+oneOne))
	note(alice, alice.slash("/solve position:"+manyCells))
	note(alice, alice.sendsPicture(cutPicture(w.t)))
}

// manyCells has too many cells beside its numbers for two menus.
var manyCells = strings.Repeat("1", 30) + "/" + strings.Repeat(".", 30) + "/" + strings.Repeat(".", 30) + "/" + strings.Repeat(".", 30) + "/" + strings.Repeat("1", 30)

// amend sends the form that a button opens.
func (p player) amend(answer message, button, text string) message {
	p.w.t.Helper()
	return p.do(discordsim.Submit(p.do(discordsim.Click(answer, button)).Form, text)).Last()
}

// posts sends a message and waits for no answer.
func (p player) posts(text string, files ...discordsim.File) message {
	said := p.Start(discordsim.Say(text).With(files...))
	messages := p.Messages()
	return messages[slices.IndexFunc(messages, func(m message) bool { return m.ID == said.ID })]
}

func (p player) findsSafeCell(m message) message {
	p.w.t.Helper()
	return p.do(discordsim.RunOn(m, findSafeCell)).Last()
}

func TestSolveSpoilsNothingUntilAsked(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world, alice player) {
		answer := alice.slash("/solve position:" + oneOne)
		w.shows(answer, "There is a safe cell", "Read as 3×2", "total of mines unknown", "3x2\n11.\n...")
		if w.lacks(answer, "C1", "C2"); answer.Private {
			t.Error("the answer is private")
		}
		if got := strings.Join(listed(answer.Menus()...), " "); got != "C1 A2 B2 C2" {
			t.Errorf("the menu lists %s", got)
		}
		w.restart()
		nudge := alice.click(answer, "Nudge")
		w.tells(nudge, "inside the frame", "**1-1**")
		w.lacks(nudge, "safe")
		w.tells(alice.click(nudge, "Show the proof"), "**C1 and C2** are safe")
		miss := alice.pick(answer, "Try a cell", "A2")
		w.tells(miss, "**A2**", "could be a mine")
		w.lacks(miss, "C1", "C2")
		w.tells(alice.pick(miss, "Try a cell", "C2"), "Right!", "C2")
		if got := w.now(answer).String(); got != answer.String() {
			t.Errorf("the answer became\n%s", got)
		}
	})
}

func TestEveryWayInReadsTheSamePosition(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	const words = "@everyone **help**, where next?\n```\n11.\n...\n```\nthanks"
	for way, answer := range map[string]message{
		"the form":            alice.do(discordsim.Submit(alice.do(discordsim.Slash("/solve")).Form, "11.\n...")).Last(),
		"the message command": alice.findsSafeCell(bob.posts(words)),
		"a user install":      alice.in(w.NewServerWithoutBot()).slash("/solve position:11?/???"),
		"the DM":              alice.inDM().say(words),
		"our own answer":      bob.findsSafeCell(alice.slash(`/solve position:[[1,1,"?"],["?","?","?"]]`)),
	} {
		if answer.AltText() != "3x2\n11.\n..." || answer.Private || strings.Contains(answer.Text(), "everyone") {
			t.Errorf("%s gave\n%s", way, answer)
		}
	}
}

func TestABoardInTheDMIsNoMove(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice").inDM()
	board := alice.opened("")
	w.shows(alice.say(oneOne), "There is a safe cell")
	w.shows(alice.say("where"), "I read moves")
	w.shows(alice.say("11./.."), "same number of cells")
	safe := w.safe(board)[0]
	if alice.say(safe); !w.tile(board, safe).IsOpen() {
		t.Errorf("%s was not played", safe)
	}
}

func TestASlipInTheDMIsNoBoard(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice").inDM()
	alice.opened("")
	// Columns F and H are also symbols, and must get the same answer as G.
	sameColumn := strings.NewReplacer("f", "g", "h", "g", "F", "G", "H", "G")
	for _, slip := range []string{"g1/g2", "g4\ng99", "f g4\nf g55", "g3-g5\ng3-g50"} {
		want := sameColumn.Replace(alice.say(slip).Text())
		for _, column := range []string{"f", "h"} {
			typed := strings.ReplaceAll(slip, "g", column)
			if got := alice.say(typed).Text(); sameColumn.Replace(got) != want {
				t.Errorf("%q gave %q, but %q gave %q", typed, got, slip, want)
			}
		}
	}
	w.shows(alice.say("is it a 50/50?"), "Moves look like")
	w.shows(alice.say("H11\nHHH"), "There is a safe cell")
	w.shows(alice.say("F1.\n11."), "There is a safe cell")
}

func TestOnlyTheAskerAmendsTheAnswer(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	answer := alice.slash("/solve position:" + coinFlip)
	w.shows(answer, "prove no cell safe", "total of mines might help")
	w.lacks(answer, "Nudge", "%")
	for _, button := range answer.Buttons() {
		w.tells(bob.click(answer, button.CustomID), "Only the person who asked")
	}

	alice.forget()
	w.shows(alice.amend(answer, "Add the total", "３"), "best guess", "33%", "3x3/3")
	w.shows(alice.amend(w.now(answer), "Change the total", "1"), "There is a safe cell", "1 mine")
	w.tells(bob.pick(w.now(answer), "Try a cell", "C1"), "Right!")
	w.shows(alice.amend(w.now(answer), "Change the total", ""), "total of mines unknown")
	w.tells(bob.raw(w.now(answer), controlID(screen.Nudge)), "prove no cell safe")
	w.shows(alice.amend(w.now(answer), "Correct a cell", "b1 = 1, ｃ３＝ｆ"), "There is a safe cell", "11.\n...\n..F")

	before := w.now(answer)
	for typed, want := range map[string]string{
		"": "could not read", "c4": "could not read", "a1=9": "could not read", "a1=22": "could not read",
		"a1=2 **@everyone**": `\*\*@`, "a1=2 d1=1": "D1 is off this board", "a1=8": "**A1**",
	} {
		w.tells(alice.amend(before, "Correct a cell", typed), want)
	}
	for typed, want := range map[string]string{"ten": "not a number", "0": "not a number", "8": "does not fit", "999": "does not fit"} {
		w.tells(alice.amend(before, "Add the total", typed), want)
	}
	if w.now(answer).Edits != before.Edits {
		t.Errorf("a refusal changed the answer to\n%s", w.now(answer))
	}
}

func TestAWrongFlagIsNamedOnlyInPrivate(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	answer := alice.slash("/solve position:11./..F")
	w.shows(answer, "under a wrong flag")
	w.lacks(answer, "C2")
	w.tells(alice.click(answer, "Show the proof"), "The flag on **C2** is wrong")
	w.tells(alice.pick(answer, "Try a cell", "C2"), "Right!")
}

func TestAProofStartsFromMinesThatHaveNoFlag(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	answer := alice.slash("/solve position:011./01../011.")
	w.tells(alice.click(answer, "Nudge"), "One number at a time")
	w.tells(alice.click(answer, "Show the proof"), "The mine at C2 has no flag")
	w.tells(alice.pick(answer, "Try a cell", "C2"), "**C2** must be a mine")
}

func TestTheLargestBoardTravelsInItsAltText(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	alice.Locale = "zh-CN"
	answer := alice.slash("/solve mines:200 position:" + manyCells + strings.Repeat("/"+strings.Repeat(".", 30), 19))
	w.shows(answer, "30x24/200", "有安全格")
	list := alice.pick(answer, "试一格", "2")
	w.tells(list, "哪一格安全")
	w.tells(alice.pick(list, "试一格", "AD4"), "AD4")
	w.tells(alice.click(answer, "显示证明"), "安全")
}

func TestTextThatGetsNoAnswerIsToldWhy(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	for line, want := range map[string]string{
		"hello":                        "no board",
		"11./..":                       "same number of cells",
		"11./.z.":                      "**B2** (column 2, row 2)",
		"41./...":                      "**A1**",
		"1./11":                        "won",
		"3x2/1/11./... mines:2":        "another total",
		oneOne + " mines:5":            "does not fit",
		strings.Repeat("1./", 25):      "over 30×24",
		oneOne + " or 22./... perhaps": "more than one board",
	} {
		w.tells(alice.slash("/solve position:"+line), want)
	}
	w.tells(alice.findsSafeCell(alice.slash("/leaderboard")), "no board")
	w.tells(alice.raw(alice.slash("/leaderboard"), controlID(screen.Nudge)), "lost its picture")
}

func TestADoubleTapGivesOneNudge(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	answer := alice.slash("/solve position:" + oneOne)
	nudge := alice.click(answer, "Nudge")
	w.Advance(100 * time.Millisecond)
	alice.atOnce(discordsim.Click(nudge, "Show the proof"))
	alice.atOnce(discordsim.Click(answer, "Nudge"))
	if last := alice.Last(); last.String() != nudge.String() || len(alice.Messages()) != 2 {
		t.Errorf("the channel ends with\n%s", last)
	}
}

func TestAPrivateAnswerIsNotReplacedByItsNudge(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	answer := alice.findsSafeCell(alice.click(alice.slash("/solve position:"+oneOne), "Nudge"))
	w.tells(answer, "There is a safe cell")
	alice.click(answer, "Nudge")
	w.shows(w.now(answer), "There is a safe cell")
}
