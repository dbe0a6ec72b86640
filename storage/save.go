package storage

import (
	"errors"
	"fmt"
	"slices"

	"github.com/minesweeper/minesweeper/engine/match"
)

// Actor is who makes a change, and where. An empty Name or Locale leaves the
// stored one, and a zero Channel leaves the player's current games.
type Actor struct {
	Player       match.Player
	Name, Locale string
	Channel      uint64
}

// Save stores games with the results that their matches have earned, all or
// none. It fills in their Honours, and they may then be changed and saved again;
// after an error they are as they were.
//
// The last game becomes the actor's current one in the channel, and nobody
// else's, unless it is a cancelled challenge. A game that takes its starter past
// MaxRunning retires the one idle longest.
//
// The error may be ErrConflict or ErrDailyTaken.
func (s *Store) Save(by Actor, games ...*Game) (retired []*Game, err error) {
	for _, g := range games {
		if g == nil || g.ID == 0 || g.Match == nil {
			return nil, errors.New("a game needs an ID and a match to be saved")
		}
	}
	saved := make([]Game, len(games))
	err = s.write(func(t *txn) (err error) {
		for i, g := range games {
			saved[i] = *g
		}
		retired, err = t.saveAll(by, saved)
		return err
	})
	if err != nil {
		return nil, err
	}
	for i, g := range games {
		*g = saved[i]
	}
	return retired, nil
}

func (t *txn) saveAll(by Actor, games []Game) (retired []*Game, err error) {
	var started []*Game
	for i := range games {
		g := &games[i]
		before, err := t.save(g)
		if err != nil {
			return nil, err
		}
		if before.state != match.Running && g.Match.State() == match.Running {
			started = append(started, g)
		}
	}
	for _, g := range started {
		surplus, err := t.retireSurplus(g.heading(), games)
		if err != nil {
			return nil, err
		}
		retired = append(retired, surplus...)
	}
	if len(games) > 0 {
		last := &games[len(games)-1]
		t.makeCurrent(by, last.ID, last.heading())
	}
	_, err = t.changeProfile(by, nil)
	return retired, err
}

// save stores one game, and gives the heading that it replaced.
func (t *txn) save(g *Game) (before heading, err error) {
	before, err = t.heading(g.ID)
	switch {
	case err != nil && !errors.Is(err, ErrNotFound):
		return before, err
	case before.revision != g.revision:
		return before, fmt.Errorf("game %d: %w", g.ID, ErrConflict)
	case g.revision == 0 && g.Match.Rules().OnceADay:
		if err := t.claimAttempt(g); err != nil {
			return before, err
		}
	}
	if err := t.applyResults(g, before.players); err != nil {
		return before, err
	}
	g.revision++
	if err := t.store(gamesBucket, idKey(g.ID), g.fields); err != nil {
		return before, fmt.Errorf("game %d: %w", g.ID, err)
	}
	t.reindex(g.ID, before, g.heading())
	return before, nil
}

// retireSurplus makes room for a game that has just started, sparing those being saved.
func (t *txn) retireSurplus(started heading, spared []Game) (retired []*Game, err error) {
	running := t.running(started.players[0], roleStarter)
	for _, idle := range running {
		if len(running)-len(retired) <= MaxRunning {
			break
		}
		if slices.ContainsFunc(spared, func(g Game) bool { return g.ID == idle.id }) {
			continue
		}
		g, err := t.game(idle.id)
		if err != nil {
			continue // a damaged game must not block a new one
		}
		g.Match.Retire(started.touched)
		if _, err := t.save(g); err != nil {
			return nil, err
		}
		retired = append(retired, g)
	}
	return retired, nil
}
