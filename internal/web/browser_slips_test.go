package web

import (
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
	must(p.games.Undo(p.press(p.alice), p.game))(t)
	p.until(`document.querySelector(".running .cell.danger")`)
	p.until(`document.getElementById("card").hidden`) // it takes taps as it leaves
	p.tap(p.at(mines[0]))
	p.tap(p.at(mines[0]))
	p.agree()
	want(t, "the marked mine after a double tap", p.tile(mines[0]), 'F')
}

func TestBrowserASecondEnterOpensNoCellOfTheDaily(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(desktop, "/minesweeper level:mini")
	p.do(chromedp.KeyEvent("n"), chromedp.Focus("[data-level=daily]"))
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
