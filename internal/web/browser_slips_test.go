package web

import (
	"fmt"
	"testing"
	"time"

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

func TestBrowserPlayingACellEndsTheHalfSecond(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(laptop, "/minesweeper level:expert")
	for _, roundTrip := range []time.Duration{0, time.Second} {
		p.inAnInstant(func() {
			p.relay.SetRoundTrip(roundTrip)
			p.do(chromedp.KeyEvent(kb.F2))
			p.click("left", p.at(0))
			if roundTrip == 0 {
				p.awaitNext()
			}
			p.do(chromedp.KeyEvent(kb.F2))
			p.click("left", p.at(479))
			p.relay.SetRoundTrip(0)
		})
		p.awaitNext()
		want(t, "the first and last cells after F2, a cell, F2 and another", [2]byte{p.tile(0), p.tile(479)}, [2]byte{'.', '0'})
	}
}

func TestBrowserTheSwitchIsNeverDropped(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(phone, "/minesweeper level:intermediate")
	p.tap(p.at(136))
	p.agree()
	mines, safe := p.hidden(p.game)
	toggle := p.find("#switch")
	p.inAnInstant(func() {
		p.tapButton(toggle)
		p.tapButton(toggle) // the second half of a double tap
		p.tap(p.at(mines[0]))
		p.tapButton(toggle)
		p.tap(p.at(safe[0]))
		p.tapButton(toggle)
		p.tap(p.at(mines[1]))
	})
	p.agree()
	want(t, "the cells", [3]bool{p.tile(mines[0]) == 'F', p.stored(p.game).View.Tiles[safe[0]].IsOpen(), p.tile(mines[1]) == 'F'}, [3]bool{true, true, true})

	// One thumb lands on the switch before the other has left its cell.
	p.settle()
	p.gesture(time.Millisecond, []point{p.at(mines[2])}, []point{p.at(mines[2]), toggle})
	p.agree()
	want(t, "the cell under the first thumb", p.tile(mines[2]), 'F')
	p.holds(`document.querySelector("#switch[aria-checked=false]")`)

	p.settle()
	p.relay.SetRoundTrip(time.Second)
	p.tapButton(p.find("#face"))
	p.tap(p.at(136))
	p.tapButton(toggle)
	p.relay.SetRoundTrip(0)
	p.awaitNext()
	p.holds(`document.querySelector("#switch[aria-checked=true]")`)
}

func TestBrowserARestartThatIsCalledOffLeavesTheSwitchAsItWas(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(phone, "/minesweeper level:intermediate")
	p.move(p.alice, p.game, engine.Open, 136)
	_, safe := p.hidden(p.game)
	p.move(p.alice, p.game, engine.Open, safe[:len(safe)*2/3]...)
	p.agree()
	p.push("#switch")
	p.push("#face")
	p.push("#question-no")
	p.holds(`document.querySelector("#switch[aria-checked=true]")`)
}

func TestBrowserASmallDragOrPinchMakesNoMove(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(phone, "/minesweeper level:expert")
	p.tap(p.at(0))
	p.agree()
	before, a, b := p.stored(p.game).Revision, p.at(400), p.at(403)
	var drag, pinch [][]point
	for step := range 5 {
		far := float64(step)
		drag = append(drag, []point{{a.X + 4*far, a.Y}})
		pinch = append(pinch, []point{{a.X, a.Y - 2*far}, {b.X, b.Y + 2*far}})
	}
	for name, gesture := range map[string]func(){
		"a slow drag":   func() { p.gesture(150*time.Millisecond, drag...) },
		"a quick pinch": func() { p.gesture(10*time.Millisecond, pinch...) },
	} {
		gesture()
		p.agree()
		want(t, "the revision after "+name, p.stored(p.game).Revision, before)
	}

	// A finger rolls as it lifts from a long press.
	at := p.at(400)
	p.hold(400)
	p.listen()
	now := time.Now()
	p.touch("touchMove", now, point{at.X + 16, at.Y})
	p.touch("touchEnd", now.Add(10*time.Millisecond))
	p.hear("pointerup")
	p.agree()
	want(t, "the cell", p.tile(400), 'F')
}

func TestBrowserATapOnANoteReachesNothingElse(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(phone, "/minesweeper level:expert")
	face := p.find("#face")
	p.move(p.alice, p.game, engine.Open, 0)
	p.lose(p.alice, p.game)
	for _, aid := range [][2]string{{"undo", "Undone"}, {"odds", "chance"}} {
		p.push("[data-action=" + aid[0] + "]")
		p.until(`document.body.innerText.includes(args[0])`, aid[1])
		for range 2 {
			p.settle()
			p.tap(face)
		}
	}
	// The note goes by itself, just as a finger comes down on it.
	p.inAnInstant(func() {
		p.find("#face")
		p.tap(face)
	})
	p.push("#open-menu")
	p.see("#menu", "is kept")
	want(t, "the state", p.stored(p.game).State, match.Running)
}

func TestBrowserACostlyControlIsNeverUnderTheFinger(t *testing.T) {
	w := newBrowserWorld(t, false)
	p := w.browse(phone, "about:blank")
	wantApart := func(first, costly string) {
		t.Helper()
		p.find(first)
		p.holds(fmt.Sprintf(`window.first = document.querySelector(%q).getBoundingClientRect()`, first))
		p.push(first)
		p.until(`document.querySelector(args[0])?.checkVisibility()`, costly)
		p.holds(fmt.Sprintf(`[...document.querySelectorAll(%q)].map((control) => control.getBoundingClientRect()).every((box) => {
			const [x, y] = [first.x + first.width / 2, first.y + first.height / 2];
			return x < box.left - 10 || x > box.right + 10 || y < box.top - 10 || y > box.bottom + 10;
		})`, costly))
	}
	for _, screen := range []screenSize{{Width: 568, Height: 320}, smallPhone} {
		p.do(screen.emulate())
		p.turnTo(w.alice, w.newGame(w.alice, match.Solo, engine.Expert))
		p.move(w.alice, p.game, engine.Open, 0)
		p.lose(w.alice, p.game)
		p.activate("[data-action=why]")
		wantApart("#try", "[data-action=proof]")
		p.activate("#open-menu")
		p.activate("#resign")
		p.activate("#question-yes")
		wantApart("[data-action=puzzle]", "[data-action=proof]")
	}
	p.turnTo(w.alice, w.fillUp(w.alice))
	p.activate("#open-menu")
	wantApart("[data-level=expert]", "#answers > :not(#question-no)")
}

func TestBrowserTheSwitchCountsWhileTheOtherThumbIsStillOnItsCell(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(phone, "/minesweeper level:intermediate")
	p.tap(p.at(136))
	p.agree()
	mines, _ := p.hidden(p.game)
	toggle, mine := p.find("#switch"), p.at(mines[0])
	p.inAnInstant(func() {
		p.tapButton(toggle)
		p.gesture(time.Millisecond, []point{mine}, []point{mine, toggle})
	})
	p.agree()
	p.holds(`document.querySelector("#switch[aria-checked=false]")`)
}

func TestBrowserAnImpatientTapDoesNotAnswerAPuzzleThatHasJustCome(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(phone, "/minesweeper level:expert")
	p.activate("#close-card")
	p.push("#open-menu")
	p.relay.SetRoundTrip(2 * time.Second)
	p.push("[data-level=puzzle]")
	p.inAnInstant(func() {
		p.relay.SetRoundTrip(0)
		p.find("[data-action=proof]")
		puzzle := must(p.games.Games(p.press(p.alice)))(t)[0]
		p.game = puzzle.ID
		mines, _ := p.hidden(p.game)
		p.tap(p.at(mines[0]))
		p.until(`document.querySelector("[data-waiting='0']")`)
		want(t, "the revision", p.stored(p.game).Revision, puzzle.Revision)
	})
}
