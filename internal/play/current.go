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
	// Current is the game that the player was in. It may have ended.
	Current Snapshot
	Choices []Snapshot
}

func (*WhichGame) Error() string { return "the player must say which game they mean" }

// Meant gives the game that a typed move means: the player's current one in the
// channel, or else the channel's newest co-op game. It gives one that has ended
// only where there is no other, so that the refusal can say so. The error may be
// ErrNoGame or a *WhichGame.
func (s *Service) Meant(r Request) (Snapshot, error) {
	current, err := s.current(r)
	if errors.Is(err, ErrGone) {
		if current, err = s.peekFound(s.store.NewestCoop(r.Channel)); errors.Is(err, ErrGone) {
			err = ErrNoGame
		}
		return current, err
	} else if err != nil {
		return Snapshot{}, err
	}
	if current.Over() {
		others, err := s.Games(r)
		if len(others) == 0 {
			return current, err
		}
		// A front end may have room for only a few, so those on screen here come first.
		nearness := func(g Snapshot) int {
			switch {
			case g.Channel != r.Channel:
				return 0
			case g.Rules.Shared:
				return 2
			}
			return 1
		}
		slices.SortStableFunc(others, func(a, b Snapshot) int { return nearness(b) - nearness(a) })
		return Snapshot{}, &WhichGame{current, others}
	}
	switch coop, err := s.peekFound(s.store.UnseenCoop(r.Player, r.Channel)); {
	case errors.Is(err, ErrGone), err == nil && coop.ID == current.ID:
		return current, nil
	case err != nil:
		return Snapshot{}, err
	default:
		return Snapshot{}, &WhichGame{current, []Snapshot{current, coop}}
	}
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

// peekFound is Peek for the result of a look-up.
func (s *Service) peekFound(id uint64, err error) (Snapshot, error) {
	if err != nil {
		return Snapshot{}, err
	}
	return s.Peek(id)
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
	slices.SortStableFunc(games, func(a, b *storage.Game) int { return lastUsed(b, r.Player).Compare(lastUsed(a, r.Player)) })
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

func lastUsed(g *storage.Game, p match.Player) time.Time {
	if seat := slices.Index(g.Match.Players(), p); seat >= 0 && seat < len(g.Used) {
		return g.Used[seat]
	}
	return g.Match.Touched()
}
