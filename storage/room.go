package storage

import (
	"slices"

	"github.com/minesweeper/minesweeper/engine/match"
)

// Ended is a game that made room for another.
type Ended struct {
	*Game
	// Discarded says that the game had no progress, and that nothing is kept of it. Any other is resigned.
	Discarded bool
}

// NoRoom is the error of a game that would take its starter past MaxRunning.
type NoRoom struct {
	// Running lists their other games, the one idle longest first.
	Running []*Game
}

func (*NoRoom) Error() string { return "the player has too many games running" }

// makeRoom ends the game that the actor gives up. If the starter still has too
// many, it discards their oldest solo game without progress.
func (t *txn) makeRoom(by Actor, started *Game) (ended []Ended, err error) {
	starter := started.Match.Players()[0]
	if started.Match.Rules().Fleeting {
		return t.discardEarlier(started), nil
	}
	running := t.running(starter, roleStarter)
	if started.heading().role(0) != roleStarter || by.GiveUp == 0 && len(running) <= MaxRunning {
		return nil, nil
	}
	if by.Player != starter {
		return nil, nil // a teammate's undo may not end the starter's games, and is not refused for them
	}
	var others []*Game
	for _, h := range running {
		if g, err := t.game(h.id); err == nil && g.ID != started.ID { // a damaged game must not block a new one
			others = append(others, g)
		}
	}
	next := slices.IndexFunc(others, func(g *Game) bool { return g.ID == by.GiveUp })
	if next < 0 && len(others) < MaxRunning {
		return nil, nil
	}
	if next < 0 {
		next = slices.IndexFunc(others, isBlankSolo)
	}
	if next < 0 {
		return nil, &NoRoom{others}
	}
	one, err := t.giveUp(others[next], started.Match)
	return []Ended{one}, err
}

func isBlankSolo(g *Game) bool { return !g.Match.Rules().Shared() && !g.Match.HasProgress() }

func (t *txn) giveUp(g *Game, started *match.Match) (Ended, error) {
	if isBlankSolo(g) {
		t.deleteGame(g.ID)
		return Ended{g, true}, nil
	}
	if err := g.Match.Resign(started.Players()[0], started.Touched()); err != nil {
		return Ended{}, err
	}
	_, err := t.save(g)
	return Ended{Game: g}, err
}

// discardEarlier deletes the player's other unfinished games of the same mode.
func (t *txn) discardEarlier(started *Game) (ended []Ended) {
	for _, g := range t.unfinishedOf(started.Match.Settings().Mode, started.Match.Players()[0]) {
		if g.ID != started.ID {
			t.deleteGame(g.ID)
			ended = append(ended, Ended{g, true})
		}
	}
	return ended
}
