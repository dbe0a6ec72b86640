package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// Lessons lists the topics that the learner has finished.
func (s *Service) Lessons(p match.Player) ([]match.Topic, error) {
	profile, err := s.store.Profile(p)
	if err != nil {
		return nil, fmt.Errorf("load a profile: %w", err)
	}
	return profile.Lessons.Finished(), nil
}

// ResumeLessons brings back the unsolved lesson, or else starts the first that is unfinished. If there is none, it gives ErrGraduated.
func (s *Service) ResumeLessons(ctx context.Context, r Request) (Turn, error) {
	unsolved, err := s.store.UnfinishedOf(match.Lesson, r.Player)
	if err != nil {
		return Turn{}, fmt.Errorf("find a lesson: %w", err)
	} else if len(unsolved) > 0 {
		return s.ShowAnew(r, unsolved[0].ID)
	}
	finished, err := s.Lessons(r.Player)
	for _, topic := range match.Topics() {
		if err == nil && !slices.Contains(finished, topic) {
			return s.StartLesson(ctx, r, topic)
		}
	}
	return Turn{}, cmp.Or(err, ErrGraduated)
}

// StartLesson deals a fresh position in place of the learner's unsolved one.
func (s *Service) StartLesson(ctx context.Context, r Request, topic match.Topic) (Turn, error) {
	m, err := match.NewLesson(ctx, topic, r.Player, r.At, s.dealer.random())
	if err != nil {
		return Turn{}, errors.Join(ErrInvalid, err)
	}
	var look Order
	if topic == match.Menus {
		look.Display, look.Controls = storage.Image, storage.Menus
	}
	game, err := s.newGame(r, m, look)
	if err != nil {
		return Turn{}, err
	}
	game.Look.Flagging = topic.Action() == engine.Flag
	return s.begin(r, game)
}
