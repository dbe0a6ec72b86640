package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// lookAway zooms in on the first cell of the board.
func (p *tab) lookAway() {
	p.t.Helper()
	p.do(chromedp.KeyEvent(strings.Repeat("+", 8)))
	p.holds(`!document.getElementById("field").dispatchEvent(new WheelEvent("wheel", { deltaX: -9999, deltaY: -9999, cancelable: true }))`)
}

// keepsStill checks that nothing in steps moves the board or changes its size.
func (p *tab) keepsStill(steps func()) {
	p.t.Helper()
	const place = `JSON.stringify(document.getElementById("grid").getBoundingClientRect())`
	p.holds(`window.place = ` + place)
	steps()
	p.settle()
	p.holds(`window.place === ` + place)
}

func TestBrowserAZoomedBoardTurnsToWhatATextNames(t *testing.T) {
	w := newBrowserWorld(t, false)
	p := w.browse(smallPhone.emulate(), "about:blank")
	p.turnTo(w.alice, w.newGame(w.alice, match.Solo, engine.Expert))
	w.move(w.alice, p.game, engine.Open, 255)
	mines, safe := w.hidden(p.game)
	w.move(w.alice, p.game, engine.Flag, safe[len(safe)-1])
	p.agree()
	for _, step := range []struct {
		text string
		do   func()
	}{
		{"provably safe", func() { w.lose(w.alice, p.game) }},
		{"Moment", func() { p.activate("[data-action=why]") }},
		{"could be a mine", func() {
			p.activate("#try")
			p.see("#game", "sure")
			p.lookAway()
			p.activate(cellSelector(mines[len(mines)-1]))
		}},
		{"is wrong", func() {
			p.activate("#close-card")
			p.activate("#way-back")
			p.activate("#close-review")
			p.lookAway()
			p.activate("[data-action=undo]")
		}},
		{"💡", func() { p.activate("[data-action=hint]") }},
	} {
		p.lookAway()
		step.do()
		p.until(`document.body.innerText.includes(args[0])`, step.text)
		p.wantNoFaults(step.text, smallPhone)
	}
}

func TestBrowserAZoomedThinkBoardTurnsToTheWork(t *testing.T) {
	w := newBrowserWorld(t, false)
	p := w.browse(phone, "about:blank")
	p.turnTo(w.alice, w.newThinkGame(w.alice))
	w.move(w.alice, p.game, engine.Open, 255)
	p.agree()
	for botPlayed := true; botPlayed; {
		view := w.stored(p.game).View
		safe, _, err := solver.NextCells(view)
		p.lookAway()
		p.settle()
		p.activate(cellSelector(view.Index(must(safe, err)(t)[0])))
		p.agree()
		game := w.stored(p.game)
		if game.Over() {
			t.Fatal("the bot had something to play after every move")
		}
		botPlayed = len(game.ObviousMoves.Opened)+len(game.ObviousMoves.Flagged) > 0
		for cell := range game.Lead.All() {
			p.at(view.Index(cell))
		}
	}
}

func TestBrowserATapAimedBeforeTheBoardTurnedIsNotPlayed(t *testing.T) {
	w := newBrowserWorld(t, false)
	p := w.browse(phone, "about:blank")
	p.turnTo(w.alice, w.newThinkGame(w.alice))
	p.lookAway()
	p.inAnInstant(func() {
		w.move(w.alice, p.game, engine.Open, 479)
		p.agree()
		game := w.stored(p.game)
		lead := slices.Collect(game.Lead.All())
		p.tap(p.at(game.View.Index(lead[slices.IndexFunc(lead, func(c engine.Cell) bool { return game.View.At(c) == engine.Covered })])))
		p.agree()
		want(t, "the revision", w.stored(p.game).Revision, game.Revision)
	})
}

func TestBrowserTheBoardKeepsStillWhileWordsComeAndGo(t *testing.T) {
	w := newBrowserWorld(t, false)
	w.bob = w.discord.Client(w.discord.NewUser("Wolfgang Maximilian von Hammerau"), w.alice.Place)
	p := w.browse(phone, "about:blank")
	for _, level := range []engine.Level{engine.Intermediate, engine.Expert} {
		p.turnTo(w.alice, w.newGame(w.alice, match.Coop, level))
		w.move(w.alice, p.game, engine.Open, 100)
		p.agree()
		mines, _ := w.hidden(p.game)
		p.keepsStill(func() {
			w.move(w.bob, p.game, engine.Flag, mines[1:12]...)
			p.agree()
		})
		p.keepsStill(func() {
			w.move(w.bob, p.game, engine.Open, mines[0])
			p.until(`document.body.innerText.includes("lives left")`)
		})
		p.keepsStill(func() {
			w.stop()
			p.see("#offline", "Reconnecting")
		})
		w.start()
	}
}

func TestBrowserAHintsCardGoesWithItsHint(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(phone, "/minesweeper level:expert")
	p.tap(p.at(255))
	p.agree()
	p.push("[data-action=hint]")
	p.push("#question-yes")
	p.until(`document.querySelector(".clue")`)
	p.settle()
	p.keepsStill(func() {
		game := p.stored(p.game)
		for _, cell := range slices.Concat(game.KnownMines, game.KnownSafe) {
			if game.View.At(cell) == p.stored(p.game).View.At(cell) {
				p.tap(p.at(game.View.Index(cell)))
				p.until(`document.querySelector("[data-waiting='0']")`)
			}
		}
		p.holds(`!document.querySelector(".clue") && document.getElementById("card").hidden`)
	})
	p.push("#zoom")
	p.holds(`document.querySelector(".cell").offsetWidth === 21`)

	p.push("[data-action=hint]")
	p.until(`document.querySelector(".clue")`)
	p.move(p.alice, p.game, engine.Flag, 0) // which has nothing to do with it
	p.until(`document.getElementById("card").hidden`)
}

func TestBrowserTheFieldNeverScrollsWhereOverflowCannotClip(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(smallPhone.emulate(), "/minesweeper level:expert")
	p.keepsStill(func() {
		p.holds(`document.getElementById("field").style.overflow = "hidden"`)
		p.holds(fmt.Sprintf(`(document.querySelector(%q).scrollIntoView(), true)`, cellSelector(479)))
	})
}

func TestBrowserTryItLeadsBackToItsReviewEvenAfterAReload(t *testing.T) {
	p := newBrowserWorld(t, false).playInBrowser(phone, "/minesweeper level:expert")
	p.move(p.alice, p.game, engine.Open, 0)
	p.lose(p.alice, p.game)
	p.push("[data-action=why]")
	p.find("#try")
	moment := must(chromedp.Run(p.ctx, chromedp.Evaluate[string](`document.querySelector("#review-text .current").innerText`)))(t)
	p.push("#try")
	p.find("[data-action=proof]")
	p.load(p.url() + "/")
	p.push("#close-card")
	p.push("#way-back")
	p.until(`document.querySelector(".reviewing #review-text .current")?.innerText === args[0]`, moment)
	p.holds(`!document.getElementById("way-back").checkVisibility()`)
}

func TestBrowserARightToLeftNameKeepsItsLineInOrder(t *testing.T) {
	w := newBrowserWorld(t, false)
	w.alice = w.discord.Client(w.discord.NewUser("שרה"), w.alice.Place)
	attempt := must(w.games.PlayRace(w.press(w.alice), w.startRace(w.alice, engine.Beginner)))(t).ID
	p := w.visit(desktop, w.link(w.alice, attempt), attempt)
	p.see("#standings", "%")
	p.holds(`(() => {
		const text = document.querySelector("#standings strong").firstChild, range = new Range();
		const [place, name, share] = ["1", "ש", "%"].map((character) => {
			range.setStart(text, text.data.indexOf(character));
			range.setEnd(text, range.startOffset + 1);
			return range.getBoundingClientRect().left;
		});
		return place < name && name < share;
	})()`)
}

func TestBrowserATapOnACardThatHasJustGoneOpensNoCell(t *testing.T) {
	w := newBrowserWorld(t, false)
	p := w.browse(smallPhone.emulate(), "about:blank")
	p.turnTo(w.alice, w.newGame(w.alice, match.Solo, engine.Expert))
	w.move(w.alice, p.game, engine.Open, 0)
	p.activate("[data-action=hint]")
	p.activate("#question-yes")
	p.until(`document.querySelector(".clue")`)
	cross := p.find("#close-card")
	p.inAnInstant(func() {
		w.move(w.alice, p.game, engine.Flag, 479)
		p.until(`document.querySelector(".cell.flagged")`)
		before := w.stored(p.game).Revision
		p.holds(fmt.Sprintf(`document.elementFromPoint(%f, %f).matches(".covered")`, cross.X, cross.Y))
		p.tap(cross)
		p.until(`document.querySelector("[data-waiting='0']")`)
		want(t, "the revision", w.stored(p.game).Revision, before)
		p.tap(point{cross.X, cross.Y - 100})
		p.until(`document.querySelector("[data-waiting='0']")`)
		want(t, "whether a tap beside it counts", w.stored(p.game).Revision > before, true)
	})
}

func TestBrowserTheMouseDoesNotPlayACellThatSlidUnderIt(t *testing.T) {
	w := newBrowserWorld(t, false)
	p := w.browse(laptop, "about:blank")
	p.turnTo(w.alice, w.newThinkGame(w.alice))
	p.lookAway()
	p.inAnInstant(func() {
		at := p.at(31)
		p.mouse("mousePressed", at, "left", "left")
		w.move(w.alice, p.game, engine.Open, 479)
		p.agree()
		game := w.stored(p.game)
		lead := slices.Collect(game.Lead.All())
		at = p.at(game.View.Index(lead[slices.IndexFunc(lead, func(c engine.Cell) bool { return game.View.At(c) == engine.Covered })]))
		p.mouse("mouseMoved", at, "left", "left")
		p.key("f", "KeyF")
		p.agree()
		want(t, "the revision after a key", w.stored(p.game).Revision, game.Revision)
		p.mouse("mouseReleased", at, "left")
		p.agree()
		want(t, "the revision after the release", w.stored(p.game).Revision, game.Revision)
	})
}

func TestBrowserTheSwitchKeepsStillOnAPhoneOnItsSide(t *testing.T) {
	w := newBrowserWorld(t, false)
	w.bob = w.discord.Client(w.discord.NewUser("Wolfgang Maximilian von Hammerau"), w.alice.Place)
	p := w.browse(screenSize{Width: 568, Height: 320}.emulate(), "about:blank")
	p.turnTo(w.bob, w.newGame(w.bob, match.Coop, engine.Expert))
	w.move(w.alice, p.game, engine.Open, 0)
	p.agree()
	before := p.find("#switch")
	w.lose(w.bob, p.game)
	p.see("#card", "lives left")
	want(t, "the switch beside a note", p.find("#switch"), before)

	p.turnTo(w.bob, must(w.games.PlayRace(w.press(w.bob), w.startRace(w.bob, engine.Expert)))(t).ID)
	before = p.find("#switch")
	w.stop()
	p.see("#offline", "Reconnecting")
	want(t, "a racer's switch while reconnecting", p.find("#switch"), before)
}
