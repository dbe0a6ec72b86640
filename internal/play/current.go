package play

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// WhichGame is the error of a typed move that could mean more than one game.
// Nothing is played until the player picks one of the Choices.
type WhichGame struct {
	// Ended says that the player's game is over or gone. Otherwise another has been put below it.
	Ended   bool
	Choices []Snapshot
}

func (*WhichGame) Error() string { return "the player must say which game they mean" }

// Attend notes that the player has done something with a game, if only to look at it.
func (s *Service) Attend(r Request, id uint64) error {
	return notSaved(s.store.Attend(r.actor(), id))
}

// Meant gives the game that a typed move means: the one that the player last did anything
// with in the channel, or else the channel's lowest co-op game. It gives one that has
// ended only where there is no other, so that the refusal can say so. The error may be
// ErrNoGame or a *WhichGame.
func (s *Service) Meant(r Request) (Snapshot, error) {
	current, err := s.current(r)
	hasNone := errors.Is(err, ErrGone)
	if err != nil && !hasNone {
		return Snapshot{}, err
	}
	if current.Over() {
		return current, s.whichAfterAnEnd(r)
	}
	below, err := s.postedSince(r)
	switch {
	case err != nil:
		return Snapshot{}, err
	case hasNone && len(below) == 0:
		return Snapshot{}, ErrNoGame
	case hasNone && s.hasGameHere(r):
		return Snapshot{}, s.whichAfterAnEnd(r)
	case hasNone:
		return below[0], nil
	case len(below) > 0:
		return Snapshot{}, &WhichGame{Choices: append([]Snapshot{current}, below...)}
	}
	return current, nil
}

func (s *Service) postedSince(r Request) (games []Snapshot, err error) {
	const mostOffered = 4
	ids, err := s.store.PostedSince(r.Player, r.Channel)
	for _, id := range ids {
		if game, err := s.Game(id); err == nil && len(games) < mostOffered {
			games = append(games, game)
		}
	}
	return games, err
}

// hasGameHere is true of a player whose current game was discarded, while they have others.
func (s *Service) hasGameHere(r Request) bool {
	games, _ := s.store.Unfinished(r.Player, r.Channel, mostListed) // if they cannot be read, nor can the one that is meant
	return slices.ContainsFunc(games, func(g *storage.Game) bool { return g.Channel == r.Channel && !g.Match.Rules().Shared() })
}

// whichAfterAnEnd gives nil if there is nothing to choose.
func (s *Service) whichAfterAnEnd(r Request) error {
	others, err := s.Games(r)
	if len(others) == 0 {
		return err
	}
	// A front end may have room for only a few, so those on screen here come first.
	nearness := func(g Snapshot) int {
		switch {
		case g.Channel != r.Channel:
			return 0
		case g.Rules.Shared():
			return 2
		}
		return 1
	}
	slices.SortStableFunc(others, func(a, b Snapshot) int { return nearness(b) - nearness(a) })
	return &WhichGame{Ended: true, Choices: others}
}

// current knows a second delivery of a request, which would otherwise find the game as the first left it.
func (s *Service) current(r Request) (Snapshot, error) {
	id, err := s.store.Current(r.Player, r.Channel)
	if err != nil {
		return Snapshot{}, err
	}
	game, err := s.load(id)
	if err != nil {
		return Snapshot{}, err
	}
	if slices.Contains(game.Recent, r.ID) {
		return Snapshot{}, ErrRepeated
	}
	return s.snapshot(game)
}

// mostListed bounds the list that Games gives.
const mostListed = 25

// Games lists the player's games that are not over and can be shown in the
// channel, the one that they used last first. The channel's newest co-op game
// is among them, whether or not they have moved in it.
func (s *Service) Games(r Request) ([]Snapshot, error) {
	games, err := s.store.Unfinished(r.Player, r.Channel, mostListed-1)
	if err != nil {
		return nil, fmt.Errorf("list games: %w", err)
	}
	lastUsed := s.lastUsedBy(r.Player)
	slices.SortStableFunc(games, func(a, b *storage.Game) int { return lastUsed(b).Compare(lastUsed(a)) })
	if id, err := s.store.NewestCoop(r.Channel); err == nil && !slices.ContainsFunc(games, func(g *storage.Game) bool { return g.ID == id }) {
		place := len(games)
		if current, _ := s.store.Current(r.Player, r.Channel); current == id {
			place = 0 // the player has asked for it, though they have no seat yet
		}
		if coop, err := s.store.Game(id); err == nil {
			games = slices.Insert(games, place, coop)
		}
	}
	list := make([]Snapshot, len(games))
	for i, game := range games {
		if list[i], err = s.snapshot(game); err != nil {
			return nil, err
		}
	}
	return list, nil
}

// LastUsed gives when the player last did anything with a game, or zero if it is gone.
func (s *Service) LastUsed(p match.Player, id uint64) time.Time {
	game, err := s.load(id)
	if err != nil {
		return time.Time{}
	}
	return s.lastUsedBy(p)(game)
}

// lastUsedBy counts a mere look too. That is not saved with the game, since it would redraw everyone's board.
func (s *Service) lastUsedBy(p match.Player) func(*storage.Game) time.Time {
	attended, _ := s.store.Attended(p) // without it, the games' own times serve
	return func(g *storage.Game) time.Time {
		used := g.Match.Touched()
		if seat := slices.Index(g.Match.Players(), p); seat >= 0 && seat < len(g.Used) {
			used = g.Used[seat]
		}
		if looked := timeOfID(attended[g.ID]); looked.After(used) {
			return looked
		}
		return used
	}
}
