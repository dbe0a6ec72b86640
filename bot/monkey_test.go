package bot

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// The stand-in judges each answer, and the world fails the test for anything that the bot logs.
func TestRandomPressesGetLegalAnswers(t *testing.T) {
	t.Parallel()
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w, random := newWorld(t), rand.New(rand.NewPCG(seed, 0))
			place := []*discordsim.Place{w.server, w.NewServerWithoutBot()}[seed%2]
			owner, stranger := w.join("Owner").in(place), w.join("Stranger").in(place)
			owner.Locale, owner.ManageServer = []string{"en-US", "zh-CN"}[seed/2], true
			for range 16 {
				seen := []message{owner.slash(randomStart(random))}
				for range 25 {
					seen = append(seen, pressAtRandom(random, oneOf(random, owner, owner, owner, stranger), seen)...)
				}
			}
		})
	}
}

func TestEverySizeAndLookFitsAMessage(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	for _, size := range [][2]int{{2, 2}, {5, 4}, {5, 6}, {6, 5}, {11, 10}, {12, 10}, {11, 11}, {18, 2}, {2, 24}, {26, 4}, {30, 24}} {
		for _, look := range []string{"", "display:emoji controls:menus", "display:image controls:buttons"} {
			board := alice.slash(fmt.Sprintf("/minesweeper columns:%d rows:%d board:classic %s", size[0], size[1], look))
			if _, err := board.Button("Any cell"); err == nil {
				w.shows(alice.click(board, "Any cell"), "Pick any")
				alice.click(w.now(board), "Back")
			}
			w.shows(alice.click(board, "More…"), "Resign")
			w.shows(alice.slash("/resign"), "Resigned")
		}
	}
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func randomStart(random *rand.Rand) string {
	if random.IntN(4) == 0 {
		return oneOf(random, "/daily", "/duel", "/duel level:mini", "/duel level:intermediate", "/leaderboard", "/settings", "/help", "/forget")
	}
	size := engine.Size{Columns: 2 + random.IntN(oneOf(random, 4, 11, 29)), Rows: 2 + random.IntN(oneOf(random, 4, 10, 23))}
	mines := 1 + random.IntN(size.Cells()-1)
	if random.IntN(4) > 0 {
		mines = 1 + size.Cells()/8
	}
	return fmt.Sprintf("/minesweeper columns:%d rows:%d mines:%d board:classic %s %s %s", size.Columns, size.Rows, mines,
		oneOf(random, "", "display:emoji", "display:image"), oneOf(random, "", "controls:buttons", "controls:menus"),
		oneOf(random, "", "", "coop:true", "private:true", "cascade:narrow"))
}

// pressAtRandom uses a control on the newest or on a stale copy, and gives the messages that came of it.
func pressAtRandom(random *rand.Rand, p player, seen []message) []message {
	p.w.t.Helper()
	usable := slices.DeleteFunc(slices.Clone(seen), func(m message) bool {
		_, exists := p.w.Current(m)
		return !exists || m.Private && m.Asker.ID != p.ID || len(controlsOf(m)) == 0
	})
	if len(usable) == 0 {
		return nil
	}
	m := oneOf(random, usable[len(usable)-1], usable[len(usable)-1], oneOf(random, usable...))
	controls := slices.DeleteFunc(controlsOf(m), func(c discordsim.Component) bool { return c.Disabled })
	// Cells outnumber the other controls, so half the presses pass them over.
	control := oneOf(random, oneOf(random, controls...), oneOf(random, controls[max(0, len(controls)-7):]...))
	var values []string
	if control.Type != discordsim.Button {
		_, most := control.Picks()
		for _, option := range p.w.Offers(control, p.Place) {
			values = append(values, option.Value)
		}
		random.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
		values = values[:1+random.IntN(min(most, len(values)))]
	}
	action := discordsim.Pick(m, control.CustomID, values...)
	if !p.w.now(m).Offers(control.CustomID) {
		action = discordsim.Raw(m, control.CustomID, values...) // as if an edit had overtaken it
	} else if control.Type == discordsim.Button {
		action = discordsim.Click(m, control.CustomID)
	}
	reply := p.do(action)
	if reply.Callback == discordsim.OpenForm {
		reply = p.do(discordsim.Submit(reply.Form, oneOf(random, "a1", "b2 a2", "flag a1-b2", "zz", "")))
	}
	if reply.Callback == 0 {
		p.w.t.Fatalf("no answer to %s on\n%s", control.CustomID, m)
	}
	return append([]message{reply.Message}, reply.FollowUps...)
}
