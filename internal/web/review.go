package web

import (
	"cmp"
	"context"
	"strings"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
)

// openPassOrReview is openPass, except that a press in chat on a finished game leads to its review.
// So does any pass to a game that its holder did not play.
func (s *session) openPassOrReview(ctx context.Context) (*update, error) {
	r := s.request(s.games.Now())
	s.pass.Game = s.games.Successor(r.Player, s.pass.Game)
	game, err := s.games.Game(s.pass.Game)
	if err != nil || !s.invited && game.Admits(r.Player) || !game.Offers(play.Study) || !s.games.MayReview(r, game.ID) {
		return s.openPass()
	}
	drawn, err := s.reviewOf(ctx, r, game.ID)
	if err != nil {
		return nil, err
	}
	u := s.turnTo(game)
	u.Review = drawn
	return u, nil
}

func (s *session) review(ctx context.Context, a arrival) (*update, error) {
	r, err := s.reviewOf(ctx, s.request(a.at), a.Game)
	if err == nil && a.Do == string(play.Why) && len(r.Moments) > 0 {
		r.Step = &r.Moments[len(r.Moments)-1].Step
	}
	return &update{Review: r}, err
}

func (s *session) reviewOf(ctx context.Context, r play.Request, id uint64) (*review, error) {
	judged, err := s.games.Review(ctx, r, id)
	if err != nil {
		return nil, err
	}
	frames, err := s.games.Timeline(r, id)
	if err != nil {
		return nil, err
	}
	drawn := &review{Summary: narrate.Summary(s.words, judged), CanPractise: judged.CanPractise, Moments: []moment{}}
	drawn.Frame = frameOf(judged.Game.View, drawn.Summary)
	if pattern := judged.CostlyPattern(); pattern != "" {
		drawn.Drill = new(s.drillOffer(pattern))
	}
	before := strings.Repeat(".", judged.Game.View.Cells())
	for f := range frames {
		tiles := tileText(f.View)
		change := frame{At: f.Elapsed.Milliseconds(), Moved: indexes(f.View, f.Moved), Cells: []int{}}
		for i := range tiles {
			if tiles[i] != before[i] {
				change.Cells, change.Tiles = append(change.Cells, i), change.Tiles+tiles[i:i+1]
			}
		}
		drawn.Frames, before = append(drawn.Frames, change), tiles
	}
	for i, m := range judged.Moments {
		told := note{Lines: append([]string{narrate.MomentTitle(s.words, judged, i)}, narrate.Moment(s.words, judged, i)...)}
		told.Frame = frameOf(m.Before, told.Lines, corners(m.Before, narrate.MomentArea(m))...)
		if m.Proof != nil {
			told.Safe, told.Mines, told.Clues = indexes(m.Before, m.Proof.Safe), indexes(m.Before, narrate.ProvedMines(m)), indexes(m.Before, m.Proof.Numbers)
		}
		drawn.Moments = append(drawn.Moments, moment{
			Step: m.Step, Cell: m.Before.Index(m.Cell), Tiles: tileText(m.Before), Note: told, CanTry: m.CanTry, Fault: m.Verdict > match.ForcedGuess || m.Hit,
		})
	}
	return drawn, nil
}

func (s *session) pastOdds(ctx context.Context, a arrival) (*update, error) {
	odds, err := s.games.OddsBefore(ctx, s.request(a.at), a.Game, int(a.Step))
	return &update{PastOdds: &pastOdds{int(a.Step), thousandths(odds)}}, err
}

func (s *session) retry(ctx context.Context, a arrival) (*update, error) {
	reviewed := s.pass.sign(s.key)
	u, err := s.shown(s.games.Retry(ctx, s.request(a.at), a.Game, int(a.Step)))
	if err == nil {
		u.WayBack = &message{Do: "back", Game: s.game.ID, Pass: reviewed, Step: a.Step}
		const margin = 4
		u.Board.Lead = widened(s.game.View, engine.Area{Origin: s.game.Look.Zoomed, Columns: 1, Rows: 1}, margin)
	}
	return u, err
}

// back takes a pass, since the page can name no game but by a ticket.
func (s *session) back(ctx context.Context, a arrival) (*update, error) {
	reviewed, _, err := s.verify(a.Pass, passTicket)
	if err != nil || reviewed.Player != s.pass.Player {
		return nil, cmp.Or(err, play.ErrInvalid)
	}
	s.pass.Game, s.invited = reviewed.Game, true
	u, err := s.openPassOrReview(ctx)
	if err == nil && u.Review != nil {
		u.Review.Step = new(int(a.Step))
	}
	return u, err
}

func (s *session) practise(_ context.Context, a arrival) (*update, error) {
	r := s.request(a.at)
	r.GiveUp = a.GiveUp
	return s.shown(s.games.Practise(r, a.Game))
}
