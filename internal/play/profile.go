package play

import (
	"cmp"
	cryptorand "crypto/rand"
	"errors"
	"fmt"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// Profile is what a front end may know of a player.
type Profile struct {
	Name, Locale string
	// Preferences are as stored: a zero value means the default.
	Preferences storage.Preferences
}

// Profile gives the zero Profile for an unknown player.
func (s *Service) Profile(p match.Player) (Profile, error) {
	stored, err := s.store.Profile(p)
	if err != nil {
		return Profile{}, fmt.Errorf("load a profile: %w", err)
	}
	return Profile{stored.Name, stored.Locale, stored.Preferences}, nil
}

// Preferences gives the player's choices, with the default level and board filled in.
func (s *Service) Preferences(p match.Player) (storage.Preferences, error) {
	profile, err := s.Profile(p)
	return withDefaults(profile.Preferences), err
}

func withDefaults(p storage.Preferences) storage.Preferences {
	p.Level, p.Board = cmp.Or(p.Level, engine.Beginner), cmp.Or(p.Board, match.NoGuess)
	return p
}

// ChangePreferences applies change, perhaps more than once, and gives the outcome.
func (s *Service) ChangePreferences(r Request, change func(*storage.Preferences)) (storage.Preferences, error) {
	changed, err := s.store.ChangePreferences(r.actor(), change)
	return changed, notSaved(err)
}

// RememberLocale keeps the player's language for requests that do not tell it. It
// writes nothing while the stored locale is of the same language.
func (s *Service) RememberLocale(r Request, sameLanguage func(a, b string) bool) error {
	profile, err := s.Profile(r.Player)
	if err != nil || r.Locale == "" || sameLanguage(r.Locale, profile.Locale) {
		return err
	}
	_, err = s.store.ChangePreferences(storage.Actor{Player: r.Player, Locale: r.Locale}, nil)
	return notSaved(err)
}

// Career gives all of a player's results.
func (s *Service) Career(p match.Player) (match.Career, error) {
	career, err := s.store.Career(p)
	if err != nil {
		return match.Career{}, fmt.Errorf("load a career: %w", err)
	}
	return career, nil
}

// UsualClass is where the player's last ranked win belongs, or with none where their next would.
func (s *Service) UsualClass(p match.Player) (match.Class, error) {
	career, err := s.Career(p)
	if career.LastRanked != (match.Class{}) || err != nil {
		return career.LastRanked, err
	}
	saved, err := s.Preferences(p)
	return match.Class{Level: saved.Level, Board: saved.Board}, err
}

// SignInKey gives the player's own secret for signing them in, and makes one if they have none.
func (s *Service) SignInKey(r Request) ([]byte, error) {
	if key, err := s.StoredSignInKey(r.Player); key != nil || err != nil {
		return key, err
	}
	fresh := cryptorand.Text()
	profile, err := s.store.ChangeProfile(r.actor(), func(p *storage.Profile) { p.SignInKey = cmp.Or(p.SignInKey, fresh) })
	return []byte(profile.SignInKey), notSaved(err)
}

// StoredSignInKey gives nil for a player who has no key, as after Forget.
func (s *Service) StoredSignInKey(p match.Player) ([]byte, error) {
	profile, err := s.store.Profile(p)
	if err != nil || profile.SignInKey == "" {
		return nil, err
	}
	return []byte(profile.SignInKey), nil
}

// Forget erases everything stored about the player, and tells those who watch
// their games and races.
func (s *Service) Forget(r Request) error {
	changed, err := s.store.Forget(r.Player, r.At)
	for _, id := range changed.Games {
		s.announceStored(id)
	}
	for _, id := range s.watchers.watched() {
		if _, err := s.store.Game(id); errors.Is(err, ErrGone) {
			s.watchers.tellErased(id)
		}
	}
	for _, id := range changed.Races {
		s.settleAndTell(id, r.At) // there may be nobody left to wait for
	}
	return notSaved(err)
}

// TellDamage calls tell if damage has cost the player a record. It does so once, unless tell fails.
func (s *Service) TellDamage(p match.Player, tell func(storage.Damage) error) error {
	profile, err := s.store.Profile(p)
	if err != nil || profile.Damaged == (storage.Damage{}) {
		return err
	}
	// The mark is taken before the telling, so that two requests at once do not both tell.
	var lost storage.Damage
	_, err = s.store.ChangeProfile(storage.Actor{Player: p}, func(p *storage.Profile) { lost, p.Damaged = p.Damaged, storage.Damage{} })
	if err != nil || lost == (storage.Damage{}) {
		return notSaved(err)
	}
	if err := tell(lost); err != nil {
		_, notKept := s.store.ChangeProfile(storage.Actor{Player: p}, func(p *storage.Profile) { p.Damaged = lost })
		return errors.Join(err, notKept)
	}
	return nil
}
