package bot

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/discordsim"
	"github.com/minesweeper/minesweeper/internal/lesson"
)

func (p player) progress() lesson.Progress {
	p.w.t.Helper()
	profile, err := p.w.store.Load().Profile(match.Player(p.ID))
	if err != nil {
		p.w.t.Fatal(err)
	}
	progress, err := lesson.Decode(profile.Lessons)
	if err != nil {
		p.w.t.Fatal(err)
	}
	return progress
}

// lessonTaps gives the cells whose tap would have each outcome, in the learner's stored position.
func (p player) lessonTaps() map[lesson.Outcome][]engine.Cell {
	progress, taps := p.progress(), map[lesson.Outcome][]engine.Cell{}
	view := progress.Puzzle.View()
	for i, tile := range view.Tiles {
		if _, verdict, err := progress.Tap(view.CellAt(i)); err == nil && tile != 0 {
			taps[verdict.Outcome] = append(taps[verdict.Outcome], view.CellAt(i))
		}
	}
	return taps
}

func (p player) tapCell(m message, c engine.Cell) message {
	p.w.t.Helper()
	return p.click(m, buttonRows(m)[c.Row][c.Column].CustomID)
}

func (p player) solveLesson(m message) message {
	p.w.t.Helper()
	for !p.progress().Puzzle.IsDone() {
		m = p.tapCell(m, p.lessonTaps()[lesson.Right][0])
	}
	return m
}

func TestAllLessonsWithMistakesLeadToARealGame(t *testing.T) {
	for _, language := range []string{"en-US", "zh-CN"} {
		t.Run(language, func(t *testing.T) {
			w := newWorld(t)
			alice := w.join("Alice")
			alice.Locale = language
			say := alice.words().Say
			first := alice.slash("/learn")
			m := first
			for i, topic := range lesson.Topics() {
				if i > 0 {
					m = alice.click(m, say("learn.next"))
				}
				before := alice.progress()
				if before.Puzzle.Topic() != topic {
					t.Fatalf("lesson %d is %s", i+1, before.Puzzle.Topic())
				}
				for outcome, cells := range alice.lessonTaps() {
					if outcome != lesson.Right {
						alice.makesMistake(m, outcome, cells[0])
					}
				}
				if !reflect.DeepEqual(alice.progress(), before) {
					t.Fatalf("a mistake changed lesson %s", topic)
				}
				m = alice.solveLesson(m)
				w.tells(m, say("learn.solved"))
			}
			if w.shows(m, say("learn.graduated")); m.ID != first.ID || len(alice.Messages()) != 1 {
				t.Error("the lessons did not stay in one message")
			}
			if career, err := w.store.Load().Career(match.Player(alice.ID)); err != nil || !reflect.DeepEqual(career, match.Career{}) {
				t.Errorf("lessons left the statistics %v, %v", career, err)
			}
			if game := w.game(alice.click(m, say("learn.play"))); game.Match.Settings().Level != engine.Mini {
				t.Errorf("Play started %v", game.Match.Settings())
			}
			w.tells(alice.slash("/learn"), say("learn.all-finished"))
		})
	}
}

// makesMistake checks that the tap adds its reason to the lesson, which stays in view.
func (p player) makesMistake(m message, outcome lesson.Outcome, c engine.Cell) {
	p.w.t.Helper()
	told := p.tapCell(m, c)
	added := slices.DeleteFunc(strings.Split(told.Text(), "\n"), func(line string) bool { return strings.Contains(m.Text(), line) })
	p.w.shows(told, strings.Split(m.Text(), "\n")...)
	namesCell := outcome != lesson.NothingToDo && outcome != lesson.FlagsMissing
	if len(added) == 0 || namesCell && !strings.Contains(added[0], c.String()) {
		p.w.t.Fatalf("outcome %d at %v is not explained in\n%s", outcome, c, told)
	}
}

func TestLessonGoesOnAfterARestart(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	alice.solveLesson(alice.slash("/learn"))
	w.shows(alice.slash("/learn"), "Lesson 2 of 8")
	m := alice.click(alice.click(alice.Last(), "Lessons"), "1-2-1")
	m = alice.tapCell(m, alice.lessonTaps()[lesson.Right][0])

	w.life.Restart()
	resumed := alice.inDM().slash("/learn")
	if w.shows(resumed, "Tap a hidden mine"); !reflect.DeepEqual(buttonRows(resumed), buttonRows(m)) {
		t.Fatalf("got\n%s\nafter\n%s", resumed, m)
	}
	w.shows(alice.click(alice.solveLesson(m), "Next"), "Lesson 7 of 8")
	w.shows(alice.click(w.now(m), "Lessons"), "finished 2 of 8")
}

func TestOldLessonButtonsPlayNothing(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	tapsInVain := func(old message) {
		t.Helper()
		before := alice.progress()
		id := buttonRows(old)[0][0].CustomID
		shown := alice.raw(old, strings.TrimSuffix(id, "A1")+alice.lessonTaps()[lesson.Right][0].String())
		if w.shows(shown, "an old one", "Lesson 1 of 8"); !reflect.DeepEqual(alice.progress(), before) {
			t.Fatal("an old button played")
		}
	}
	first := alice.slash("/learn")
	alice.click(alice.slash("/learn"), "New board")
	tapsInVain(first)

	alice.forget()
	w.shows(alice.raw(first, buttonRows(first)[0][0].CustomID), "finished 0 of 8")
	alice.slash("/learn")
	tapsInVain(first)
}

func TestLearnButtonLeavesTheBoardAlone(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	board := alice.slash("/minesweeper private:true")
	if w.tells(alice.click(board, "Learn"), "Lesson 1 of 8"); w.now(board).Edits != board.Edits {
		t.Error("the lesson took the board's place")
	}
	board = alice.slash("/minesweeper")
	w.tells(bob.click(board, "Learn"), "Lesson 1 of 8")
	w.tells(bob.raw(board, screen.Path{Verb: screen.ListLessons}.String()), "Pick a lesson")
	if w.now(board).Edits != board.Edits {
		t.Error("a stranger's lesson took the board's place")
	}
}

func TestLessonControlsThatWeNeverMadeAreRefused(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	m := alice.slash("/learn")
	offBoard := strings.TrimSuffix(buttonRows(m)[0][0].CustomID, "A1") + "F6"
	for _, id := range []string{"/lesson/0/", "/lesson/0/2-3-2", "/lesson-tap/0/", "/lesson-tap/0/C3", "/lesson-tap/0/1-", offBoard} {
		w.tells(alice.do(discordsim.Raw(m, id)).Last(), alice.words().Say("refuse.unknown"))
	}
}

func (w *world) offerLearnControls(note func(player, message) message) {
	learner := w.join("Learner")
	solved := learner.solveLesson(learner.slash("/learn"))
	note(learner, learner.click(solved, "Lessons"))
	note(learner, learner.slash("/learn"))
}
