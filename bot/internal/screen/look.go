package screen

import (
	"slices"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/render"
	"github.com/minesweeper/minesweeper/storage"
)

const (
	windowSide = discord.RowButtons
	// zoomColumns is the most that a phone shows readably: half of Expert, and two columns of context.
	zoomColumns = 17
)

// Fit completes a wish for how a game looks: it fills in the defaults, and
// overrules what Discord or the mode does not allow. An empty Display in the
// result is the grid, where the buttons are the board.
func Fit(wish storage.Look, s match.Settings) storage.Look {
	look, size := storage.Look{Display: wish.Display, Controls: wish.Controls, Zoom: wish.Zoom}, s.Spec.Size
	small := size.Columns <= windowSide && size.Rows <= windowSide
	switch {
	case !render.FitsEmoji(size), s.Mode == match.Daily:
		look.Display = storage.Image
	case look.Display == "" && !small:
		look.Display = storage.Emoji
	}
	switch {
	case s.Mode == match.Coop:
		look.Controls = storage.Menus
	case look.Controls != "":
	case look.Display == storage.Image, s.Mode == match.Duel && !small:
		look.Controls = storage.Menus
	default:
		look.Controls = storage.Buttons
	}
	return centred(look, size, centre(size))
}

// Reaching moves the window and the zoom onto a cell, if the controls do not reach it.
func Reaching(look storage.Look, size engine.Size, c engine.Cell) storage.Look {
	if reach(look, size).Contains(c) {
		return look
	}
	return centred(look, size, c)
}

func centred(look storage.Look, size engine.Size, c engine.Cell) storage.Look {
	look.Zoomed = c
	look.Window = engine.Cell{Column: c.Column - windowSide/2, Row: c.Row - windowSide/2}
	look.Window = window(look, size).Origin
	return look
}

// Settle moves the window or the zoom on when nothing is left to do in it.
func Settle(look storage.Look, v engine.View) storage.Look {
	if look.Controls == storage.Buttons {
		if !anyCell(window(look, v.Size), func(c engine.Cell) bool { return v.At(c) == engine.Covered || v.CanChord(c) }) {
			look.Window = nextWindow(look, v)
		}
	} else if zoomed(look, v.Size) && len(frontier(v, half(look, v.Size))) == 0 {
		if other := otherHalf(look, v.Size); len(frontier(v, other)) > 0 {
			look.Zoomed = other.Origin
		}
	}
	return look
}

func centre(size engine.Size) engine.Cell {
	return engine.Cell{Column: (size.Columns - 1) / 2, Row: (size.Rows - 1) / 2}
}

func whole(size engine.Size) engine.Area { return engine.Area{Columns: size.Columns, Rows: size.Rows} }

func isGrid(look storage.Look) bool { return look.Display == "" && look.Controls == storage.Buttons }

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

func canZoom(size engine.Size) bool { return size.Columns > zoomColumns }

func zoomed(look storage.Look, size engine.Size) bool { return look.Zoom && canZoom(size) }

// half gives the side of the board that a zoomed game's menus act on.
func half(look storage.Look, size engine.Size) engine.Area {
	left := (size.Columns + 1) / 2
	if look.Zoomed.Column < left {
		return engine.Area{Columns: left, Rows: size.Rows}
	}
	return engine.Area{Origin: engine.Cell{Column: left}, Columns: size.Columns - left, Rows: size.Rows}
}

func otherHalf(look storage.Look, size engine.Size) engine.Area {
	if half(look, size).Origin.Column == 0 {
		look.Zoomed.Column = size.Columns - 1
	} else {
		look.Zoomed.Column = 0
	}
	return half(look, size)
}

// reach gives the cells that the controls act on.
func reach(look storage.Look, size engine.Size) engine.Area {
	switch {
	case look.Controls == storage.Buttons:
		return window(look, size)
	case zoomed(look, size):
		return half(look, size)
	}
	return whole(size)
}

// zoomAround gives the columns that a zoomed image shows.
func zoomAround(focus engine.Area, size engine.Size) engine.Area {
	first := max(0, min(focus.Origin.Column-(zoomColumns-focus.Columns)/2, size.Columns-zoomColumns))
	return engine.Area{Origin: engine.Cell{Column: first}, Columns: zoomColumns, Rows: size.Rows}
}

// frontier lists the unflagged covered cells beside a number. It deduces
// nothing, so it gives nothing away.
func frontier(v engine.View, within engine.Area) []engine.Cell {
	return cellsWhere(within, func(c engine.Cell) bool { return onFrontier(v, c) })
}

func onFrontier(v engine.View, c engine.Cell) bool {
	if v.At(c) != engine.Covered {
		return false
	}
	for n := range v.Neighbours(c) {
		if v.At(n).IsOpen() {
			return true
		}
	}
	return false
}

func showing(v engine.View, within engine.Area, tile engine.Tile) []engine.Cell {
	return cellsWhere(within, func(c engine.Cell) bool { return v.At(c) == tile })
}

func cellsWhere(area engine.Area, wanted func(engine.Cell) bool) []engine.Cell {
	var cells []engine.Cell
	for c := range area.All() {
		if wanted(c) {
			cells = append(cells, c)
		}
	}
	return cells
}

func anyCell(area engine.Area, wanted func(engine.Cell) bool) bool {
	for c := range area.All() {
		if wanted(c) {
			return true
		}
	}
	return false
}
