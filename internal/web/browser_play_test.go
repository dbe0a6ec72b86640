package web

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

func TestBrowserWinByMouse(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(desktop, "/minesweeper level:intermediate")
	p.holds(`location.hash === ""`)
	const middle = 136
	p.mouse("mousePressed", p.at(0), "left", "left")
	p.looks(0, ".sunk")
	p.mouse("mouseMoved", p.at(middle), "left", "left")
	p.looks(0, ":not(.sunk)")
	want(t, "a deal before the release", p.stored(p.game).Dealt, false)
	p.mouse("mouseReleased", p.at(middle), "left")
	p.agree()
	want(t, "where the button came up", p.tile(middle), '0')

	flag := func(cell int) { p.click("right", p.at(cell)) }
	open := func(cell int) { p.click("left", p.at(cell)) }
	p.wantChord(flag, func(cell int) { p.click("middle", p.at(cell)) })
	p.wantChord(flag, func(cell int) {
		at := p.at(cell)
		p.mouse("mousePressed", at, "right", "right")
		p.mouse("mousePressed", at, "left", "right", "left")
		p.holds(`document.querySelector(".sunk")`)
		p.mouse("mouseReleased", at, "right", "left")
		p.mouse("mouseReleased", at, "left")
	})
	p.see("#left-plate", fmt.Sprint(p.stored(p.game).MinesLeft()))
	p.win(open)
	want(t, "the input", p.stored(p.game).Input, match.Tap)
	p.discord.Until("the chat shows the result", func() bool { return strings.Contains(p.alice.Messages()[0].Text(), "Cleared") })

	p.settle()
	p.click("left", p.find("#face"))
	p.until(`document.querySelectorAll(".covered").length === 256`)
}

func TestBrowserWinByTouch(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(phone, "/minesweeper level:intermediate")
	tap := func(cell int) { p.tap(p.at(cell)) }
	longPress := func(cell int) { p.hold(cell); p.lift() }
	tap(136)
	p.agree()
	p.wantChord(longPress, tap)

	p.push("#switch")
	p.until(`document.querySelector("#switch[aria-checked=true]")`)
	p.wantChord(tap, tap)
	_, safe := p.hidden(p.game)
	longPress(safe[0])
	p.agree()
	want(t, "the opening of a cell by a long press", p.stored(p.game).View.Tiles[safe[0]].IsOpen(), true)

	p.push("#switch")
	p.until(`document.querySelector("#switch[aria-checked=false]")`)
	p.win(tap)
}

func TestBrowserExpertFitsAPhoneAndGesturesMakeNoMove(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(phone, "/minesweeper level:expert")
	p.holds(`[...document.querySelectorAll(".cell")].every((cell) => {
		const box = cell.getBoundingClientRect(), field = document.getElementById("field").getBoundingClientRect();
		return box.width >= 21 && box.height >= 21 && box.left >= 0 && box.right <= 360 && box.top >= field.top && box.bottom <= field.bottom;
	})`)
	const middle = 255
	before, at := p.stored(p.game).Revision, p.at(middle)
	beside := func(x, y float64) point { return point{at.X + x, at.Y + y} }

	p.hold(middle) // a slow second finger, or a drag that starts late, must take the flag back
	p.looks(middle, ".flagged")
	p.touch("touchStart", time.Now(), at, beside(0, 60))
	p.touch("touchMove", time.Now(), beside(0, -30), beside(0, 90))
	p.lift()
	p.until(`document.querySelector(".cell").offsetWidth >= 40`)

	at = p.at(middle)
	p.hold(middle)
	p.touch("touchMove", time.Now(), beside(40, 50))
	p.lift()
	if moved := p.at(middle); moved.X < at.X+39 || moved.Y < at.Y+49 {
		t.Errorf("a drag moved the cell from %v to %v", at, moved)
	}
	p.listen()
	now := time.Now()
	p.touch("touchStart", now, at)
	p.touch("touchMove", now, beside(0, 30))
	p.touch("touchEnd", now)
	p.hear("pointerup")
	p.agree()
	want(t, "the revision", p.stored(p.game).Revision, before)

	p.tap(p.at(middle))
	p.agree()
	want(t, "the cell tapped while zoomed", p.tile(middle), '0')
}

func TestBrowserWinByKeyboard(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(desktop, "/minesweeper level:beginner")
	must(chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}},
	}))(t)
	key := func(key string) func(int) {
		return func(cell int) {
			p.do(chromedp.KeyEvent(kb.Home + kb.PageUp + strings.Repeat(kb.ArrowRight, cell%9) + strings.Repeat(kb.ArrowDown, cell/9) + key))
		}
	}
	key("")(29)
	p.holds(`document.activeElement.ariaLabel === "C4, covered" && document.querySelectorAll("[role=gridcell][tabindex='0']").length === 1`)
	key(" ")(29)
	p.agree()
	p.see("[aria-live]", "C4, empty. ")
	p.holds(`getComputedStyle(document.querySelector(".lifting"), "::after").animationName === "none"`)
	p.wantChord(key("f"), key("c"))

	_, safe := p.hidden(p.game)
	p.holds(fmt.Sprintf(`!document.querySelector("%s").click()`, cellSelector(safe[0]))) // as a screen reader does
	p.agree()
	want(t, "the opening of a cell by a bare click", p.stored(p.game).View.Tiles[safe[0]].IsOpen(), true)
	p.win(key(kb.Enter))
	p.see("[aria-live]", "Cleared")
}

func TestBrowserAidsAndDoubleTaps(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(phone, "/minesweeper level:expert")
	p.tap(p.at(255))
	p.agree()
	p.push("[data-action=hint]")
	p.see("#question", "assisted")
	p.push("#question-yes")
	p.until(`document.querySelector(".clue") && document.querySelector(".safe, .cell.danger")`)

	p.holds(noCellIsHidden)
	before := p.stored(p.game).Revision
	p.push("#open-menu")
	p.inAnInstant(func() {
		overACell := p.find("#close-menu")
		p.tapButton(overACell)
		p.tap(overACell)
	})
	p.until(`document.querySelector("[data-waiting='0']")`)
	want(t, "the revision after double taps", p.stored(p.game).Revision, before)

	p.push("[data-action=odds]")
	p.until(`document.querySelector(".covered") && !document.querySelector(".covered:not(.heat)")`)
	mines, _ := p.hidden(p.game)
	p.settle()
	p.tap(p.at(mines[len(mines)/2]))
	p.see("#card", "Boom")
	p.push("[data-action=why]")
	p.until(`document.querySelector(".clue")`)
	p.holds(noCellIsHidden)
	p.push("#close-review")
	p.push("[data-action=undo]")
	p.until(`document.querySelector(".running .cell.danger")`)
}

func TestBrowserCoopFromTwoPagesAndAChat(t *testing.T) {
	w := newBrowserWorld(t, false)
	w.bob = w.discord.Client(w.discord.NewUser("<img src=x>**Bob"), w.alice.Place)
	carol := w.discord.Client(w.discord.NewUser("Carol"), w.alice.Place)
	board, game := w.slash(w.alice, "/minesweeper level:beginner coop:true")
	alice, bob := w.follow(desktop, w.alice, board, game), w.follow(phone, w.bob, board, game)

	bob.tap(bob.at(40))
	bob.agree()
	alice.agree()
	alice.see("#caption", "by <img src=x>**Bob:")
	alice.holds(`!document.querySelector("img")`)

	mines, _ := w.hidden(game)
	carol.Slash("/flag " + w.stored(game).View.CellAt(mines[0]).String())
	want(t, "Carol's flag", alice.tile(mines[0]), 'F')
	alice.agree()
	bob.agree()

	alice.win(func(cell int) { alice.click("left", alice.at(cell)) })
	bob.agree()
	bob.see("#card", "Carol")
	w.discord.Until("the chat shows the result", func() bool { return strings.Contains(carol.Last().Text(), "Cleared") })
}

func TestBrowserAnExpertRaceShowsItsTimeLeftAndItsStandingsOnAPhone(t *testing.T) {
	w := newBrowserWorld(t, false)
	race := w.startRace(w.alice, engine.Expert)
	attempt := must(w.games.PlayRace(w.press(w.alice), race))(t).ID
	p := w.visit(phone, w.link(w.alice, attempt), attempt)
	p.see(".tight #header", " left")
	must(w.games.PlayRace(w.press(w.bob), race))(t)
	p.see("#toolbar-standings", "2. Bob 0%")
}

func TestBrowserAPencilMarkIsNotJudgedAndGuardsItsCell(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(phone, "/puzzle")
	mines, _ := p.hidden(p.game)
	mine := mines[0]
	misses := 0
	wantMarked := func(cells ...int) {
		t.Helper()
		p.until(`document.querySelector("[data-waiting='0']") && document.querySelectorAll(".pencilled").length === args[0]`, len(cells))
		puzzle := p.stored(p.game)
		want(t, "the marks", fmt.Sprint(indexes(puzzle.View, puzzle.Solving.Pencilled)), fmt.Sprint(cells))
		want(t, "the misses", puzzle.Solving.Misses, misses)
	}
	// The tap comes while the mark is still on its way.
	p.relay.SetRoundTrip(time.Second)
	p.hold(mine)
	p.lift()
	p.looks(mine, ".pencilled")
	p.tap(p.at(mine))
	p.relay.SetRoundTrip(0)
	wantMarked(mine)

	p.turnTo(p.alice, p.game)
	p.settle()
	p.tap(p.at(mine))
	wantMarked(mine)

	p.see("#switch", "Mark")
	p.push("#switch")
	p.tap(p.at(mine))
	wantMarked()

	p.push("[data-action=proof]")
	misses++
	p.until(`document.querySelector(".cell.safe")`)
	p.settle()
	p.tap(p.find(".cell.safe"))
	wantMarked()
	want(t, "the steps after a tap on the proof's answer", p.stored(p.game).Steps, 1)
}
