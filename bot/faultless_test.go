package bot

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// faultless plays with the offered controls alone. It flags every mine that it
// sees, reasons from one number or two, and is told a safe cell when stuck.
type faultless struct {
	player
	random      *rand.Rand
	board       message
	view        engine.View
	safe, mines []string
	told        string
	trips, taps int
}

// play wins one game, taking step until it is over. The command counts as a trip and a tap.
func (f *faultless) play(options string, step func(*faultless)) {
	f.trips, f.taps, f.told = 1, 1, ""
	f.board = f.slash("/minesweeper " + options)
	for f.w.running(f.board) {
		f.think()
		if step(f); f.trips > 2000 {
			f.w.t.Fatalf("the controls do not reach %v or %v:\n%s", f.safe, f.mines, f.board)
		}
	}
	f.w.shows(f.board, "Cleared")
}

func (f *faultless) think() {
	f.view = f.w.view(f.board)
	if f.safe, f.mines = deduce(f.view); len(f.safe)+len(f.mines) > 0 {
		return
	}
	if f.view.Opened() == 0 {
		f.safe = []string{engine.Cell{Column: (f.view.Columns - 1) / 2, Row: (f.view.Rows - 1) / 2}.String()}
		return
	}
	if safe := f.w.safe(f.board); !slices.Contains(safe, f.told) {
		if near := among(safe, besideANumber(f.view)); len(near) > 0 {
			safe = near
		}
		f.told = oneOf(f.random, safe...)
	}
	f.safe = []string{f.told}
}

func among(names, offered []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !slices.Contains(offered, name) })
}

// deduce follows one- and two-number reasons as far as they go without opening a cell.
func deduce(view engine.View) (safe, mines []string) {
	type need struct {
		cells []string
		mines int
	}
	without := func(all, some []string) []string {
		return slices.DeleteFunc(slices.Clone(all), func(name string) bool { return slices.Contains(some, name) })
	}
	for known := -1; known < len(safe)+len(mines); {
		known = len(safe) + len(mines)
		needs := []need{{}} // paired with this, a number stands alone
		for i, tile := range view.Tiles {
			n := need{mines: int(tile)}
			for cell := range view.Neighbours(view.CellAt(i)) {
				switch {
				case !tile.IsOpen() || view.At(cell).IsOpen():
				case view.At(cell) == engine.Flagged || slices.Contains(mines, cell.String()):
					n.mines--
				case !slices.Contains(safe, cell.String()):
					n.cells = append(n.cells, cell.String())
				}
			}
			if len(n.cells) > 0 {
				needs = append(needs, n)
			}
		}
		for _, a := range needs {
			for _, b := range needs {
				if onlyA := without(a.cells, b.cells); a.mines-b.mines == len(onlyA) {
					mines = append(mines, without(onlyA, mines)...)
					safe = append(safe, without(without(b.cells, a.cells), safe)...)
				}
			}
		}
	}
	return safe, mines
}

func (f *faultless) tap(button string) {
	f.trips, f.taps = f.trips+1, f.taps+1
	f.board = f.click(f.board, button)
}

// tapOrFind looks under More… for a button that the board has no room for.
func (f *faultless) tapOrFind(button string) {
	if !f.offers(button) {
		f.tap("More…")
	}
	f.tap(button)
}

func (f *faultless) choose(menu discordsim.Component, picks ...string) {
	f.trips, f.taps = f.trips+1, f.taps+len(picks)+2
	f.board = f.pick(f.board, menu.CustomID, picks...)
}

func (f *faultless) offers(button string) bool {
	found, err := f.board.Button(button)
	return err == nil && !found.Disabled
}

func (f *faultless) canSweep() bool {
	for i := range f.view.Tiles {
		if f.view.CanChord(f.view.CellAt(i)) {
			return true
		}
	}
	return false
}

func (f *faultless) byMenus() {
	if f.view.Opened() == 0 {
		f.tap(labelled(f.board, "Start"))
		return
	}
	var flagMenu, opener discordsim.Component
	if len(f.board.Menus()) > 0 {
		opener = openMenu(f.board)
		flagMenu = slices.MaxFunc(flagMenus(f.board), func(a, b discordsim.Component) int {
			return len(among(f.mines, listed(a))) - len(among(f.mines, listed(b)))
		})
	}
	toFlag, toOpen := among(f.mines, listed(flagMenu)), among(f.safe, listed(opener))
	near := among(slices.Concat(f.mines, f.safe), besideANumber(f.view))
	switch left, right := f.sidesOf(near); {
	case len(toFlag) > 0:
		f.choose(flagMenu, toFlag...)
	case f.canSweep():
		f.tap("Sweep")
	case len(toOpen) > 0:
		f.choose(opener, toOpen...)
	case len(near) == 0:
		f.openAnyCell(f.safe[0])
	case left+right < len(near):
		f.tap(labelled(f.board, "Page"))
	case left > right:
		f.tap("◀")
	default:
		f.tap("▶")
	}
}

// sidesOf counts the cells that the zoom hides on each side. A player sees where it ends; this works that out.
func (f *faultless) sidesOf(cells []string) (left, right int) {
	first, last := f.view.Columns, -1
	for _, name := range listed(f.board.Menus()...) {
		first, last = min(first, cellNamed(name).Column), max(last, cellNamed(name).Column)
	}
	for _, name := range cells {
		if column := cellNamed(name).Column; column < first && f.offers("◀") {
			left++
		} else if column > last && f.offers("▶") {
			right++
		}
	}
	return left, right
}

func cellNamed(name string) engine.Cell {
	cell, _ := engine.ParseCell(name) // the names come from Cell.String
	return cell
}

// leadsTo gives the cell in a button's path.
func (f *faultless) leadsTo(button string) engine.Cell {
	found, _ := f.board.Button(button)
	path, _ := screen.ParsePath(found.CustomID)
	return cellNamed(path.Arg)
}

func (f *faultless) openAnyCell(name string) {
	f.tapOrFind("Any cell")
	if rows, err := f.board.Menu("Pick a row"); err == nil {
		f.choose(rows, strings.TrimLeft(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
	}
	menus := f.board.Menus()
	f.choose(menus[slices.IndexFunc(menus, func(m discordsim.Component) bool { return slices.Contains(listed(m), name) })], name)
}

func (f *faultless) byButtons() {
	var faces []string
	for _, button := range f.board.Buttons() {
		faces = append(faces, button.Label)
	}
	toFlag, toOpen, flagging := among(f.mines, faces), among(f.safe, faces), f.offers("Switch to dig")
	switch {
	case len(toFlag) > 0 && flagging:
		f.tap(toFlag[0])
	case len(toFlag) > 0:
		f.tap("Switch to flag")
	case f.canSweep():
		f.tap("Sweep")
	case len(toOpen) > 0 && flagging:
		f.tap("Switch to dig")
	case len(toOpen) > 0:
		f.tap(toOpen[0])
	default:
		f.moveWindow()
	}
}

func (f *faultless) moveWindow() {
	work := func(origin engine.Cell) (cells int) {
		area := engine.Area{Origin: origin, Columns: 5, Rows: 5 - len(f.board.Files)}
		for _, name := range slices.Concat(f.safe, f.mines) {
			if area.Contains(cellNamed(name)) {
				cells++
			}
		}
		return cells
	}
	if f.offers("Next area") && work(f.leadsTo("Next area")) > 0 {
		f.tap("Next area")
		return
	}
	f.tap("More…")
	best := slices.MaxFunc(listed(f.board.Menus()...), func(a, b string) int { return work(cellNamed(a)) - work(cellNamed(b)) })
	f.choose(f.board.Menus()[slices.IndexFunc(f.board.Menus(), func(m discordsim.Component) bool { return slices.Contains(listed(m), best) })], best)
}

// byForm pays two trips for a batch, and a tap for each key.
func (f *faultless) byForm() {
	if len(f.mines) == 0 && f.canSweep() {
		f.tap("Sweep")
		return
	}
	if !f.offers("Type") {
		f.tap("More…")
	}
	toOpen, toFlag := strings.Join(f.safe, " "), strings.Join(f.mines, " ")
	f.trips, f.taps = f.trips+2, f.taps+3+len(toOpen)+len(toFlag)
	f.board = f.fill(f.board, toOpen, toFlag)
}
