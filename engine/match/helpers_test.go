package match_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

const alice, bob, carol match.Player = 1, 2, 3

// miniBoard has a 3BV of 5: the opening at A1, then E1, A5, C5 and D5.
const (
	miniBoard  = "...*. ..... ..... *.... .*..*"
	miniOpened = "001.. 00111 11000 .2111 ....."
	miniRest   = "e1 a5 c5 d5"
)

var noon = time.Date(2026, time.March, 4, 12, 0, 0, 0, time.UTC)

func second(n int) time.Time { return noon.Add(time.Duration(n) * time.Second) }

// sitting is a match whose dealer always lays one layout.
type sitting struct {
	*match.Match
	t      *testing.T
	layout engine.Layout
	kind   match.Board
	deals  int
}

func settings(mode match.Mode, level engine.Level) match.Settings {
	return match.Settings{Mode: mode, Level: level, Spec: level.Spec(), Board: match.Classic}
}

// sit starts Alice's match at noon.
func sit(t *testing.T, s match.Settings, picture string) *sitting {
	t.Helper()
	layout := testkit.Layout(t, picture)
	s.Spec = layout.Spec()
	m, err := match.New(s, alice, noon)
	must(t, err)
	return &sitting{Match: m, t: t, layout: layout, kind: s.Board}
}

func mini(t *testing.T, mode match.Mode) *sitting {
	t.Helper()
	return sit(t, settings(mode, engine.Mini), miniBoard)
}

func (s *sitting) deal(match.Settings, engine.Cell) (engine.Layout, match.Board) {
	s.deals++
	return s.layout, s.kind
}

func (s *sitting) try(p match.Player, at time.Time, text string) error {
	s.t.Helper()
	moves, err := engine.ParseMoves(text, engine.Open, s.Settings().Spec.Size)
	must(s.t, err)
	_, err = s.Play(match.Chat, p, at, moves, s.deal)
	return err
}

// turns plays messages, with semicolons between them, each a second after the last change.
func (s *sitting) turns(p match.Player, messages string) *sitting {
	s.t.Helper()
	for text := range strings.SplitSeq(messages, ";") {
		must(s.t, s.try(p, s.next(), text))
	}
	return s
}

func (s *sitting) next() time.Time { return s.Touched().Add(time.Second) }

// cells lists the layout's mines, or its safe cells.
func (s *sitting) cells(mines bool) (names []string) {
	for i := range s.layout.Spec().Cells() {
		if c := s.layout.Spec().CellAt(i); s.layout.IsMine(c) == mines {
			names = append(names, c.String())
		}
	}
	return names
}

// clear wins in two turns.
func (s *sitting) clear(p match.Player) *sitting {
	s.t.Helper()
	safe := s.cells(false)
	return s.turns(p, safe[0]+";"+strings.Join(safe, " "))
}

func (s *sitting) outcomes() map[match.Player][]match.Outcome {
	outcomes := map[match.Player][]match.Outcome{}
	for _, r := range s.Results() {
		outcomes[r.Player] = append(outcomes[r.Player], r.Outcome)
	}
	return outcomes
}

type outcomes = map[match.Player][]match.Outcome

func cell(t *testing.T, name string) engine.Cell {
	t.Helper()
	c, err := engine.ParseCell(name)
	must(t, err)
	return c
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func refused(t *testing.T, what string, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("%s: got the error %v, want %v", what, err, want)
	}
}
