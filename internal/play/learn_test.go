package play_test

import (
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/internal/lesson"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/storage"
)

var learner = play.Request{Player: 1, At: time.Date(2026, time.March, 4, 12, 0, 0, 0, time.UTC)}

func newClassroom(t *testing.T) (*play.Service, *storage.Store) {
	t.Helper()
	store, err := storage.Open(filepath.Join(t.TempDir(), "test.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	random := func() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }
	return play.New(store, play.Config{Log: slog.New(slog.DiscardHandler), Random: random}), store
}

// tapEveryCell makes all the taps at once, which solves any lesson.
func tapEveryCell(t *testing.T, s *play.Service, topic lesson.Topic) play.Lesson {
	t.Helper()
	dealt, err := s.StartLesson(learner, topic)
	if err != nil {
		t.Fatal(err)
	}
	var taps sync.WaitGroup
	for i := range dealt.View.Tiles {
		taps.Go(func() {
			if _, err := s.TapLesson(learner, dealt.Round, dealt.View.CellAt(i)); err != nil {
				t.Error(err)
			}
		})
	}
	taps.Wait()
	after, err := s.Lesson(learner)
	if err != nil {
		t.Fatal(err)
	}
	return after
}

func TestLessonTapsMadeTogetherAllCount(t *testing.T) {
	s, _ := newClassroom(t)
	if l := tapEveryCell(t, s, lesson.OneTwoOne); !l.Solved() || l.View.Flags() != 2 {
		t.Errorf("got %+v", l)
	}
}

func TestLessonsGoOnwardAndThenBackForThoseSkipped(t *testing.T) {
	s, _ := newClassroom(t)
	var order []lesson.Topic
	for next := lesson.OneTwoTwoOne; next != "" && len(order) < 20; next = tapEveryCell(t, s, next).Next {
		order = append(order, next)
	}
	if topics := lesson.Topics(); !slices.Equal(order, slices.Concat(topics[6:], topics[:6])) {
		t.Errorf("the lessons came as %v", order)
	}
}

func TestDamagedLessonKeepsWhatWasFinished(t *testing.T) {
	s, store := newClassroom(t)
	damage := func(p *storage.Profile) { p.Lessons = `{"finished":["numbers"],"topic":"flags","position":"?"}` }
	if _, err := store.ChangeProfile(storage.Actor{Player: learner.Player}, damage); err != nil {
		t.Fatal(err)
	}
	if l, err := s.ResumeLessons(learner); err != nil || l.Topic != lesson.Flags || l.TapsLeft == 0 || len(l.Finished) != 1 {
		t.Errorf("got %+v, %v", l, err)
	}
}
