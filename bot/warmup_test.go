package bot

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
)

// warmUpOf reads a post's position from its first cell, and checks that no other says more.
func (w *world) warmUpOf(post message) engine.View {
	w.t.Helper()
	first, _ := screen.ParsePath(post.Buttons()[0].CustomID)
	warmUp, _, _ := screen.WarmUpTap(first.Arg)
	view, err := warmUp.View()
	if err != nil {
		w.t.Fatal(err)
	}
	for i, button := range post.Buttons()[:view.Cells()] {
		cell := view.CellAt(i)
		if button.CustomID != strings.Replace(first.String(), "A1", cell.String(), 1) || (button.Label == cell.String()) != (view.At(cell) == engine.Covered) {
			w.t.Fatalf("%v is %+v on\n%s", cell, button, post)
		}
	}
	return view
}

func TestEveryTapOnAWarmUpIsExplainedInPrivate(t *testing.T) {
	w := newPostWorld(t)
	alice := w.join("Alice").in(w.channel)
	post := w.nextPost(6 * time.Hour)
	for _, alice.Locale = range []string{"en-US", "zh-CN", "en-US"} {
		w.restart()
		view := w.warmUpOf(post)
		analysis, err := solver.Analyze(view)
		if err != nil || len(analysis.Safe) == 0 {
			t.Fatalf("nothing is safe (%v) on\n%s", err, post)
		}
		for i, button := range post.Buttons()[:view.Cells()] {
			if button.Disabled {
				continue
			}
			answer, cell := alice.click(post, button.CustomID), view.CellAt(i)
			safe := slices.Contains(analysis.Safe, cell)
			named := slices.ContainsFunc(solver.Patterns(), func(p solver.Pattern) bool {
				return strings.Contains(strings.ToLower(answer.Text()), "**"+narrate.PatternName(alice.words(), p))
			})
			if w.tells(answer, alice.words().Say("puzzle.daily")); !named || strings.Contains(answer.Text(), "✅") != safe ||
				view.At(cell) == engine.Covered && strings.Contains(answer.Text(), "❌") == safe {
				t.Errorf("%v is safe: %v, and was answered with\n%s", cell, safe, answer)
			}
		}
		if w.now(post).Edits > 0 {
			t.Errorf("taps changed the post to\n%s", w.now(post))
		}
		post = w.nextPost(24 * time.Hour)
	}
	w.hasPosted(4)
	if profile, err := w.store.Load().Profile(match.Player(alice.ID)); err != nil || profile.Name != "" {
		t.Errorf("the taps stored %+v, %v", profile, err)
	}
}

func TestAWarmUpTakesAnotherTryAndLeadsToThePuzzle(t *testing.T) {
	w := newPostWorld(t)
	alice, post := w.join("Alice").in(w.channel), w.nextPost(6*time.Hour)
	view := w.warmUpOf(post)
	analysis, _ := solver.Analyze(view)
	unproved := slices.IndexFunc(post.Buttons(), func(b discordsim.Component) bool {
		return b.Label != "" && !slices.Contains(analysis.Safe, cellNamed(b.Label))
	})
	missed := alice.click(post, post.Buttons()[unproved].CustomID)
	w.tells(alice.pressAfter(200*time.Millisecond, missed, analysis.Safe[0].String()), "❌") // the second half of a double tap
	w.tells(alice.pressAfter(time.Second, missed, analysis.Safe[0].String()), "✅ **"+analysis.Safe[0].String()+"** is safe")
	w.tells(alice.click(w.now(missed), "Daily puzzle"), "Daily puzzle 2026-03-04", "mines left")

	for _, arg := range []string{"", "A1", "Z9.5x5:3,00000,00000,11211,.....,.....", "A1.5x5:3,80000,00000,11211,.....,.....", "A1.2x2:1,..,.."} {
		w.lacks(alice.raw(post, screen.Path{Verb: screen.TapWarmUp, Arg: arg}.String()), "[A1]", "[A5]")
	}
}
