package play

import (
	"context"
	"fmt"

	"github.com/minesweeper/minesweeper/engine/match"
)

// History is a page of a player's finished games, newest first.
type History struct {
	Games []Snapshot
	// Number counts pages from zero, and Total the games on all of them.
	Number, Total int
}

// History gives a page of the player's games that can be reviewed, or the first page if there are too few.
func (s *Service) History(p match.Player, number, size int) (History, error) {
	games, total, err := s.store.Finished(p, func(mode match.Mode) bool { return mode.Rules().Reviewable }, number*size, size)
	if err != nil {
		return History{}, fmt.Errorf("list finished games: %w", err)
	} else if len(games) == 0 && number > 0 {
		return s.History(p, 0, size)
	}
	list, err := s.snapshots(games)
	return History{list, number, total}, err
}

// Losses counts the latest 30 games that a player lost alone and in earnest, by their cause.
func (s *Service) Losses(ctx context.Context, r Request, p match.Player) (map[match.Verdict]int, error) {
	const latest = 30
	games, err := s.store.Lost(p, func(mode match.Mode) bool {
		rules := mode.Rules()
		return rules.Reviewable && !rules.Shared() && !rules.Rehearsal
	}, latest)
	if err != nil {
		return nil, fmt.Errorf("list lost games: %w", err)
	}
	causes := map[match.Verdict]int{}
	err = s.study(ctx, r.Player, func(ctx context.Context) {
		for _, game := range games {
			causes[game.Match.CauseOfLoss(ctx)]++
		}
	})
	return causes, err
}
