package storage

import (
	"errors"
	"fmt"

	"github.com/minesweeper/minesweeper/engine/match"
)

// Actor is who makes a change, and where. An empty Name or Locale leaves the
// stored one, and a zero Channel leaves the player's current games.
type Actor struct {
	Player       match.Player
	Name, Locale string
	Channel      uint64
	// Request is the ID of what the actor sent, which places it in the channel's history.
	Request uint64
	// Posts says that the game is put at the bottom of the channel.
	Posts bool
	// GiveUp is a running game of their own that the player lets go for the one being saved.
	GiveUp uint64
}

// Save stores games with the results that their matches have earned, all or
// none. It fills in their Honours, and they may then be changed and saved again;
// after an error they are as they were.
//
// The last game becomes the actor's current one in the channel, and nobody
// else's, unless it is a cancelled challenge. A game that starts can end others,
// which are returned: see makeRoom.
//
// The error may be ErrConflict, ErrDailyTaken or a *NoRoom.
func (s *Store) Save(by Actor, games ...*Game) (ended []Ended, err error) {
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
		ended, err = t.saveAll(by, saved)
		return err
	})
	if err != nil {
		return nil, err
	}
	for i, g := range games {
		*g = saved[i]
	}
	return ended, nil
}

func (t *txn) saveAll(by Actor, games []Game) (ended []Ended, err error) {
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
		surplus, err := t.makeRoom(by, g)
		if err != nil {
			return nil, err
		}
		ended = append(ended, surplus...)
	}
	if len(games) > 0 {
		last := &games[len(games)-1]
		t.makeCurrent(by, last.ID, last.heading())
	}
	_, err = t.changeProfile(by, nil)
	return ended, err
}

// save stores one game, and gives the heading that it replaced.
func (t *txn) save(g *Game) (before heading, err error) {
	before, err = t.heading(g.ID)
	switch {
	case err != nil && !errors.Is(err, ErrNotFound):
		return before, err
	case before.revision != g.revision:
		return before, fmt.Errorf("game %d: %w", g.ID, ErrConflict)
	case g.revision == 0 && g.Match.Rules().Daily():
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
	if before.state == match.Running && g.Match.Over() {
		return before, t.noteEnd(g)
	}
	return before, nil
}

// noteEnd tells a game's race and its server that it has ended.
func (t *txn) noteEnd(g *Game) error {
	if g.Match.Rules().Raced {
		if err := t.keepResult(g); err != nil {
			return err
		}
	}
	if state := g.Match.State(); g.Guild == 0 || state != match.Won && state != match.Lost {
		return nil
	}
	return t.countTurnout(g)
}
