package web

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
)

// leaks searches a message for the hidden mines, whatever field holds them: as
// symbols on a board, as cell numbers, or by name.
func leaks(value any, view engine.View, mines []int) (found []string) {
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			if key == "pass" {
				continue // random letters could spell a cell's name; its length shows that it has no room for mines
			}
			for _, leak := range leaks(inner, view, mines) {
				found = append(found, key+": "+leak)
			}
		}
	case []any:
		for _, inner := range value {
			if cell, isNumber := inner.(float64); isNumber && slices.Contains(mines, int(math.Round(cell))) {
				found = append(found, "lists "+view.CellAt(int(cell)).String())
			}
			found = append(found, leaks(inner, view, mines)...)
		}
	case string:
		words := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(" *.,:", r) })
		for _, mine := range mines {
			if name := view.CellAt(mine).String(); len(value) == view.Cells() && value[mine] != '.' || slices.Contains(words, name) {
				found = append(found, "shows "+name)
			}
		}
	}
	return found
}

// leaked also checks that every covered safe cell looks like every covered mine.
func (c *client) leaked(mines, safe []int) (found []string) {
	view := c.stored(c.board.Game).View
	for _, data := range c.received {
		var anything any
		must(0, json.Unmarshal(data, &anything))(c.t)
		found = append(found, leaks(anything, view, slices.Concat(mines, safe))...)
		strict := json.NewDecoder(bytes.NewReader(data))
		strict.DisallowUnknownFields()
		must(0, strict.Decode(new(update)))(c.t)
	}
	return found
}

func TestNothingSentToThePageHoldsAHiddenMine(t *testing.T) {
	w := newWorld(t, options{})
	_, attempt := w.enterRace()
	duel := must(w.games.Challenge(w.press(w.alice), engine.Intermediate, play.Opponent{Player: match.Player(w.discord.Bot().ID), Bot: true}))(t).ID
	for name, game := range map[string]uint64{
		"solo": w.newGame(w.alice, match.Solo, engine.Expert), "co-op": w.newGame(w.bob, match.Coop, engine.Expert),
		"daily": must(w.games.Daily(t.Context(), w.press(w.alice), false))(t).ID, "race": attempt, "duel": duel,
	} {
		c := w.open(w.alice, game)
		rules := w.stored(game).Rules
		if !w.stored(game).Dealt {
			c.openMiddle()
		}
		for range 2 {
			_, safe := w.hidden(game)
			c.tap("open", safe[0])
		}
		if name != "solo" {
			c.hitMine() // costs a life, scores, or ends a game whose mines stay hidden
		}
		for _, command := range []string{"undo", "harder", "claim"} {
			c.do(command)
		}
		if !rules.Aids {
			c.confirmed("hint")
			c.confirmed("odds")
		}
		c.received = append(c.received, w.signIn(message{Pass: c.pass}).received...)
		mines, safe := w.hidden(game)
		if found := c.leaked(mines, safe); len(mines) == 0 || len(found) > 0 {
			t.Errorf("%s: with %d mines hidden, the page was sent %q", name, len(mines), found)
		}
		want(t, "the length of a pass", len(c.pass), 98)

		// A review names the cells that the open numbers prove, so only its boards are searched.
		if review := c.do("why").Review; review != nil {
			review.Summary, review.Frame = nil, nil
			for i := range review.Moments {
				review.Moments[i].Note = note{}
			}
			var anything any
			must(0, json.Unmarshal(must(json.Marshal(review))(t), &anything))(t)
			want(t, name+": what its review shows", strings.Join(leaks(anything, w.stored(game).View, slices.Concat(mines, safe)), " "), "")
		} else {
			want(t, name+" has a review", rules.Preset, false)
		}

		if name == "solo" { // the search must be able to find
			c.hitMine()
			want(t, "finding the mines that a loss shows", len(c.leaked(mines, nil)) >= len(mines), true)
		}
	}
}
