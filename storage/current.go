package storage

import (
	"slices"

	"github.com/minesweeper/minesweeper/engine/match"
)

// SetCurrent makes a stored game the actor's current one in the channel, as Save would.
func (s *Store) SetCurrent(by Actor, id uint64) error {
	return s.write(func(t *txn) error {
		h, err := t.heading(id)
		if err != nil {
			return err
		}
		t.makeCurrent(by, id, h)
		_, err = t.changeProfile(by, nil)
		return err
	})
}

func (t *txn) makeCurrent(by Actor, game uint64, h heading) {
	if by.Player != 0 && by.Channel != 0 && h.state != match.Cancelled {
		t.point(by.Player, by.Channel, game)
	}
}

func (t *txn) point(p match.Player, channel, game uint64) {
	e := indexEntry{currentBucket, idKey(p).id(channel)}
	old := number(t.get(currentBucket, e.key))
	if old == game {
		return
	}
	if old != 0 {
		t.delete(linksBucket, e.link(old))
	}
	t.addEntry(game, e, idKey(game))
}

// Current gives the player's current game in a channel, running or not, or ErrNotFound.
func (s *Store) Current(p match.Player, channel uint64) (uint64, error) {
	return read(s, func(t *txn) (uint64, error) {
		if game := number(t.get(currentBucket, idKey(p).id(channel))); game != 0 {
			return game, nil
		}
		return 0, ErrNotFound
	})
}

// NewestCoop gives the channel's newest running co-op game, or ErrNotFound.
func (s *Store) NewestCoop(channel uint64) (uint64, error) {
	return read(s, func(t *txn) (uint64, error) {
		for k := range t.scan(coopsBucket, idKey(channel)) {
			if _, err := t.heading(^k.lastID()); err == nil {
				return ^k.lastID(), nil
			}
		}
		return 0, ErrNotFound
	})
}

// LatestSolo gives the running solo game that the player touched last, or ErrNotFound.
func (s *Store) LatestSolo(p match.Player) (uint64, error) {
	return read(s, func(t *txn) (uint64, error) {
		for _, g := range slices.Backward(t.running(p, roleStarter)) {
			if g.mode == match.Solo {
				return g.id, nil
			}
		}
		return 0, ErrNotFound
	})
}

// ReplaceBoard remembers a game's newest public message in a channel, for as
// long as the game is kept. It gives the message that is now outdated: the one
// before, or this one if a newer is stored, or zero.
func (s *Store) ReplaceBoard(game, channel, message uint64) (older uint64, err error) {
	err = s.write(func(t *txn) error {
		k := idKey(game).id(channel)
		switch stored := number(t.get(boardsBucket, k)); {
		case stored == message, !t.has(gamesBucket, idKey(game)):
			older = 0
		case stored > message:
			older = message
		default:
			older = stored
			t.put(boardsBucket, k, idKey(message))
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	return older, nil
}
