package storage

import (
	"errors"
	"fmt"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// Preferences are a player's choices. Each zero value is the default.
type Preferences struct {
	Level    engine.Level
	Board    match.Board
	Display  Display
	Controls Controls
	// Zoom is kept as stored, and no longer read: see Whole.
	PlainFlags, Zoom bool
	// HideName keeps the player's name off the global tables.
	HideName bool
	Theme    string
	// Whole shows wide boards whole, where by default they are zoomed.
	Whole bool
	// Private shows solo games to their player alone.
	Private bool
}

// Profile is what is known of a player, besides their results.
type Profile struct {
	Name, Locale string
	Preferences
	// SignInKey is the secret that signs the player in to the tap board, or empty.
	SignInKey string
	// Lessons is the player's progress in the lessons, in the caller's encoding.
	Lessons string
}

// Profile gives the zero Profile for an unknown player. So it does for a
// damaged one, which would otherwise keep its player from every game.
func (s *Store) Profile(p match.Player) (Profile, error) {
	return read(s, func(t *txn) (Profile, error) { return t.profile(p), nil })
}

func (t *txn) profile(p match.Player) (profile Profile) {
	if t.load(profilesBucket, idKey(p), profile.fields) != nil {
		return Profile{}
	}
	return profile
}

// Names gives the stored names of those players who have one.
func (s *Store) Names(players ...match.Player) (map[match.Player]string, error) {
	return read(s, func(t *txn) (map[match.Player]string, error) {
		names := make(map[match.Player]string, len(players))
		for _, p := range players {
			if name := t.profile(p).Name; name != "" {
				names[p] = name
			}
		}
		return names, nil
	})
}

// ChangePreferences applies change to the actor's preferences, and gives the
// outcome. It may call change more than once, each time on the stored values.
func (s *Store) ChangePreferences(by Actor, change func(*Preferences)) (Preferences, error) {
	profile, err := s.ChangeProfile(by, func(p *Profile) {
		if change != nil {
			change(&p.Preferences)
		}
	})
	return profile.Preferences, err
}

// ChangeProfile is ChangePreferences for the whole profile.
func (s *Store) ChangeProfile(by Actor, change func(*Profile)) (profile Profile, err error) {
	err = s.write(func(t *txn) (err error) {
		profile, err = t.changeProfile(by, change)
		return err
	})
	if err != nil {
		return Profile{}, err
	}
	return profile, nil
}

// changeProfile notes the actor's name and locale, and applies change unless it is nil.
func (t *txn) changeProfile(by Actor, change func(*Profile)) (Profile, error) {
	old := t.profile(by.Player)
	profile := old
	if by.Name != "" {
		profile.Name = by.Name
	}
	if by.Locale != "" {
		profile.Locale = by.Locale
	}
	if change != nil {
		change(&profile)
	}
	if profile == old || by.Player == 0 {
		return old, nil
	}
	return profile, t.store(profilesBucket, idKey(by.Player), profile.fields)
}

// Career gives the zero Career for an unknown player. A damaged one is
// ErrDamaged until the player's next result starts it afresh.
func (s *Store) Career(p match.Player) (match.Career, error) {
	return read(s, func(t *txn) (match.Career, error) { return t.career(p) })
}

func (t *txn) career(p match.Player) (career match.Career, err error) {
	if err := t.load(careersBucket, idKey(p), careerFields(&career)); err != nil && !errors.Is(err, ErrNotFound) {
		return match.Career{}, fmt.Errorf("career of player %d: %w", p, err)
	}
	return career, nil
}
