package storage

import (
	"encoding/json"
	"slices"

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
	Lessons   Lessons
	// Damaged is what damage has cost the player. Whoever tells them clears it.
	Damaged Damage
}

// Damage names the records of a player that were damaged, and that no backup could mend.
// The player is then made private and hidden.
type Damage struct {
	// Profile means their settings and lessons.
	Profile bool
	// Career means their statistics and streaks.
	Career bool
}

// Profile gives the zero Profile for an unknown player.
func (s *Store) Profile(p match.Player) (Profile, error) {
	return read(s, func(t *txn) (Profile, error) { return t.profile(p), nil })
}

func (t *txn) profile(p match.Player) (profile Profile) {
	t.loadLasting(profilesBucket, idKey(p), profile.fields)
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

// Career gives the zero Career for an unknown player.
func (s *Store) Career(p match.Player) (match.Career, error) {
	return read(s, func(t *txn) (match.Career, error) { return t.career(p), nil })
}

func (t *txn) career(p match.Player) (career match.Career) {
	t.loadLasting(careersBucket, idKey(p), careerFields(&career))
	return career
}

// Lessons is a player's progress in the lessons, as JSON. Format 2 kept the position of the current one there too.
type Lessons string

type lessonProgress struct {
	Finished []match.Topic `json:"finished"`
}

// Finished lists each topic that was ever solved.
func (l Lessons) Finished() []match.Topic {
	var progress lessonProgress
	_ = json.Unmarshal([]byte(l), &progress) // a newcomer's is empty
	return progress.Finished
}

func (l Lessons) with(topic match.Topic) Lessons {
	others := slices.DeleteFunc(l.Finished(), func(other match.Topic) bool { return other == topic })
	text, _ := json.Marshal(lessonProgress{append(others, topic)}) // strings always encode
	return Lessons(text)
}
