package play

import (
	"errors"
	"fmt"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// In this file, guild zero stands for the global tables. Who may strike is
// Discord's to say, so the caller checks it.

// Strike keeps a player out of a server's tables until Lift.
func (s *Service) Strike(guild uint64, p match.Player) error {
	return notSaved(s.store.Strike(guild, p))
}

// Lift brings a player's entries back, and reports whether they were struck.
func (s *Service) Lift(guild uint64, p match.Player) (lifted bool, err error) {
	if err = s.store.Lift(guild, p); errors.Is(err, storage.ErrNotFound) {
		return false, nil
	}
	return err == nil, notSaved(err)
}

// isStruck reports whether a player is kept out of a server's tables.
func (s *Service) isStruck(guild uint64, p match.Player) (bool, error) {
	page, err := s.Leaderboard(storage.Table{Contest: match.Ladder, Guild: guild}, p, 0, 0)
	return page.Struck, err
}

// Struck says which tables a player is kept out of.
type Struck struct{ Global, Server bool }

// StruckFrom gives the tables in which a strike keeps the asker's own win from ranking. For any other game it gives none.
func (s *Service) StruckFrom(r Request, game Snapshot) (struck Struck, err error) {
	if game.State != match.Won || !game.Rules.Ranked || game.Ending.Unranked != "" || game.SeatOf(r.Player) != 0 {
		return Struck{}, nil
	}
	if struck.Global, err = s.isStruck(0, r.Player); err == nil && r.Guild != 0 {
		struck.Server, err = s.isStruck(r.Guild, r.Player)
	}
	return struck, err
}

// Listed is a player as a server's tables name them.
type Listed struct {
	Player match.Player
	// Name is empty if none is stored, or if the player hides it, which Hidden tells.
	Name   string
	Hidden bool
}

// Listed names a player as a server's tables do.
func (s *Service) Listed(guild uint64, p match.Player) (Listed, error) {
	profile, err := s.Profile(p)
	if guild == 0 && profile.Preferences.HideName {
		return Listed{Player: p, Hidden: true}, err
	}
	return Listed{Player: p, Name: profile.Name}, err
}

// Strikes is a page of the list of struck players.
type Strikes struct {
	Players []Listed
	// Number counts pages from zero, and Total the players on all of them.
	Number, Total int
}

// Strikes gives a page of a server's struck players, or the last page if there are fewer.
func (s *Service) Strikes(guild uint64, number, size int) (Strikes, error) {
	all, err := s.store.Struck(guild)
	if err != nil {
		return Strikes{}, fmt.Errorf("list the strikes: %w", err)
	}
	page := Strikes{Number: min(number, max(0, len(all)-1)/size), Total: len(all)}
	rest := all[page.Number*size:]
	for _, p := range rest[:min(size, len(rest))] {
		listed, err := s.Listed(guild, p)
		if err != nil {
			return Strikes{}, err
		}
		page.Players = append(page.Players, listed)
	}
	return page, nil
}
