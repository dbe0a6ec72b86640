package bot

import (
	"fmt"
	"testing"
	"time"
)

func TestGamesOfOneDayAreToldApart(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	var ended []time.Time
	for range 2 {
		w.Advance(time.Hour)
		ended = append([]time.Time{w.game(alice.winIn(20)).Match.Touched()}, ended...)
	}
	list := alice.slash("/games")
	for i, at := range ended {
		w.shows(list, fmt.Sprintf("`%2d` ✅ Beginner · <t:%d:d> <t:%[2]d:t>", i+1, at.Unix()))
		option, when := list.Menus()[0].Options[i], at.UTC().Format("Jan 2 · 15:04 UTC")
		if option.Label != fmt.Sprintf("%d. Beginner · 20.00 s", i+1) || option.Description != when+" · No-guess" {
			t.Errorf("the game that ended at %s is offered as %+v", when, option)
		}
	}
}
