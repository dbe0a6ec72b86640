package play

import (
	"fmt"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/lesson"
	"github.com/minesweeper/minesweeper/storage"
)

// Lesson is a learner's position, without its mines or its answers. Lessons are not games: they count for nothing.
type Lesson struct {
	// Topic is empty if no position has been dealt.
	Topic lesson.Topic
	// Round tells this position from every other that the learner has been dealt.
	Round int
	View  engine.View
	// Clues are the numbers that the lesson is about.
	Clues               []engine.Cell
	MinesLeft, TapsLeft int
	Finished            []lesson.Topic
	// Next is empty once every topic is finished.
	Next lesson.Topic

	// Verdict is on the request's tap of Tapped. Its Outcome is zero if no tap was judged.
	Tapped  engine.Cell
	Verdict lesson.Verdict
	// Outdated marks the answer to a tap that was meant for an earlier position, and was not played.
	Outdated bool
}

// Solved reports whether the position's last right tap has been made.
func (l Lesson) Solved() bool { return l.Topic != "" && l.TapsLeft == 0 }

// Lesson gives the learner's position as it stands.
func (s *Service) Lesson(r Request) (Lesson, error) {
	return s.changeLesson(r, func(*lesson.Progress) error { return nil })
}

// ResumeLessons gives the unsolved position, or else deals the next lesson, if any is unfinished.
func (s *Service) ResumeLessons(r Request) (Lesson, error) {
	return s.changeLesson(r, func(p *lesson.Progress) error {
		if next, unfinished := p.Next(); unfinished && p.Puzzle.TapsLeft() == 0 {
			return s.dealLesson(r, p, next)
		}
		return nil
	})
}

// StartLesson deals a fresh position in place of the learner's current one.
func (s *Service) StartLesson(r Request, topic lesson.Topic) (Lesson, error) {
	if !slices.Contains(lesson.Topics(), topic) {
		return Lesson{}, ErrInvalid
	}
	return s.changeLesson(r, func(p *lesson.Progress) error { return s.dealLesson(r, p, topic) })
}

func (s *Service) dealLesson(r Request, p *lesson.Progress, topic lesson.Topic) (err error) {
	// Rounds keep up with the clock, so that none comes again after the progress has been erased.
	p.Round = max(p.Round, int(r.At.Unix()))
	*p, err = p.Start(topic, s.dealer.random())
	return err
}

// TapLesson judges a tap on the position of that round. Only a right tap changes it.
func (s *Service) TapLesson(r Request, round int, cell engine.Cell) (Lesson, error) {
	var verdict lesson.Verdict
	shown, err := s.changeLesson(r, func(p *lesson.Progress) (err error) {
		if p.Round == round && p.Puzzle.TapsLeft() > 0 {
			*p, verdict, err = p.Tap(cell)
		}
		return err
	})
	shown.Tapped, shown.Verdict, shown.Outdated = cell, verdict, shown.Round != round
	return shown, err
}

// changeLesson runs apply outside the write transaction, since dealing and judging need the solver.
func (s *Service) changeLesson(r Request, apply func(*lesson.Progress) error) (Lesson, error) {
	defer s.playerLocks.lock(uint64(r.Player))()
	profile, err := s.store.Profile(r.Player)
	if err != nil {
		return Lesson{}, fmt.Errorf("load a profile: %w", err)
	}
	progress, err := lesson.Decode(profile.Lessons)
	if err != nil {
		s.log.Warn("a learner's position is dropped", "error", err)
	}
	before := progress.Encode()
	if err := apply(&progress); err != nil {
		return Lesson{}, err
	}
	if after := progress.Encode(); after != before {
		if err := s.saveLessons(r, profile.Lessons, after); err != nil {
			return Lesson{}, err
		}
	}
	return lessonOf(progress), nil
}

// saveLessons does not bring back progress that the learner has had erased since it was read.
func (s *Service) saveLessons(r Request, read, changed string) error {
	_, err := s.store.ChangeProfile(r.actor(), func(p *storage.Profile) {
		if p.Lessons == read {
			p.Lessons = changed
		}
	})
	return notSaved(err)
}

func lessonOf(p lesson.Progress) Lesson {
	z := p.Puzzle
	next, _ := p.Next()
	return Lesson{
		Topic: z.Topic(), Round: p.Round, View: z.View(), Clues: z.Clues(),
		MinesLeft: z.MinesLeft(), TapsLeft: z.TapsLeft(), Finished: p.Finished, Next: next,
	}
}
