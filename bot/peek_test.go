package bot

import (
	"slices"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/storage"
)

// These helpers read a board's stored game, to know what no player can and to check what was shown.

func controlsOf(m message) []discordsim.Component { return slices.Concat(m.Buttons(), m.Menus()) }

// gameOf is zero for a message that is no board.
func gameOf(m message) uint64 {
	for _, control := range controlsOf(m) {
		if path, _ := screen.ParsePath(control.CustomID); path.Game != 0 {
			return path.Game
		}
	}
	return 0
}

func pathOn(m message, verb screen.Verb, arg string) string {
	return screen.Path{Verb: verb, Game: gameOf(m), Arg: arg}.String()
}

func (w *world) game(m message) *storage.Game {
	w.t.Helper()
	game, err := w.store.Load().Game(gameOf(m))
	if err != nil {
		w.t.Fatalf("%v: the game of\n%s", err, m)
	}
	return game
}

func (w *world) view(m message) engine.View {
	w.t.Helper()
	return w.game(m).Match.View()
}

func (w *world) running(m message) bool {
	w.t.Helper()
	return w.game(m).Match.State() == match.Running
}

func (w *world) tile(m message, name string) engine.Tile {
	w.t.Helper()
	cell, err := engine.ParseCell(name)
	if err != nil {
		w.t.Fatal(err)
	}
	return w.view(m).At(cell)
}

// covered names the unflagged covered cells, the mines apart from the rest.
func (w *world) covered(m message) (safe, mines []string) {
	w.t.Helper()
	played := w.game(m).Match
	view, layout := played.View(), played.Record().Mines
	for i, tile := range view.Tiles {
		if cell := view.CellAt(i); tile == engine.Covered && slices.Contains(layout, cell) {
			mines = append(mines, cell.String())
		} else if tile == engine.Covered {
			safe = append(safe, cell.String())
		}
	}
	return safe, mines
}

func (w *world) safe(m message) []string {
	w.t.Helper()
	safe, _ := w.covered(m)
	return safe
}

func (w *world) mines(m message) []string {
	w.t.Helper()
	_, mines := w.covered(m)
	return mines
}

// boards lists the messages in a player's sight that show m's game.
func (p player) boards(m message) []message {
	return slices.DeleteFunc(p.Messages(), func(other message) bool { return gameOf(other) != gameOf(m) })
}

// opened starts a game and makes its first move.
func (p player) opened(options string) message {
	p.w.t.Helper()
	p.slash("/minesweeper " + options)
	board := p.slash("/open c3")
	if !p.w.running(board) {
		p.w.t.Fatalf("this seed ends the game at its first move:\n%s", board)
	}
	return board
}

// finish wins the player's current game in one typed move, late enough for the win to rank.
func (p player) finish(board message) message {
	p.w.t.Helper()
	p.w.Advance(time.Minute)
	return p.slash("/open " + strings.Join(p.w.safe(board), " "))
}

func (w *world) shows(m message, texts ...string) {
	w.t.Helper()
	for _, text := range texts {
		if !strings.Contains(m.String(), text) {
			w.t.Fatalf("%q is not in\n%s", text, m)
		}
	}
}

func (w *world) lacks(m message, texts ...string) {
	w.t.Helper()
	for _, text := range texts {
		if strings.Contains(m.String(), text) {
			w.t.Fatalf("%q is in\n%s", text, m)
		}
	}
}

// tells checks for a private message.
func (w *world) tells(m message, texts ...string) {
	w.t.Helper()
	if w.shows(m, texts...); !m.Private {
		w.t.Fatalf("everyone sees\n%s", m)
	}
}
