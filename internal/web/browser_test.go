package web

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
	"github.com/minesweeper/minesweeper/internal/testing/browsertest"
)

// newBrowserWorld has the bot too, and a relay in front of the tap board.
func newBrowserWorld(t *testing.T, activity bool) *world {
	t.Helper()
	if os.Getenv("MINESWEEPER_BROWSER_TESTS") == "" {
		t.Skip("this takes some seconds; set MINESWEEPER_BROWSER_TESTS=1")
	}
	return newWorld(t, options{withBot: true, activity: activity, relayed: true})
}

// tab is the page in a browser of its own.
type tab struct {
	*world
	ctx  context.Context
	game uint64
}

var (
	phone   = chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile, chromedp.EmulateTouch)
	desktop = chromedp.EmulateViewport(1280, 800)
)

func (w *world) browse(screen chromedp.Action[chromedp.Void], address string) *tab {
	w.t.Helper()
	p := &tab{world: w, ctx: browsertest.Start(w.t)}
	p.do(screen, chromedp.Navigate(address))
	return p
}

// slash starts a game in chat.
func (w *world) slash(c simtest.Client, command string) (board discordsim.Message, game uint64) {
	w.t.Helper()
	board = c.Slash(command).Message
	return board, must(w.games.Games(w.press(c)))(w.t)[0].ID
}

// follow presses Tap board, and opens the link.
func (w *world) follow(screen chromedp.Action[chromedp.Void], c simtest.Client, board discordsim.Message, game uint64) *tab {
	w.t.Helper()
	p := w.browse(screen, must(c.Click(board, "Tap board").Message.Button("Open in browser"))(w.t).URL)
	p.game = game
	p.agree()
	return p
}

// visit opens a game by its link alone.
func (w *world) visit(screen chromedp.Action[chromedp.Void], link string, game uint64) *tab {
	w.t.Helper()
	p := w.browse(screen, link)
	p.game = game
	p.until(`document.querySelector("[data-waiting='0']")`)
	return p
}

func (w *world) playInBrowser(screen chromedp.Action[chromedp.Void], command string) *tab {
	w.t.Helper()
	board, game := w.slash(w.alice, command)
	return w.follow(screen, w.alice, board, game)
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	browsertest.Do(p.t, p.ctx, steps...)
}

// load leaves the page first, since another link would change only its fragment.
func (p *tab) load(address string) {
	p.t.Helper()
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
}

// activate presses a control at once, as a screen reader does.
func (p *tab) activate(selector string) {
	p.t.Helper()
	p.until(`document.querySelector(args[0])?.checkVisibility()`, selector)
	p.holds(fmt.Sprintf(`!document.querySelector(%q).click()`, selector))
}

// turnTo opens a game's link in the same tab.
func (p *tab) turnTo(c simtest.Client, game uint64) {
	p.t.Helper()
	p.game = game
	p.load(p.link(c, game))
	p.until(`document.querySelector("[data-waiting='0']")`)
}

func (p *tab) until(condition string, args ...any) {
	p.t.Helper()
	browsertest.Await[bool](p.t, p.ctx, "(...args) => Boolean("+condition+")", args...)
}

// holds does not wait.
func (p *tab) holds(condition string) {
	p.t.Helper()
	if !must(chromedp.Run(p.ctx, chromedp.Evaluate[bool]("Boolean("+condition+")")))(p.t) {
		p.t.Errorf("on the page, this is false: %s", condition)
	}
}

func (p *tab) see(selector, text string) {
	p.t.Helper()
	p.until(`document.querySelector(args[0])?.checkVisibility() && document.querySelector(args[0]).textContent.includes(args[1])`, selector, text)
}

// agree waits until every tap is answered and the page, as a screen reader reads it, shows the stored position.
func (p *tab) agree() {
	p.t.Helper()
	p.until(`document.querySelector("[role=grid][data-waiting='0']")`)
	spoken := strings.NewReplacer(".", "covered", "F", "flagged", "0", "empty", "*", "mine", "X", "exploded mine", "!", "wrong flag")
	view := p.stored(p.game).View
	var labels []string
	for i, tile := range tilesOf(view) {
		labels = append(labels, view.CellAt(i).String()+", "+spoken.Replace(string(tile)))
	}
	p.until(`[...document.querySelectorAll("[role=grid] > [role=row] > [role=gridcell]")].filter((c) => c.ariaLabel === args[0][c.dataset.cell]).length === args[0].length`, labels)
}

func (p *tab) tile(cell int) byte { return tilesOf(p.stored(p.game).View)[cell] }

func cellSelector(cell int) string { return fmt.Sprintf("[data-cell='%d']", cell) }

func (p *tab) looks(cell int, class string) {
	p.t.Helper()
	p.holds(fmt.Sprintf(`document.querySelector("%s").matches("%s")`, cellSelector(cell), class))
}

type point struct{ X, Y float64 }

// find gives the middle of an element, once nothing covers it.
func (p *tab) find(selector string) point {
	p.t.Helper()
	return browsertest.Await[point](p.t, p.ctx, `(selector) => {
		const target = document.querySelector(selector), box = target?.getBoundingClientRect();
		const X = box?.x + box?.width / 2, Y = box?.y + box?.height / 2;
		return target?.contains(document.elementFromPoint(X, Y)) && { X, Y };
	}`, selector)
}

func (p *tab) at(cell int) point { return p.find(cellSelector(cell)) }

var buttonBits = map[input.MouseButton]int64{"left": 1, "right": 2, "middle": 4}

// mouse sends one event. held lists the buttons that are down after it.
func (p *tab) mouse(kind input.DispatchMouseEventType, at point, button input.MouseButton, held ...input.MouseButton) {
	p.t.Helper()
	event := input.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Button: button, ClickCount: 1}
	for _, b := range held {
		event.Buttons |= buttonBits[b]
	}
	must(chromedp.Call(p.ctx, input.DispatchMouseEvent, event))(p.t)
}

func (p *tab) click(button input.MouseButton, at point) {
	p.t.Helper()
	p.mouse("mousePressed", at, button, button)
	p.mouse("mouseReleased", at, button)
}

// touch sends one event, stamped so that a slow machine cannot turn a tap into a long press.
// It can return before the page has heard of the event.
func (p *tab) touch(kind input.DispatchTouchEventType, when time.Time, fingers ...point) {
	p.t.Helper()
	event := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}, Timestamp: input.TimeSinceEpoch(float64(when.UnixMicro()) / 1e6)}
	for i, finger := range fingers {
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: finger.X, Y: finger.Y, ID: new(float64(i))})
	}
	must(chromedp.Call(p.ctx, input.DispatchTouchEvent, event))(p.t)
}

// listen starts a new record of the events that end a touch, for hear.
func (p *tab) listen() {
	p.t.Helper()
	p.holds(`(() => {
		window.heard = new Set();
		window.record ??= (event) => heard.add(event.type);
		for (const type of ["pointerup", "click"]) addEventListener(type, record, true);
		return true;
	})()`)
}

func (p *tab) hear(event string) {
	p.t.Helper()
	p.until(`heard.has(args[0])`, event)
}

func (p *tab) tap(at point) {
	p.t.Helper()
	p.listen()
	now := time.Now()
	p.touch("touchStart", now, at)
	p.touch("touchEnd", now.Add(time.Millisecond))
	p.hear("pointerup")
}

// gesture puts fingers at each set of places in turn, with a pause after each, and lifts them.
func (p *tab) gesture(pause time.Duration, places ...[]point) {
	p.t.Helper()
	p.listen()
	when := time.Now()
	for i, fingers := range places {
		kind := input.DispatchTouchEventType("touchMove")
		if i == 0 || len(fingers) > len(places[i-1]) {
			kind = "touchStart"
		}
		p.touch(kind, when, fingers...)
		when = when.Add(pause)
		time.Sleep(time.Until(when))
	}
	p.touch("touchEnd", when)
	p.hear("pointerup")
}

// tapButton also waits for the click, which comes after the finger has lifted.
func (p *tab) tapButton(at point) {
	p.t.Helper()
	p.tap(at)
	p.hear("click")
}

// push taps a button, and not as the second half of a double tap.
func (p *tab) push(selector string) {
	p.t.Helper()
	p.settle()
	p.tapButton(p.find(selector))
}

// settle waits out the time in which a press on the same spot would be ignored.
func (p *tab) settle() {
	p.t.Helper()
	p.holds(`(window.settled = false, requestAnimationFrame(() => setTimeout(() => (window.settled = true), 500)))`)
	p.until(`window.settled`)
}

// inAnInstant stops the page's clock during steps, so that no load can stretch a double tap.
func (p *tab) inAnInstant(steps func()) {
	p.t.Helper()
	p.settle()
	p.holds(`performance.now = ((now) => () => now)(performance.now())`)
	steps()
	p.holds(`delete performance.now`)
}

// hold puts a finger down until the page shows that the press is long.
func (p *tab) hold(cell int) {
	p.t.Helper()
	p.touch("touchStart", time.Now(), p.at(cell))
	p.until(`document.querySelector(".held")`)
}

func (p *tab) lift() {
	p.t.Helper()
	p.listen()
	p.touch("touchEnd", time.Now())
	p.hear("pointerup")
}

// chordable finds a number with covered neighbours of both kinds.
func (p *tab) chordable() (number int, mines, safe []int) {
	p.t.Helper()
	view := p.stored(p.game).View
	hiddenMines, _ := p.hidden(p.game)
	isMine := map[int]bool{}
	for _, mine := range hiddenMines {
		isMine[mine] = true
	}
	for number, tile := range view.Tiles {
		mines, safe = nil, nil
		for n := range view.Neighbours(view.CellAt(number)) {
			if i := view.Index(n); isMine[i] {
				mines = append(mines, i)
			} else if p.tile(i) == '.' {
				safe = append(safe, i)
			}
		}
		if tile.IsOpen() && len(mines) > 0 && len(safe) > 0 {
			return number, mines, safe
		}
	}
	p.t.Fatalf("nothing to chord in\n%s", view.Text(""))
	return 0, nil, nil
}

// wantChord flags round a number and chords it.
func (p *tab) wantChord(flag, chord func(cell int)) {
	p.t.Helper()
	number, mines, safe := p.chordable()
	chord(number)
	for _, mine := range mines {
		flag(mine)
	}
	p.agree()
	want(p.t, "a cell beside a number chorded too early", p.tile(safe[0]), '.')
	chord(number)
	p.agree()
	for _, cell := range safe {
		want(p.t, "the opening of a cell by a chord", p.stored(p.game).View.Tiles[cell].IsOpen(), true)
	}
}

func (p *tab) win(open func(cell int)) {
	p.t.Helper()
	for !p.stored(p.game).Over() {
		_, safe := p.hidden(p.game)
		before := p.stored(p.game).Revision
		open(safe[0])
		p.agree()
		if p.stored(p.game).Revision == before {
			p.t.Fatalf("cell %d did not open", safe[0])
		}
	}
	p.see("#card", "Cleared")
}
