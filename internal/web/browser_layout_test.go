package web

import (
	_ "embed"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
	"github.com/minesweeper/minesweeper/internal/testing/browsertest"
)

//go:embed testdata/faults.js
var faultsScript string

type screenSize struct {
	Width, Height int64
	// Inset is how far within each edge the safe area lies.
	Inset int
	// HoldsExpert says that no board has to be dragged into view.
	HoldsExpert bool
}

func (s screenSize) emulate() chromedp.Action[chromedp.Void] {
	return chromedp.EmulateViewport(s.Width, s.Height, chromedp.EmulateMobile, chromedp.EmulateTouch)
}

var (
	smallPhone  = screenSize{Width: 320, Height: 568}
	screenSizes = []screenSize{
		{Width: 360, Height: 740, HoldsExpert: true}, {Width: 740, Height: 360, HoldsExpert: true}, {Width: 568, Height: 320},
		{Width: 400, Height: 700, Inset: 40}, {Width: 1280, Height: 800, HoldsExpert: true}, smallPhone,
	}
)

// wantNoFaults judges the page on a screen, to which it changes first.
func (p *tab) wantNoFaults(state string, screen screenSize) {
	p.t.Helper()
	p.do(screen.emulate())
	faults := browsertest.Await[[]string](p.t, p.ctx, `async ({ Width, Height, Inset, HoldsExpert }) => {
		`+strings.ReplaceAll(faultsScript, "export ", "")+`
		if (innerWidth !== Width || innerHeight !== Height) return false;
		for (const edge of ["top", "right", "bottom", "left"]) document.documentElement.style.setProperty("--discord-safe-area-inset-" + edge, Inset + "px");
		for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
		return faults({ left: Inset, top: Inset, right: Width - Inset, bottom: Height - Inset }, HoldsExpert);
	}`, screen)
	if len(faults) > 0 {
		p.t.Errorf("%s, at %d×%d: %s", state, screen.Width, screen.Height, strings.Join(faults, "; "))
	}
}

// tour goes through the states of the page, and has each one judged.
type tour struct {
	*tab
	me, other simtest.Client
}

func (r tour) judge(state, once string) {
	r.t.Helper()
	r.until(`document.querySelector(args[0])?.checkVisibility()`, once)
	r.wantNoFaults(state, smallPhone) // as it arose, before any change of screen has laid it out anew
	for _, screen := range screenSizes {
		r.wantNoFaults(state, screen)
	}
}

func TestBrowserNothingIsCoveredOrCutOff(t *testing.T) {
	for language, name := range map[string]string{"en-US": "Wolfgang Maximilian von Hammerau", "zh-CN": strings.Repeat("扫雷高手", 6)} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			w := newBrowserWorld(t, false)
			r := tour{tab: w.browse(phone, w.url())}
			r.me = w.discord.Client(w.discord.NewUser(name), w.alice.Place)
			r.other = w.discord.Client(w.discord.NewUser("عبد الرحمن بن محمد بن خلدون"), w.alice.Place)
			r.me.Locale = language
			r.judge("signed out", "#notice strong")
			r.load(w.link(r.me, 0))
			r.judge("no game", "#menu")
			r.solo()
			r.puzzles()
			r.coop()
			r.duel()
			r.race()
			r.eleventhGame()
			r.load(w.link(r.other, 0))
			r.judge("another player's link", "#question")
		})
	}
}

func (r tour) solo() {
	r.turnTo(r.me, r.newGame(r.me, match.Solo, engine.Expert))
	r.judge("a newcomer's board", ".running")
	r.move(r.me, r.game, engine.Open, 0)
	r.activate("[data-action=hint]")
	r.judge("a question", "#question")
	r.activate("#question-yes")
	r.judge("a hint", ".clue")
	r.activate("#close-card")
	r.activate("[data-action=odds]")
	r.judge("the odds", ".heat")
	r.lose(r.me, r.game)
	r.judge("a loss", ".blast")
	r.activate("[data-action=why]")
	r.judge("a key moment", ".clue")
	r.activate("#later")
	r.judge("a review's summary", "#practise")
	r.activate("#close-review")
	r.activate("[data-action=undo]")
	r.judge("an undo", ".running")
	r.activate("#open-menu")
	r.activate("summary")
	r.judge("the menu", "#resign")
	r.activate("#close-menu")
	r.stop()
	r.judge("reconnecting", "#offline:not(:empty)")
	r.start()

	r.turnTo(r.me, r.newGame(r.me, match.Solo, engine.Beginner))
	r.move(r.me, r.game, engine.Open, 40)
	_, safe := r.hidden(r.game)
	r.move(r.me, r.game, engine.Open, safe...)
	r.judge("a win", "#grid.won")
}

func (r tour) puzzles() {
	r.turnTo(r.me, r.newThinkGame(r.me))
	r.judge("a Think board", ".running")

	r.turnTo(r.me, must(r.games.Puzzle(r.t.Context(), r.press(r.me)))(r.t).ID)
	r.judge("a puzzle", "[data-action=proof]")
	mines, _ := r.hidden(r.game)
	r.activate(cellSelector(mines[0]))
	r.judge("a miss", ".clue")
	must(r.games.Resign(r.press(r.me), r.game, true))(r.t)
	r.judge("a puzzle's end", "[data-action=puzzle]")

	r.turnTo(r.me, must(r.games.Daily(r.t.Context(), r.press(r.me), false))(r.t).ID)
	r.lose(r.me, r.game)
	r.judge("a daily's end", ".blast")
	r.activate("[data-action=why]")
	r.activate("#try")
	r.judge("a key moment to try", "[data-action=proof]")
}

func (r tour) coop() {
	r.turnTo(r.me, r.newGame(r.me, match.Coop, engine.Beginner))
	r.move(r.me, r.game, engine.Open, 40)
	r.discord.Advance(20 * time.Hour) // for the widest clock
	// The bot hears of a jump only with the next event, and would take it for a fault of the host's clock.
	r.discord.Client(r.discord.NewUser("Timekeeper"), r.alice.Place).Do(discordsim.Slash("/help"))
	mines, _ := r.hidden(r.game)
	r.move(r.other, r.game, engine.Flag, mines[3:]...)
	r.judge("a teammate's move", ".last")
	r.move(r.me, r.game, engine.Open, mines[0])
	r.judge("a life lost", ".cell.mine, .blast")
	r.move(r.alice, r.game, engine.Open, mines[1])
	r.move(r.other, r.game, engine.Open, mines[2])
	r.judge("a team's loss", "#grid.lost")
}

func (r tour) duel() {
	r.turnTo(r.me, must(r.games.Challenge(r.press(r.other), engine.Intermediate, play.Opponent{Player: match.Player(r.me.ID)}))(r.t).ID)
	r.judge("a challenge", "[data-action=accept]")
	r.activate("[data-action=accept]")
	r.judge("a duel", ".running")
	must(r.games.Resign(r.press(r.other), r.game, true))(r.t)
	r.judge("a duel's end", "#grid.won")
}

func (r tour) race() {
	race := r.startRace(r.other, engine.Expert)
	for i := range 4 {
		rival := r.discord.Client(r.discord.NewUser(fmt.Sprint(i, r.me.Name)), r.me.Place)
		attempt := must(r.games.PlayRace(r.press(rival), race))(r.t).ID
		_, safe := r.hidden(attempt)
		r.move(rival, attempt, engine.Open, safe[:20]...)
	}
	r.turnTo(r.me, must(r.games.PlayRace(r.press(r.me), race))(r.t).ID)
	r.until(`document.body.innerText.includes("5. ")`)
	r.judge("a race", ".running")
	r.until(`document.body.innerText.includes("5. ")`)
	r.lose(r.me, r.game)
	r.judge("a race that is lost", ".blast")
}

func (r tour) eleventhGame() {
	r.turnTo(r.me, r.fillUp(r.me))
	r.activate("#open-menu")
	r.activate("[data-level=mini]")
	r.judge("an eleventh game", "#question")
}
