package screen

import (
	"slices"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/render"
	"github.com/minesweeper/minesweeper/storage"
)

const windowSide = discord.RowButtons

// Fit completes how a game looks: it fills in the defaults, and overrules what
// Discord or the mode does not allow. An empty Display in the result is the
// grid, where the buttons are the board.
func Fit(game play.Snapshot) storage.Look {
	look, size := game.Look, game.View.Size
	if game.Rules.Movers == match.Anyone { // a window of buttons would be moved from under the others' fingers
		look.Controls = storage.Menus
	}
	switch {
	case !render.FitsEmoji(size):
		look.Display = storage.Image
	case look.Display != "", fitsGrid(size):
	case look.Controls == storage.Buttons:
		look.Display = storage.Emoji
	default:
		look.Display = storage.Image
	}
	switch {
	case look.Controls != "":
	case look.Display == storage.Image, game.Rules.NoFlags && !fitsGrid(size):
		look.Controls = storage.Menus
	default:
		look.Controls = storage.Buttons
	}
	return look
}

// Overruled says why the board does not look as its player has asked, in a command or in their settings.
func Overruled(words locale.Words, game play.Snapshot) (notes []string) {
	asked, shown := game.Look, Fit(game)
	if asked.Display == storage.Emoji && shown.Display != storage.Emoji {
		notes = append(notes, words.Fill("note.too-big-for-emoji", locale.Args{"Size": "11×10"}))
	}
	if asked.Controls == storage.Buttons && shown.Controls != storage.Buttons {
		notes = append(notes, words.Say("note.coop-menus"))
	}
	if game.Preferences.Theme != "" && shown.Display != storage.Image && game.State != match.Invited {
		notes = append(notes, small(words.Say("note.theme-needs-image")))
	}
	return notes
}

func fitsGrid(size engine.Size) bool { return size.Columns <= windowSide && size.Rows <= windowSide }

func isGrid(look storage.Look) bool { return look.Display == "" && look.Controls == storage.Buttons }

// WindowOnto gives the look with its window moved onto the cell where the
// player last acted, or onto a Think board's lead, and reports whether it had to move.
func WindowOnto(game play.Snapshot) (look storage.Look, moved bool) {
	fitted, focus := Fit(game), game.Look.Zoomed
	switch {
	case fitted.Controls != storage.Buttons, game.Over():
		return game.Look, false
	case game.Lead != engine.Area{} && game.Lead.Centre() == focus:
		current := window(fitted, game.View.Size).Origin
		game.Look.Window = windowOnLead(fitted, game.View, game.Lead)
		return game.Look, game.Look.Window != current
	case window(fitted, game.View.Size).Contains(focus):
		return game.Look, false
	}
	game.Look.Window = engine.Cell{Column: focus.Column - windowSide/2, Row: focus.Row - windowSide/2}
	return game.Look, true
}

// windowOnLead gives the window with the most of the lead's frontier, then with the most of
// its other covered cells, which the count of mines can prove, and of equals the present one.
func windowOnLead(look storage.Look, v engine.View, lead engine.Area) engine.Cell {
	held := func(window engine.Area) int {
		outside := func(c engine.Cell) bool { return !lead.Contains(c) }
		onFrontier, covered := slices.DeleteFunc(frontier(v, window), outside), slices.DeleteFunc(showing(v, window, engine.Covered), outside)
		return len(onFrontier)*windowSide*windowSide + len(covered)
	}
	best := window(look, v.Size)
	for look.Window = range lead.All() {
		if other := window(look, v.Size); held(other) > held(best) {
			best = other
		}
	}
	return best.Origin
}

func centre(size engine.Size) engine.Cell {
	return engine.Cell{Column: (size.Columns - 1) / 2, Row: (size.Rows - 1) / 2}
}

func whole(size engine.Size) engine.Area { return engine.Area{Columns: size.Columns, Rows: size.Rows} }

// window gives the cells that have buttons. An image leaves room for one row fewer.
func window(look storage.Look, size engine.Size) engine.Area {
	rows := windowSide
	if look.Display == storage.Image {
		rows--
	}
	w := engine.Area{Columns: min(windowSide, size.Columns), Rows: min(rows, size.Rows)}
	w.Origin.Column = max(0, min(look.Window.Column, size.Columns-w.Columns))
	w.Origin.Row = max(0, min(look.Window.Row, size.Rows-w.Rows))
	return w
}

// windowStops tiles the board with windows, in reading order.
func windowStops(look storage.Look, size engine.Size) []engine.Area {
	var stops []engine.Area
	shape := window(look, size)
	for look.Window.Row = 0; look.Window.Row < size.Rows; look.Window.Row += shape.Rows {
		for look.Window.Column = 0; look.Window.Column < size.Columns; look.Window.Column += shape.Columns {
			stops = append(stops, window(look, size))
		}
	}
	return stops
}

// nextWindow gives the next stop with a covered cell beside a number, or failing
// that with any covered cell.
func nextWindow(look storage.Look, v engine.View) engine.Cell {
	current, stops := window(look, v.Size), windowStops(look, v.Size)
	next := max(0, slices.IndexFunc(stops, func(a engine.Area) bool { return v.Index(a.Origin) > v.Index(current.Origin) }))
	stops = slices.Concat(stops[next:], stops[:next])
	covered := func(c engine.Cell) bool { return v.At(c) == engine.Covered }
	for _, wanted := range []func(engine.Cell) bool{func(c engine.Cell) bool { return onFrontier(v, c) }, covered} {
		for _, stop := range stops {
			if anyCell(stop, func(c engine.Cell) bool { return !current.Contains(c) && wanted(c) }) {
				return stop.Origin
			}
		}
	}
	return current.Origin
}
