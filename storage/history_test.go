package storage

import (
	"hash/crc32"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

func TestUndoneStepsSurviveARestartAndMayBeDamaged(t *testing.T) {
	w := newWorld(t)
	g := w.start(alice, mini)
	deal := func(match.Settings, engine.Cell) (engine.Layout, match.Board) { return layoutOf(mini.Spec), mini.Board }
	for _, c := range []engine.Cell{{Column: 1}, layoutOf(mini.Spec).Mines()[0]} {
		must(t, failure(g.Match.Play(match.Chat, alice.Player, w.wait(time.Second), []engine.Move{{Action: engine.Open, Cell: c}}, deal)))
	}
	must(t, g.Match.Undo(alice.Player, w.wait(time.Second)))
	must(t, failure(w.Save(alice, g)))
	w.restart()
	lost, err := w.Lost(alice.Player, func(match.Mode) bool { return true }, 30)
	must(t, err)
	same(t, "the undone steps", lost[0].Match.Record().Undone, g.Match.Record().Undone)

	record, err := encode(idKey(g.ID), g.fields)
	must(t, err)
	body := key(record[:len(record)-crc32.Size])
	for i := range body {
		for _, wrong := range []byte{0, 1, 3, 0x7f, 0xff} {
			damaged := body.add()
			damaged[i] = wrong
			if g, err := decodeGame(1, sealed(damaged)); err == nil {
				g.Match.Review(t.Context())
			} else {
				refused(t, "a wrong byte", err, ErrDamaged)
			}
		}
	}
}
