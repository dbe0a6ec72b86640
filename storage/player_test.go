package storage

import (
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

var everyPreference = Preferences{Level: engine.Expert, Board: match.Classic, Display: Image, Controls: Buttons, PlainFlags: true, Zoom: true, HideName: true, Theme: "contrast"}

func (w *world) prefer(by Actor, wanted Preferences) {
	w.t.Helper()
	changed, err := w.ChangePreferences(by, func(p *Preferences) { *p = wanted })
	must(w.t, err)
	same(w.t, "preferences", changed, wanted)
}

func (w *world) wantProfile(of Actor, want Profile) {
	w.t.Helper()
	profile, err := w.Profile(of.Player)
	must(w.t, err)
	profile.counted = countedIn{}
	same(w.t, "profile", profile, want)
}

func TestAProfileFollowsItsPlayer(t *testing.T) {
	w := newWorld(t)
	w.wantProfile(alice, Profile{})
	w.prefer(alice, everyPreference)
	w.start(Actor{Player: alice.Player, Name: "爱丽丝 *@everyone*"}, mini)
	if failure(w.ChangePreferences(alice, func(p *Preferences) { p.Level = "nightmare" })) == nil {
		t.Error("an unknown level was stored")
	}
	w.restart()
	w.wantProfile(alice, Profile{Name: "爱丽丝 *@everyone*", Locale: alice.Locale, Preferences: everyPreference})
	names, err := w.Names(alice.Player, bob.Player)
	must(t, err)
	same(t, "names", names, map[match.Player]string{alice.Player: "爱丽丝 *@everyone*"})
}
