package web

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
)

func TestBrowserAStaleFirstTapCostsNoLife(t *testing.T) {
	w := newBrowserWorld(t, false)
	game := w.newGame(w.alice, match.Coop, engine.Beginner)
	p := w.visit(phone, w.link(w.alice, game), game)
	w.relay.Mute(true)
	must(w.games.Move(t.Context(), w.press(w.bob), game, play.Batch{Moves: []engine.Move{{Action: engine.Open, Cell: engine.Cell{Column: 4, Row: 4}}}}))(t)
	mines, _ := w.hidden(game)
	p.tap(p.at(mines[0]))
	p.looks(mines[0], ".sunk")
	w.relay.Mute(false)
	p.agree()
	want(t, "the lives", w.stored(game).Lives, 3)
}

func TestBrowserATapOnAMarkedMineFlagsIt(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(phone, "/minesweeper level:intermediate")
	p.tap(p.at(136))
	p.agree()
	mines, _ := p.hidden(p.game)
	p.tap(p.at(mines[0]))
	p.agree()
	must(p.games.Undo(p.press(p.alice), p.game, false))(t)
	p.until(`document.querySelector(".running .cell.danger")`)
	p.tap(p.at(mines[0]))
	p.tap(p.at(mines[0]))
	p.agree()
	want(t, "the marked mine after a double tap", p.tile(mines[0]), 'F')
}

func TestBrowserASecondEnterOpensNoCellOfTheDaily(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(desktop, "/minesweeper level:mini")
	p.do(chromedp.KeyEvent("m"), chromedp.Focus("[data-level=daily]"))
	// The second key comes from the page's own script, as soon as the daily is drawn.
	p.holds(`!new MutationObserver((_, observer) => {
		if (document.querySelectorAll(".cell").length !== 256) return;
		observer.disconnect();
		const cell = document.querySelector(".covered");
		cell.focus();
		cell.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
		document.title = "waiting: " + document.getElementById("grid").dataset.waiting;
	}).observe(document.getElementById("grid"), { childList: true })`)
	p.inAnInstant(func() {
		p.do(chromedp.KeyEvent(kb.Enter))
		p.until(`document.title.startsWith("waiting")`)
	})
	p.holds(`document.title === "waiting: 0"`)
}

func TestBrowserATapOutOfTurnIsNotKeptForTheNextTurn(t *testing.T) {
	w := newBrowserWorld(t, false)
	game := must(w.games.Challenge(w.press(w.alice), engine.Mini, play.Opponent{Player: match.Player(w.bob.ID)}))(t).ID
	waiter := w.alice
	if must(w.games.Accept(w.press(w.bob), game))(t).Standing.Turn == 0 {
		waiter = w.bob
	}
	p := w.visit(phone, w.link(waiter, game), game)
	w.relay.Mute(true)
	p.tap(p.at(0))
	p.see("#card", "to move")
	p.holds(`document.querySelector("[data-waiting='0']")`)
}

func TestBrowserADoubleTapOnHarderLeavesTheSwitchAlone(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(phone, "/minesweeper level:mini")
	p.tap(p.at(12))
	p.agree()
	p.win(func(cell int) { p.tap(p.at(cell)) })
	p.inAnInstant(func() {
		at := p.find("[data-action=harder]")
		p.tapButton(at)
		p.until(`document.querySelector(".running")`)
		p.tapButton(at) // the switch has taken the button's place
	})
	p.holds(`document.querySelector("#switch[aria-checked=false]")`)
}

func TestBrowserADoubleTapOnOddsKeepsThem(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(phone, "/minesweeper level:intermediate")
	p.tap(p.at(136))
	p.agree()
	must(p.games.Hint(p.press(p.alice), p.game, true))(t) // so that nothing is asked
	p.inAnInstant(func() {
		p.tapButton(p.find("[data-action=odds]"))
		p.until(`document.querySelector(".heat")`)
		p.tapButton(p.find("[data-action=odds]"))
	})
	p.holds(`document.querySelector(".heat")`)
	p.push("[data-action=odds]")
	p.holds(`!document.querySelector(".heat")`)
}

func TestBrowserChoosingTheDailyThatIsShownClosesTheMenu(t *testing.T) {
	w := newBrowserWorld(t, false)
	game := must(w.games.Daily(t.Context(), w.press(w.alice), false))(t).ID
	p := w.visit(phone, w.link(w.alice, game), game)
	choose := func() {
		p.push("#open-menu")
		p.push("[data-level=daily]")
		p.until(`!document.querySelector("dialog[open]")`)
	}
	choose()
	must(w.games.Resign(w.press(w.alice), game, true))(t)
	p.push("#close-card")
	p.until(`document.getElementById("card").hidden`)
	choose()
	p.see("#card", "one attempt")
}

func TestBrowserATapOnTheBannerOpensNoCellUnderIt(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(phone, "/minesweeper level:expert")
	const underBanner = 240
	at := p.at(underBanner)
	p.stop()
	p.see("#offline", "Reconnecting")
	p.holds(fmt.Sprintf(`document.getElementById("offline").getBoundingClientRect().bottom > %f`, at.Y))
	p.tap(at)
	p.holds(`document.querySelector("[data-waiting='0']")`)
}
