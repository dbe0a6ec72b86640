package bot

import (
	"bytes"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func listed(menus ...discordsim.Component) (values []string) {
	for _, menu := range menus {
		for _, option := range menu.Options {
			if !menu.Disabled {
				values = append(values, option.Value)
			}
		}
	}
	return values
}

// openMenu is the last of a board's menus, and flagMenus those before it.
func openMenu(board message) discordsim.Component { return board.Menus()[len(board.Menus())-1] }

func flagMenus(board message) []discordsim.Component { return board.Menus()[:len(board.Menus())-1] }

// labelled completes the label of the button that starts with prefix.
func labelled(m message, prefix string) string {
	buttons := m.Buttons()
	return buttons[slices.IndexFunc(buttons, func(c discordsim.Component) bool { return strings.HasPrefix(c.Label, prefix) })].Label
}

func besideANumber(view engine.View) (names []string) {
	for i, tile := range view.Tiles {
		isOpen := func(n engine.Cell) bool { return view.At(n).IsOpen() }
		if cell := view.CellAt(i); tile == engine.Covered && slices.ContainsFunc(slices.Collect(view.Neighbours(cell)), isOpen) {
			names = append(names, cell.String())
		}
	}
	return names
}

// imageHeight is that of a message's image on a phone 360 px wide.
func (w *world) imageHeight(m message) int {
	w.t.Helper()
	config, err := png.DecodeConfig(bytes.NewReader(m.Files[0].Data))
	if err != nil {
		w.t.Fatal(err)
	}
	return config.Height * 360 / config.Width
}

func TestPagesListTheCellsBesideANumberInReadingOrder(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	alice.pick(alice.slash("/settings"), "/set/0/zoom", "off")
	safe := w.safe(alice.opened("level:expert"))
	var scattered []string
	for i := 0; i < len(safe); i += 15 {
		scattered = append(scattered, safe[i])
	}
	board := alice.slash("/open " + strings.Join(scattered, " "))
	want := besideANumber(w.view(board))
	var toFlag, toOpen []string
	add := func(to *[]string, names []string) {
		*to = append(*to, slices.DeleteFunc(names, func(name string) bool { return slices.Contains(*to, name) })...)
	}
	for range (len(want) + 24) / 25 {
		add(&toFlag, listed(flagMenus(board)...))
		add(&toOpen, listed(openMenu(board)))
		board = alice.click(board, labelled(board, "Page"))
	}
	if len(want) <= 75 || !slices.Equal(toFlag, want) || !slices.Equal(toOpen, want) {
		t.Errorf("the menus list\n%v and\n%v, want\n%v", toFlag, toOpen, want)
	}
	w.shows(board, "Page 1/")
}

func TestFlagMenusSweepUnlessThePlayerPrefersNot(t *testing.T) {
	w := newWorld(t)
	for _, sweeps := range []bool{true, false} {
		alice := w.join("Alice")
		if !sweeps {
			alice.pick(alice.slash("/settings"), "/set/0/sweep", "off")
		}
		board := alice.opened("level:intermediate")
		_, safe, mine := w.trap(board)
		menu := slices.IndexFunc(board.Menus(), func(c discordsim.Component) bool { return slices.Contains(listed(c), mine) })
		if says := strings.Contains(board.Menus()[menu].Placeholder, "sweep"); says != sweeps {
			t.Errorf("the menu says %q", board.Menus()[menu].Placeholder)
		}
		board = alice.pick(board, board.Menus()[menu].CustomID, mine)
		if w.tile(board, mine) != engine.Flagged || w.tile(board, safe).IsOpen() != sweeps {
			t.Fatalf("sweeps is %v, and flagging %s gives\n%s", sweeps, mine, board)
		}
		if !w.tile(alice.click(board, "Sweep"), safe).IsOpen() {
			t.Errorf("Sweep left %s covered", safe)
		}
	}
}

func TestMenusReachEveryCellAndFlag(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.click(alice.slash("/minesweeper level:expert"), "Start at O8")
	safe := w.safe(board)
	far, _ := engine.ParseCell(safe[len(safe)-1])
	board = alice.pick(alice.click(alice.click(board, "More…"), "Any cell"), "Pick a row", "Row 16")
	menu := openMenu(board)
	if !slices.Contains(listed(menu), far.String()) {
		menu = board.Menus()[1]
	}
	if board = alice.pick(board, menu.CustomID, far.String()); !w.tile(board, far.String()).IsOpen() {
		t.Fatalf("%v is covered:\n%s", far, board)
	}
	flags := w.safe(board)[:110]
	board = alice.click(alice.click(alice.click(alice.slash("/flag "+strings.Join(flags, " ")), "More…"), "Unflag"), "Page 1/2")
	w.shows(board, "💣 -11 left")
	if board = alice.pick(board, board.Menus()[3].CustomID, flags[108], flags[109]); w.view(board).Flags() != 108 {
		t.Errorf("two flags should be gone:\n%s", board)
	}
}

func TestANumbersButtonChords(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	number, safe, mine := w.trap(alice.opened("level:mini"))
	board := alice.slash("/flag " + mine)
	if board = alice.click(board, pathOn(board, screen.Chord, number)); !w.tile(board, safe).IsOpen() {
		t.Errorf("%s is still covered:\n%s", safe, board)
	}
}

func TestADoubleOrStaleTapDoesNoHarm(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	digging := alice.opened("level:mini")
	mine := w.mines(digging)[0]
	flagging := alice.click(digging, "Switch to flag")
	w.shows(flagging, "Flag mode", "Switch to dig")
	w.shows(alice.overtaken(digging, "Switch to flag"), "Flag mode")
	w.shows(alice.overtaken(digging, mine), "nothing was opened")
	alice.click(flagging, mine)
	board := alice.overtaken(flagging, mine)
	if w.tile(board, mine) != engine.Flagged {
		t.Fatalf("a double tap undid the flag:\n%s", board)
	}
	alice.click(board, "Switch to dig")
	w.shows(alice.overtaken(digging, mine), mine+" is flagged")
	if other := w.mines(board)[0]; w.tile(alice.overtaken(flagging, other), other) != engine.Flagged {
		t.Errorf("a button that said flag did not flag %s", other)
	}
	alice.raw(board, pathOn(board, screen.Unflag, mine))
	if w.tile(alice.raw(board, pathOn(board, screen.Unflag, mine)), mine) != engine.Covered {
		t.Error("a double tap put the flag back")
	}
}

func TestTheWindowMovesOnlyWhenAsked(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	alice.opened("level:expert controls:buttons")
	board := alice.pick(alice.click(alice.Last(), "More…"), "Go to an area", "U13")
	inWindow := func(names []string) []string {
		return slices.DeleteFunc(names, func(name string) bool { _, err := board.Button(name); return err != nil })
	}
	for len(inWindow(w.safe(board))) > 0 {
		board = alice.click(board, inWindow(w.safe(board))[0])
		w.shows(board, "U13 to Y16")
	}
	board = alice.click(board, "Switch to flag")
	for _, mine := range inWindow(w.mines(board)) {
		w.shows(board, "U13 to Y16")
		board = alice.click(board, mine)
	}
	w.shows(alice.click(board, "Sweep"), "U13 to Y16")
	w.lacks(alice.click(board, "Next area"), "U13 to Y16")
	w.shows(alice.slash("/flag ad16"), "Z13 to AD16")
}

func TestTheFormPlaysABatchInPlace(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.opened("level:expert")
	safe, mines := w.covered(board)
	after := alice.fill(board, safe[0]+"，"+safe[1], mines[0]+" "+mines[1])
	if after.ID != board.ID || w.view(board).Flags() != 2 || !w.tile(board, safe[1]).IsOpen() {
		t.Errorf("the form gave\n%s", after)
	}
	if after = alice.fill(board, safe[2]+" "+mines[0], mines[0]); w.tile(board, mines[0]) != engine.Flagged {
		t.Errorf("a flag beside cells to open was toggled:\n%s", after)
	}
	w.shows(alice.slash("/flag c3"), "C3 is already open")
}

func TestDisplayAndControlsSwitchMidGame(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world, alice player) {
		board := alice.opened("controls:buttons")
		position := w.view(board)
		for _, step := range [][2]string{
			{"Use menus", "Flag, then sweep"}, {"Show as image", "board.png"}, {"Use buttons", "Next area"}, {"Show as emoji", "🇦"},
		} {
			board = alice.click(alice.click(board, "More…"), step[0])
			if w.shows(board, step[1]); len(alice.boards(board)) != 1 {
				t.Fatalf("after %q the channel holds %d boards", step[0], len(alice.boards(board)))
			}
		}
		if !slices.Equal(w.view(board).Tiles, position.Tiles) {
			t.Error("the position changed")
		}
		if board = alice.finish(board); len(alice.boards(board)) != 1 {
			t.Error("a board that came as a follow-up was left behind")
		}
	})
}

func TestAWideBoardIsZoomedOntoTheWork(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.click(alice.slash("/minesweeper level:expert"), "Start at O8")
	if got, want := listed(flagMenus(board)...), besideANumber(w.view(board)); !slices.Equal(got, want) {
		t.Errorf("the zoom cuts the opening: it offers %v of %v", got, want)
	}
	zoomedHeight := w.imageHeight(board)
	w.shows(alice.slash("/flag a1"), "(◀) [▶]")
	for _, arrow := range []string{"▶", "◀"} {
		board = alice.click(alice.Last(), arrow)
		if got, want := listed(flagMenus(board)...), besideANumber(w.view(board)); !slices.Equal(got, want) {
			t.Errorf("%s passes the opening: it offers %v of %v", arrow, got, want)
		}
		w.shows(alice.click(board, arrow), "("+arrow+")")
	}
	safe := w.safe(board)
	far := safe[slices.IndexFunc(safe, func(name string) bool { return strings.HasPrefix(name, "AD") })]
	board = alice.slash("/open " + far)
	w.shows(board, "[◀] (▶)")
	board = alice.click(alice.click(board, "◀"), "◀")
	for _, name := range listed(board.Menus()...) {
		if cellNamed(name).Column > 15 {
			t.Errorf("the left side offers %s", name)
		}
	}
	if whole := alice.click(alice.click(board, "More…"), "Zoom out"); w.imageHeight(whole)*3/2 > zoomedHeight {
		t.Errorf("zoomed, the image is %d px tall, and whole %d", zoomedHeight, w.imageHeight(whole))
	}
	w.lacks(alice.opened("level:expert"), "◀")
}

func TestPreferencesLastAndOptionsOverrideThem(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	dark := alice.slash("/minesweeper level:expert board:classic")
	panel := alice.slash("/settings")
	w.tells(panel, "Your settings")
	for name, value := range map[string]string{"level": "expert", "board": "classic", "display": "image", "controls": "buttons", "theme": "contrast"} {
		panel = alice.pick(panel, "/set/0/"+name, value)
	}
	w.life.Restart()
	w.shows(alice.slash("/minesweeper"), "Expert", "Classic", "Next area")
	w.shows(alice.slash("/minesweeper level:mini"), "board.png")
	w.shows(alice.slash("/minesweeper level:mini board:no-guess display:emoji controls:menus"), "Mini", "No-guess", "🇦", "Start at")
	if themed := alice.slash("/minesweeper controls:menus"); bytes.Equal(themed.Files[0].Data, dark.Files[0].Data) {
		t.Error("the theme changed nothing")
	}
	panel = alice.pick(alice.slash("/settings"), "/set/0/zoom", "on")
	w.shows(alice.opened("controls:menus"), "◀")
	var chosen []string
	for _, menu := range panel.Menus() {
		for _, option := range menu.Options {
			if option.Default {
				chosen = append(chosen, option.Value)
			}
		}
	}
	if want := []string{"expert", "classic", "image", "buttons", "on", "on", "contrast", "off", "shown"}; !slices.Equal(chosen, want) {
		t.Errorf("the panel shows %v, want %v", chosen, want)
	}
}

func TestChineseFollowsTheLocale(t *testing.T) {
	w := newWorld(t)
	li := w.join("小李")
	li.Locale = "zh-CN"
	board := li.inDM().opened("")
	w.shows(board, "初级", "清扫", "小李")
	w.shows(li.inDM().say("插旗 "+w.mines(board)[0]), "剩 9") // a DM carries no locale, so the stored one speaks
	w.tells(li.slash("/help"), "扫雷")
	for _, command := range w.Commands(li.User, w.server) {
		if command.Descriptions.In("zh-CN", command.Description) == command.Description {
			t.Errorf("/%s has no Chinese description", command.Name)
		}
	}
}
