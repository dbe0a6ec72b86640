package storage

import (
	"cmp"
	"math"
	"slices"

	"github.com/minesweeper/minesweeper/engine/match"
)

// Attend makes a game the actor's current one in the channel, as Save would,
// unless Save has done so for this request or a later one. It does nothing for a
// game that is gone, that has no place for them, or that cannot be played there.
func (s *Store) Attend(by Actor, id uint64) error {
	wanted := func(t *txn) (heading, bool) {
		h, err := t.heading(id)
		since, _ := t.current(by.Player, by.Channel)
		return h, err == nil && since < by.Request && h.admits(by.Player)
	}
	due, err := read(s, func(t *txn) (bool, error) {
		_, due := wanted(t)
		return due, nil
	})
	if !due {
		return err
	}
	return s.write(func(t *txn) error {
		if h, due := wanted(t); due {
			t.makeCurrent(by, id, h)
		}
		return nil
	})
}

func (h heading) admits(p match.Player) bool { return h.mode.Rules().Admits(h.players, p) }

// stranger has a seat in no game.
const stranger match.Player = math.MaxUint64

func (t *txn) makeCurrent(by Actor, game uint64, h heading) {
	rules := h.mode.Rules()
	if by.Player == 0 || by.Channel == 0 || h.state == match.Cancelled || !rules.Travels && h.channel != by.Channel {
		return
	}
	if by.Posts && rules.Shared() {
		t.put(boardsBucket, postedKey(game), idKey(by.Request))
	}
	e := indexEntry{currentBucket, idKey(by.Player).id(by.Channel)}
	if _, old := t.current(by.Player, by.Channel); old != game {
		t.delete(linksBucket, e.link(old))
		t.put(linksBucket, e.link(game), nil)
	}
	t.put(currentBucket, e.key, idKey(by.Request).id(game))
}

// current gives the player's current game in a channel, and the request by which they last
// used it. Earlier releases stored no request, or the channel's newest co-op game in its place.
func (t *txn) current(p match.Player, channel uint64) (since, game uint64) {
	stored := key(t.get(currentBucket, idKey(p).id(channel)))
	return number(stored[:max(0, len(stored)-idSize)]), stored.lastID()
}

// postedKey holds the latest request that put a shared game at the bottom of its channel.
func postedKey(game uint64) key { return idKey(game).id(0) }

func (t *txn) posted(game uint64) uint64 {
	return max(game, number(t.get(boardsBucket, postedKey(game))))
}

// Current gives the player's current game in a channel, running or not, or ErrNotFound.
func (s *Store) Current(p match.Player, channel uint64) (uint64, error) {
	return read(s, func(t *txn) (uint64, error) {
		if _, game := t.current(p, channel); game != 0 {
			return game, nil
		}
		return 0, ErrNotFound
	})
}

// Attended gives the request by which the player last used each game that is their current one in some channel.
func (s *Store) Attended(p match.Player) (map[uint64]uint64, error) {
	return read(s, func(t *txn) (map[uint64]uint64, error) {
		requests := map[uint64]uint64{}
		for k := range t.scan(currentBucket, idKey(p)) {
			since, game := t.current(p, k.lastID())
			requests[game] = max(requests[game], since)
		}
		return requests, nil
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

// PostedSince lists the running shared games that the player can play, and that have been put
// below their current game in the channel since they last used that. The lowest is first.
func (s *Store) PostedSince(p match.Player, channel uint64) ([]uint64, error) {
	return read(s, func(t *txn) (games []uint64, err error) {
		for k := range t.scan(coopsBucket, idKey(channel)) {
			games = append(games, ^k.lastID())
		}
		for _, g := range t.running(p, rolePlaying) {
			if g.channel == channel && g.state == match.Running && g.mode.Rules().Shared() && !slices.Contains(games, g.id) {
				games = append(games, g.id)
			}
		}
		since, current := t.current(p, channel)
		since = max(since, t.posted(current))
		games = slices.DeleteFunc(games, func(game uint64) bool { return t.posted(game) <= since })
		slices.SortFunc(games, func(a, b uint64) int { return cmp.Compare(t.posted(b), t.posted(a)) })
		return games, nil
	})
}

// Unfinished gives up to most of the player's games that are not over, and that
// began in the channel or can be brought there. The one touched last is first.
func (s *Store) Unfinished(p match.Player, channel uint64, most int) ([]*Game, error) {
	return s.unfinished(p, most, func(h heading) bool { return h.channel == channel || h.mode.Rules().Travels })
}

// UnfinishedAnywhere is Unfinished for all of the player's games, in every channel.
func (s *Store) UnfinishedAnywhere(p match.Player) ([]*Game, error) {
	return s.unfinished(p, math.MaxInt, func(heading) bool { return true })
}

func (s *Store) unfinished(p match.Player, most int, wanted func(heading) bool) ([]*Game, error) {
	return read(s, func(t *txn) (games []*Game, err error) {
		found := slices.Concat(t.running(p, roleStarter), t.running(p, roleDaily), t.running(p, rolePlaying))
		slices.SortStableFunc(found, func(a, b headed) int { return b.touched.Compare(a.touched) })
		for _, h := range found {
			if len(games) == most || !wanted(h.heading) {
				continue
			}
			if g, err := t.game(h.id); err == nil {
				games = append(games, g)
			}
		}
		return games, nil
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

// DropBoard forgets a game's message in a channel.
func (s *Store) DropBoard(game, channel uint64) error {
	return s.write(func(t *txn) error {
		t.delete(boardsBucket, idKey(game).id(channel))
		return nil
	})
}

// Boards gives the messages that ReplaceBoard remembers for a game, by channel.
func (s *Store) Boards(game uint64) (map[uint64]uint64, error) {
	return read(s, func(t *txn) (map[uint64]uint64, error) {
		boards := map[uint64]uint64{}
		for k, message := range t.scanFrom(boardsBucket, idKey(game), postedKey(game).add(0)) {
			boards[k.lastID()] = number(message)
		}
		return boards, nil
	})
}

// UnfinishedOf gives the player's running games of a mode that is neither repeatable nor daily, longest idle first.
func (s *Store) UnfinishedOf(mode match.Mode, p match.Player) ([]*Game, error) {
	return read(s, func(t *txn) ([]*Game, error) { return t.unfinishedOf(mode, p), nil })
}

func (t *txn) unfinishedOf(mode match.Mode, p match.Player) (games []*Game) {
	for _, h := range t.running(p, rolePlaying) {
		if h.mode != mode {
			continue
		}
		if g, err := t.game(h.id); err == nil {
			games = append(games, g)
		}
	}
	return games
}
