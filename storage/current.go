package storage

import (
	"bytes"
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

// point stores the game after the channel's newest co-op game, which tells
// later whether another has been posted since. Format 1 stored the game alone.
func (t *txn) point(p match.Player, channel, game uint64) {
	e := indexEntry{currentBucket, idKey(p).id(channel)}
	stored, wanted := key(t.get(currentBucket, e.key)), idKey(game)
	if coop := t.newestCoop(channel); coop != 0 {
		wanted = idKey(coop).id(game)
	}
	if bytes.Equal(stored, wanted) {
		return
	}
	if old := stored.lastID(); old != 0 {
		t.delete(linksBucket, e.link(old))
	}
	t.addEntry(game, e, wanted)
}

// Current gives the player's current game in a channel, running or not, or ErrNotFound.
func (s *Store) Current(p match.Player, channel uint64) (uint64, error) {
	return read(s, func(t *txn) (uint64, error) {
		if game := key(t.get(currentBucket, idKey(p).id(channel))).lastID(); game != 0 {
			return game, nil
		}
		return 0, ErrNotFound
	})
}

// NewestCoop gives the channel's newest running co-op game, or ErrNotFound.
func (s *Store) NewestCoop(channel uint64) (uint64, error) {
	return read(s, func(t *txn) (uint64, error) {
		if coop := t.newestCoop(channel); coop != 0 {
			return coop, nil
		}
		return 0, ErrNotFound
	})
}

func (t *txn) newestCoop(channel uint64) uint64 {
	for k := range t.scan(coopsBucket, idKey(channel)) {
		if _, err := t.heading(^k.lastID()); err == nil {
			return ^k.lastID()
		}
	}
	return 0
}

// UnseenCoop gives the channel's newest running co-op game if it was posted
// since the player last acted in that channel, or ErrNotFound.
func (s *Store) UnseenCoop(p match.Player, channel uint64) (uint64, error) {
	return read(s, func(t *txn) (uint64, error) {
		stored := t.get(currentBucket, idKey(p).id(channel))
		if coop := t.newestCoop(channel); coop > number(stored[:max(0, len(stored)-idSize)]) {
			return coop, nil
		}
		return 0, ErrNotFound
	})
}

// Unfinished gives up to most of the player's games that are not over, and that
// began in the channel or can be brought there. The one touched last is first.
func (s *Store) Unfinished(p match.Player, channel uint64, most int) ([]*Game, error) {
	return read(s, func(t *txn) (games []*Game, err error) {
		found := slices.Concat(t.running(p, roleStarter), t.running(p, roleDaily), t.running(p, rolePlaying))
		slices.SortStableFunc(found, func(a, b headed) int { return b.touched.Compare(a.touched) })
		for _, h := range found {
			if len(games) == most || h.channel != channel && !h.mode.Rules().Travels {
				continue
			}
			if g, err := t.game(h.id); err == nil {
				games = append(games, g)
			}
		}
		return games, nil
	})
}

// LatestSolo gives the running solo game that the player touched last, or ErrNotFound.
func (s *Store) LatestSolo(p match.Player) (uint64, error) {
	return read(s, func(t *txn) (uint64, error) {
		for _, g := range slices.Backward(t.running(p, roleStarter)) {
			if !g.mode.Rules().Shared {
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

// BoardMessage gives the message that ReplaceBoard remembers, or ErrNotFound.
func (s *Store) BoardMessage(game, channel uint64) (message uint64, err error) {
	return read(s, func(t *txn) (uint64, error) {
		if message := number(t.get(boardsBucket, idKey(game).id(channel))); message != 0 {
			return message, nil
		}
		return 0, ErrNotFound
	})
}
