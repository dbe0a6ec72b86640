package engine_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

// Most cases share one layout. Its numbers are on the right.
//
//	...*.   001*1
//	.....   00111
//	.....   11011
//	*...*   *101*
const field = "...*. ..... ..... *...*"

func TestRules(t *testing.T) {
	for _, c := range []struct {
		name, mines  string
		rules        engine.Rules
		typed, want  string
		made         string // what the last message came to
		status       engine.Status
		falseFullSet bool
	}{
		{name: "a number opens alone", mines: field, typed: "c1", made: "open C1", want: `
			..1..
			.....
			.....
			.....`},
		{name: "a number counts all eight neighbours", mines: "***. *.*. ***.", typed: "b2", made: "open B2", want: `
			....
			.8..
			....`},
		{name: "a zero spreads in eight directions", mines: field, typed: "a1", made: "open A1", want: `
			001..
			0011.
			1101.
			.101.`},
		{name: "a cascade stops at a flag", mines: field, typed: "flag c3; a1", made: "open A1", want: `
			001..
			001..
			11F..
			.....`},
		{name: "a flagged mine cannot be opened", mines: field, typed: "flag d1; d1", want: "...F. ..... ..... ....."},
		{name: "an open cell takes no flag", mines: field, typed: "c1; flag c1", want: "..1.. ..... ..... ....."},
		{name: "a batch skips what it has opened", mines: field, typed: "a1 b2 c3", made: "open A1", want: "001.. 0011. 1101. .101."},

		{name: "a narrow cascade never goes diagonally", mines: field, rules: engine.Narrow, typed: "a1", made: "open A1", want: `
			001..
			001..
			11...
			.....`},
		{name: "a narrow cascade opens no two", mines: "..* ... ..* ...", rules: engine.Narrow, typed: "a1", made: "open A1", want: `
			01.
			0..
			01.
			01.`},

		{name: "one typed cell toggles its flag", mines: field, typed: "flag a1; flag a1", made: "unflag A1", want: "..... ..... ..... ....."},
		{name: "repeating several flags is harmless", mines: field, typed: "flag a1 b1; flag a1 b1", want: "FF... ..... ..... ....."},
		{name: "repeating an unflag is harmless", mines: field, typed: "flag a1 b1; unflag a1; unflag a1", want: ".F... ..... ..... ....."},

		{name: "a chord opens the other neighbours, and cascades", mines: field, typed: "c2; flag d1; chord c2", made: "chord C2", want: `
			001F.
			0011.
			1101.
			.101.`},
		{name: "too few flags refuse a chord", mines: field, typed: "c2; chord c2", want: "..... ..1.. ..... ....."},
		{name: "too many flags refuse a chord", mines: field, typed: "c2; flag c1 d1; chord c2", want: "..FF. ..1.. ..... ....."},
		{name: "a covered cell cannot be chorded", mines: field, typed: "chord a1", want: "..... ..... ..... ....."},
		{name: "typing one open number chords it", mines: field, typed: "e1; flag d1; e1", made: "chord E1", want: "...F1 ...11 ..... ....."},
		{name: "typing several open numbers does not", mines: field, typed: "e1 c1; flag d1; e1 c1", want: "..1F1 ..... ..... ....."},
		{name: "a zero chords a cell that lost its flag", mines: field, typed: "flag b1; a1; flag b1; a1", made: "chord A1", want: "001.. 0011. 1101. .101."},
		{name: "a chord beside a wrong flag loses", mines: field, typed: "e1; flag d2; chord e1", made: "chord E1", status: engine.Lost, want: `
			...X1
			...!.
			.....
			*...*`},

		{name: "a sweep goes back for what it made possible", mines: field, typed: "d4; flag e4 d1; sweep", made: "chord D4 D2", status: engine.Won, want: `
			001F1
			00111
			11011
			F101F`},
		{name: "a sweep with nothing to do makes no move", mines: field, typed: "c1; sweep", want: "..1.. ..... ..... ....."},
		{name: "a sweep stops at a mine", mines: field, typed: "e1 b4; flag d2 a4; sweep", made: "chord E1", status: engine.Lost, want: `
			...X1
			...!.
			.....
			F1..*`},

		{name: "a loss shows mines and wrong flags, and keeps right ones", mines: field, typed: "c1; flag a1 d1; a4", made: "open A4", status: engine.Lost, want: `
			!.1F.
			.....
			.....
			X...*`},
		{name: "opening every safe cell wins and flags the rest", mines: field, typed: "a1 e1 e2; e3", made: "open E3", status: engine.Won, want: "001F1 00111 11011 F101F"},
		{name: "flagging exactly the mines wins and opens the rest", mines: field, typed: "c1; flag d1 a4; flag e4", made: "flag E4", status: engine.Won, want: "001F1 00111 11011 F101F"},
		{name: "flags prove nothing before the first open", mines: field, typed: "flag d1 a4; flag e4", made: "flag E4", want: "...F. ..... ..... F...F"},
		{name: "a full set with a wrong flag plays on, marked", mines: field, typed: "c1; flag d1 a4; flag a1", made: "flag A1", falseFullSet: true, want: "F.1F. ..... ..... F...."},
		{name: "passing through a full set marks it too", mines: field, typed: "c1; flag a1 d1 a4 e4", made: "flag A1 D1 A4 E4", falseFullSet: true, want: "F.1F. ..... ..... F...F"},
		{name: "clearing the spare flag wins, still marked", mines: field, typed: "c1; flag a1 d1 a4 e4; unflag a1", made: "unflag A1", status: engine.Won, falseFullSet: true, want: "001F1 00111 11011 F101F"},

		{name: "a hunt shows a mine and plays on", mines: field, rules: engine.Hunt, typed: "d1; a1", made: "open A1", want: "001*. 0011. 1101. .101."},
		{name: "a hunt's mine is found once", mines: field, rules: engine.Hunt, typed: "d1; d1", want: "...*. ..... ..... ....."},
		{name: "a hunt outlasts its safe cells", mines: "*. ..", rules: engine.Hunt, typed: "b1 a2 b2; a1", made: "open A1", want: "*1 11"},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := drawnGame(t, c.rules, c.mines)
			if made := describe(playTyped(t, g, c.typed)); made != c.made {
				t.Errorf("made %q; want %q", made, c.made)
			}
			if g.Status() != c.status || g.HadFalseFullSet() != c.falseFullSet {
				t.Errorf("status %d, false full set %t; want %d, %t", g.Status(), g.HadFalseFullSet(), c.status, c.falseFullSet)
			}
			if c.status == engine.Lost {
				wantRows(t, g.Disclose(), c.want)
			} else {
				wantRows(t, g.View(), c.want)
			}
		})
	}
}

func TestOnlyDiscloseShowsHiddenMines(t *testing.T) {
	g := drawnGame(t, engine.Standard, field)
	playTyped(t, g, "c1; flag a1 d1")
	wantRows(t, g.Disclose(), "!.1F. ..... ..... *...*")
	playTyped(t, g, "a4")
	wantRows(t, g.View(), "F.1F. ..... ..... X....")
	if v := g.Disclose(); v.Flags() != 2 || v.Opened() != 1 || v.Count(engine.Mine) != 1 {
		t.Errorf("counted %d flags, %d opened, %d mines in %s", v.Flags(), v.Opened(), v.Count(engine.Mine), testkit.Rows(v))
	}
}

func TestFlagsBeforeTheDealAreJudgedAtTheFirstOpen(t *testing.T) {
	for flags, won := range map[string]bool{"flag d1 a4 e4": true, "flag d1 a4 a1": false} {
		layout := testkit.Layout(t, field)
		g := undealtGame(t, layout.Spec(), engine.Standard)
		playTyped(t, g, flags)
		if g.Status() != engine.Playing || g.HadFalseFullSet() || g.Disclose().Count(engine.Flagged) != 3 {
			t.Errorf("%q was judged before the deal", flags)
		}
		must(t, g.Lay(layout))
		playTyped(t, g, "c1")
		if (g.Status() == engine.Won) != won || g.HadFalseFullSet() == won {
			t.Errorf("%q: status %d, false full set %t", flags, g.Status(), g.HadFalseFullSet())
		}
	}
}

func TestRefusedMovesChangeNothing(t *testing.T) {
	playing, lost, won := drawnGame(t, engine.Standard, field), drawnGame(t, engine.Standard, field), drawnGame(t, engine.Standard, field)
	playTyped(t, lost, "d1")
	playTyped(t, won, "c1 flag d1 a4 e4")
	for _, c := range []struct {
		game *engine.Game
		move engine.Move
		want error // nil for an error with no name
	}{
		{playing, engine.Move{Cell: engine.Cell{Column: 5}}, engine.ErrOffBoard},
		{playing, engine.Move{Cell: engine.Cell{Row: 4}}, engine.ErrOffBoard},
		{playing, engine.Move{Action: engine.Flag, Cell: engine.Cell{Column: -1, Row: 1}}, engine.ErrOffBoard},
		{playing, engine.Move{Action: engine.Chord, Cell: engine.Cell{Row: -1}}, engine.ErrOffBoard},
		{playing, engine.Move{Action: engine.Sweep + 1}, nil},
		{lost, engine.Move{Action: engine.Flag}, engine.ErrGameOver},
		{won, engine.Move{Action: engine.Sweep}, engine.ErrGameOver},
		{undealtGame(t, specOf(5, 4, 3), engine.Standard), engine.Move{}, engine.ErrNotDealt},
	} {
		before := testkit.Rows(c.game.View())
		if made, err := c.game.Play(c.move); err == nil || made != nil || c.want != nil && !errors.Is(err, c.want) {
			t.Errorf("%v gave %v, %v; want %v", c.move, made, err, c.want)
		}
		wantRows(t, c.game.View(), before)
	}
}

func TestGameRefusesABadSetup(t *testing.T) {
	layout := testkit.Layout(t, field)
	_, badSpec := engine.NewGame(specOf(5, 4, 20), engine.Standard)
	_, badRules := engine.NewGame(layout.Spec(), engine.Hunt+1)
	for name, err := range map[string]error{
		"no safe cell":       badSpec,
		"unknown rules":      badRules,
		"a second layout":    drawnGame(t, engine.Standard, field).Lay(layout),
		"the zero layout":    undealtGame(t, layout.Spec(), engine.Standard).Lay(engine.Layout{}),
		"another shape":      undealtGame(t, specOf(4, 5, 3), engine.Standard).Lay(layout),
		"another mine count": undealtGame(t, specOf(5, 4, 4), engine.Standard).Lay(layout),
	} {
		if err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestViewsAndLayoutsShareNothingWithTheGame(t *testing.T) {
	layout := testkit.Layout(t, field)
	mines := layout.Mines()
	g := undealtGame(t, layout.Spec(), engine.Standard)
	must(t, g.Lay(layout))
	earlier := g.View()
	clear(g.View().Tiles)
	clear(g.Disclose().Tiles)
	clear(layout.Mines())
	playTyped(t, g, "c1 d1")
	wantRows(t, earlier, "..... ..... ..... .....")
	wantRows(t, g.View(), "..1X. ..... ..... .....")
	if !slices.Equal(layout.Mines(), mines) {
		t.Errorf("the mines moved from %v to %v", mines, layout.Mines())
	}
}
