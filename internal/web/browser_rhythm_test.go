package web

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

const noCellIsHidden = `[...document.querySelectorAll(".cell")].every((cell) => {
	const box = cell.getBoundingClientRect(), card = document.getElementById("card").getBoundingClientRect();
	const underCard = box.right > card.left && box.left < card.right && box.bottom > card.top && box.top < card.bottom;
	return !underCard && document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === cell;
})`

var laptop = chromedp.EmulateViewport(1366, 650)

func (p *tab) key(key, code string) {
	p.t.Helper()
	for _, kind := range []input.DispatchKeyEventType{"keyDown", "keyUp"} {
		must(chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Key: key, Code: code}))(p.t)
	}
}

// awaitNext follows the page to the game that it has started, once that has had its first open.
func (p *tab) awaitNext() {
	p.t.Helper()
	p.eventually("the next game is dealt", func() bool {
		games := must(p.games.Games(p.press(p.alice)))(p.t)
		if len(games) > 0 && games[0].ID != p.game && games[0].Dealt {
			p.game = games[0].ID
			return true
		}
		return false
	})
	p.agree()
}

func TestBrowserTenExpertGamesInARowLoseNoInput(t *testing.T) {
	byKeys := func(p *tab, cell int) {
		p.do(chromedp.KeyEvent(kb.Home + kb.PageUp + strings.Repeat(kb.ArrowRight, cell%30) + strings.Repeat(kb.ArrowDown, cell/30) + " "))
	}
	for name, by := range map[string]struct {
		screen        chromedp.Action[chromedp.Void]
		restart, open func(*tab, int)
	}{
		"mouse":    {laptop, func(p *tab, _ int) { p.click("left", p.find("#face")) }, func(p *tab, cell int) { p.click("left", p.at(cell)) }},
		"keyboard": {laptop, func(p *tab, game int) { p.do(chromedp.KeyEvent([]string{"n", kb.F2}[game%2])) }, byKeys},
		"touch":    {phone, func(p *tab, _ int) { p.tapButton(p.find("#face")) }, func(p *tab, cell int) { p.tap(p.at(cell)) }},
	} {
		t.Run(name, func(t *testing.T) {
			w := newBrowserWorld(t, false)
			other := w.newGame(w.alice, match.Coop, engine.Mini)
			p := w.playInBrowser(by.screen, "/minesweeper level:expert")
			p.activate("#close-card") // a newcomer's, which on a phone has the face's place
			for game := range 10 {
				p.settle()
				// The first open is made before the fresh board can have come.
				w.relay.SetRoundTrip(300 * time.Millisecond)
				by.restart(p, game)
				by.open(p, 35+game)
				w.relay.SetRoundTrip(0)
				p.awaitNext()
				want(t, "the first open", p.tile(35+game), '0')
				_, safe := p.hidden(p.game)
				for _, cell := range safe[:3] {
					by.open(p, cell)
				}
				p.agree()
				for _, cell := range safe[:3] {
					want(t, "a cell is open", p.stored(p.game).View.Tiles[cell].IsOpen(), true)
				}
			}
			want(t, "the other game", w.stored(other).State, match.Running)
		})
	}
}

func TestBrowserKeysActOnTheCellThatIsLit(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(laptop, "/minesweeper level:expert")
	p.click("left", p.at(255))
	p.agree()
	mines, _ := p.hidden(p.game)
	p.mouse("mouseMoved", p.at(mines[0]), "none")
	p.key("а", "KeyF") // on a Russian layout
	const command = 4
	at := p.at(mines[1])
	for _, kind := range []input.DispatchMouseEventType{"mousePressed", "mouseReleased"} {
		event := input.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Button: "left", ClickCount: 1, Modifiers: command}
		must(chromedp.Call(p.ctx, input.DispatchMouseEvent, event))(t)
	}
	p.agree()
	want(t, "the cells", [2]byte{p.tile(mines[0]), p.tile(mines[1])}, [2]byte{'F', 'F'})

	p.click("left", p.at(mines[2]))
	p.see("#card", "Boom")
	p.holds(noCellIsHidden)
	p.click("left", p.find("[data-action=undo]"))
	p.until(`document.querySelector(".running") && document.activeElement.matches(".cell")`)

	p.do(chromedp.KeyEvent("+++"))
	p.holds(`window.zoomed = document.querySelector(".cell").offsetWidth`)
	p.do(chromedp.EmulateViewport(1300, 640))
	p.until(`innerWidth === 1300`)
	p.settle()
	p.holds(`document.querySelector(".cell").offsetWidth === zoomed`)
}

func TestBrowserTwoThumbsBothCountAndAnEchoDoesNot(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(phone, "/minesweeper level:intermediate")
	p.tap(p.at(136))
	p.agree()
	mines, safe := p.hidden(p.game)
	left, right, now := safe[0], safe[len(safe)-1], time.Now()
	p.listen()
	p.touch("touchStart", now, p.at(left))
	p.touch("touchStart", now, p.at(left), p.at(right))
	p.touch("touchEnd", now.Add(time.Millisecond))
	p.hear("pointerup")
	p.agree()
	view := p.stored(p.game).View
	want(t, "both are open", view.Tiles[left].IsOpen() && view.Tiles[right].IsOpen(), true)

	p.push("#switch")
	p.inAnInstant(func() {
		p.tap(p.at(mines[0]))
		p.click("left", p.at(mines[0]))
	})
	p.agree()
	want(t, "a flag after the mouse events that repeat its touch", p.tile(mines[0]), 'F')
}

func TestBrowserOneTapRemovesAFlagThatAnUndoShowedWrong(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(phone, "/minesweeper level:intermediate")
	p.tap(p.at(136))
	p.agree()
	mines, safe := p.hidden(p.game)
	p.hold(safe[0])
	p.lift()
	p.tap(p.at(mines[0]))
	p.push("[data-action=undo]")
	p.until(`document.querySelector(".running .flagged.safe")`)
	p.tap(p.at(safe[0]))
	p.until(`document.querySelector("[data-waiting='0']")`)
	want(t, "the cell", p.tile(safe[0]), '.')
}

func TestBrowserAnotherPlayersLinkAsksBeforeItSignsIn(t *testing.T) {
	w := newBrowserWorld(t, false)
	own, theirs := w.newGame(w.alice, match.Solo, engine.Mini), w.newGame(w.bob, match.Solo, engine.Beginner)
	p := w.visit(phone, w.link(w.alice, own), own)
	p.see("#header", "Alice")
	for answer, name := range [][2]string{{"#question-no", "Alice"}, {"#question-yes", "Bob"}} {
		p.load(w.link(w.bob, theirs))
		p.see("#question", "You were playing as Alice")
		p.push(name[0])
		p.see("#header", name[1])
		p.until(`document.querySelectorAll(".cell").length === args[0]`, []int{25, 81}[answer])
	}
}

func TestBrowserStayingSignsInThePlayerWhomItNames(t *testing.T) {
	w := newBrowserWorld(t, false)
	own := w.newGame(w.alice, match.Solo, engine.Mini)
	first := w.visit(phone, w.link(w.alice, own), own)
	ctx, closeTab := chromedp.NewContext(first.ctx)
	defer closeTab()
	second := &tab{world: w, ctx: ctx}
	second.load(w.link(w.bob, w.newGame(w.bob, match.Solo, engine.Beginner)))
	second.activate("#question-yes")
	second.see("#header", "Bob")
	first.activate("#open-menu")
	first.activate("[data-level=expert]") // which brings Alice a new pass
	first.until(`document.querySelectorAll(".cell").length === 480`)

	carol := w.discord.Client(w.discord.NewUser("Carol"), w.alice.Place)
	second.load(w.link(carol, 0))
	second.see("#question-no", "Stay as Bob")
	second.activate("#question-no")
	second.until(`document.querySelector(".cell")`)
	second.holds(`document.getElementById("header").innerText.includes("Bob")`)
}

func TestBrowserAnOvertakenOpenDoesNotBlockItsNeighbours(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(laptop, "/minesweeper")
	p.holds(`Boolean(import(document.querySelector("link[href$='/position.js']").href).then(({ Position }) => {
		const board = { columns: 3, rows: 2, tiles: "01.01.", state: "running", actions: ["flag"] };
		window.move = new Position(board, [{ do: "open", cell: 1 }]).moveFor("open", 2) ?? "none";
	}))`)
	p.until(`window.move`)
	p.holds(`window.move === "open"`)
}

func TestBrowserAThumbThatSettledBeforeTheOtherLandedIsNoPinch(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(phone, "/minesweeper level:expert")
	p.tap(p.at(0))
	p.agree()
	p.push("#switch")
	a, b := p.at(400), p.at(410)
	settled := point{a.X, a.Y + 7}
	p.gesture(time.Millisecond, []point{a}, []point{settled}, []point{settled, b})
	p.agree()
	want(t, "the cells", [2]byte{p.tile(400), p.tile(410)}, [2]byte{'F', 'F'})
}
