package play

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/storage"
)

// Review is a finished game with the judgement of its moves. It is worked out on request, and not stored.
type Review struct {
	Game Snapshot
	match.Review
	// Own marks the review of a game that the viewer played alone. CanPractise offers its board to play.
	Own, CanPractise bool
}

// reviewable gives a finished game to its own players, and to anyone who may watch its replay.
func (s *Service) reviewable(r Request, id uint64) (*storage.Game, error) {
	game, err := s.load(id)
	if err != nil {
		return nil, err
	}
	m := game.Match
	open := m.Admits(r.Player)
	if !open && m.MayReplay(r.Player, r.At) {
		onATable, err := s.store.OnATable(id, m.Players()[0], r.Guild)
		if err != nil {
			return nil, err
		}
		open = !game.Private || game.Match.Rules().Raced || onATable
	}
	switch {
	case !open:
		return nil, match.ErrNotYours
	case !m.Rules().Reviewable:
		return nil, ErrInvalid
	case !m.Over():
		return nil, ErrNotOver
	}
	return game, nil
}

// MayReview reports whether Review would give the game.
func (s *Service) MayReview(r Request, id uint64) bool {
	_, err := s.reviewable(r, id)
	return err == nil
}

// study runs the solver over finished games, and boards from elsewhere. It holds no game's lock, and leaves at least half of the
// cores to moves. Those who ask take turns, however many requests one of them has made.
func (s *Service) study(ctx context.Context, asker match.Player, work func(context.Context)) error {
	defer s.studyLocks.lock(uint64(asker))()
	select {
	case s.studies <- struct{}{}:
		defer func() { <-s.studies }()
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, s.dealer.patience)
	defer cancel()
	work(ctx)
	return nil
}

// Review judges a finished game. It never tells more of the mines than the game's last board does.
func (s *Service) Review(ctx context.Context, r Request, id uint64) (review Review, err error) {
	game, err := s.reviewable(r, id)
	if err != nil {
		return Review{}, err
	}
	if review.Game, err = s.snapshot(game); err != nil {
		return Review{}, err
	}
	review.Own, review.CanPractise = !review.Game.Rules.Shared() && review.Game.Admits(r.Player), game.Match.MayPractise(r.At)
	err = s.study(ctx, r.Player, func(ctx context.Context) { review.Review = game.Match.Review(ctx) })
	return review, err
}

// Timeline gives a game that the player may review as it stood before each step, and at its end.
func (s *Service) Timeline(r Request, id uint64) (iter.Seq[match.Frame], error) {
	game, err := s.reviewable(r, id)
	if err != nil {
		return nil, err
	}
	return game.Match.Replay(match.MaxSteps + 1), nil
}

// OddsBefore gives each cell's chance of a mine before a step of a game that the player may review.
func (s *Service) OddsBefore(ctx context.Context, r Request, id uint64, step int) ([]float64, error) {
	frames, err := s.Timeline(r, id)
	if err != nil {
		return nil, err
	}
	var view engine.View
	for frame := range frames {
		if step < 0 || frame.State != match.Running {
			break
		}
		view, step = frame.View, step-1
	}
	if view.Opened() == 0 {
		return nil, ErrNoOddsYet
	}
	var odds solver.Analysis
	var unsolved error
	err = s.study(ctx, r.Player, func(context.Context) { odds, unsolved = solver.Analyze(view) })
	return odds.Probability, cmp.Or(err, unsolved)
}

// Retry turns the key moment at a step into an unrated puzzle.
func (s *Service) Retry(ctx context.Context, r Request, id uint64, step int) (Turn, error) {
	review, err := s.Review(ctx, r, id)
	if err != nil {
		return Turn{}, err
	}
	i := slices.IndexFunc(review.Moments, func(moment match.Moment) bool { return moment.Step == step && moment.CanTry })
	reviewed, err := s.load(id)
	if i < 0 || err != nil {
		return Turn{}, cmp.Or(err, ErrInvalid)
	}
	m, err := reviewed.Match.Retry(r.Player, r.At, review.Moments[i])
	if err != nil {
		return Turn{}, err
	}
	// In co-op a proof can rest on a mine that cost a life, which a puzzle cannot show.
	lead := match.LeadNear(m.View(), review.Moments[i].Cell)
	if lead == (engine.Area{}) || m.Over() {
		return Turn{}, ErrNothingToTry
	}
	game, err := s.newGame(r, m, Order{})
	if err != nil {
		return Turn{}, err
	}
	game.Look.Zoomed = lead.Centre()
	return s.begin(r, game)
}

// Practise starts a private game on the mines of one that the player may review.
func (s *Service) Practise(r Request, id uint64) (Turn, error) {
	game, err := s.reviewable(r, id)
	if err != nil {
		return Turn{}, err
	} else if !game.Match.MayPractise(r.At) {
		return Turn{}, ErrNotOver
	}
	m, err := game.Match.Practice(r.Player, r.At)
	if err != nil {
		return Turn{}, err
	}
	return s.beginMatch(r, m, Order{Private: new(true)})
}
