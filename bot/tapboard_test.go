package bot

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

const linkSecret = "the-links-secret"

// fakePage stands in for the other front end. Each of its links is new.
type fakePage struct {
	activity bool
	delay    time.Duration
	failure  error
	links    atomic.Int64
	expected atomic.Value // "player game"
	// neverOpens is an Activity in which nobody arrives.
	neverOpens bool
}

func (p *fakePage) Link(player play.Request, game uint64) (string, error) {
	return fmt.Sprintf("https://tap.example/#%s-%d-%d-%d", linkSecret, p.links.Add(1), player.Player, game), p.failure
}

func (p *fakePage) LinkLife() time.Duration { return 10 * time.Minute }

func (p *fakePage) HasActivity() bool { return p.activity }

func (p *fakePage) Expect(player play.Request, game uint64) bool {
	time.Sleep(p.delay)
	earlier := p.expected.Swap(fmt.Sprint(player.Player, game))
	return earlier == nil || !p.neverOpens
}

func newWorldWithPage(t *testing.T, page *fakePage, portal discordsim.Portal) *world {
	t.Helper()
	w := newWorldWith(t, portal)
	w.tune = func(b *Bot) { b.config.TapBoard = page }
	t.Cleanup(func() {
		if strings.Contains(w.log.String(), linkSecret) {
			t.Errorf("the bot logged a link:\n%s", w.log.String())
		}
	})
	return w
}

func linkOn(m message) string {
	for _, button := range m.Buttons() {
		if button.URL != "" {
			return button.URL
		}
	}
	return ""
}

func (p player) wantsLink(m message, game uint64) {
	p.w.t.Helper()
	if p.w.tells(m, "works for 10 minutes"); !strings.HasSuffix(linkOn(m), fmt.Sprintf("-%s-%d", p.ID, game)) {
		p.w.t.Fatalf("the link %q is not %s's to game %d", linkOn(m), p.Name, game)
	}
}

func (w *world) launchHandler() int {
	commands := w.Registered(0)
	return commands[slices.IndexFunc(commands, func(c discordsim.Command) bool { return c.Handler != 0 })].Handler
}

func TestALinkFollowsRestartsOnThePage(t *testing.T) {
	w := newWorldWithPage(t, &fakePage{}, discordsim.Portal{})
	withPage := w.tune
	var games *play.Service
	w.tune = func(b *Bot) { withPage(b); games = b.games }
	alice := w.start().join("Alice")
	older := alice.opened("level:expert")
	board := alice.slash("/minesweeper")
	link, game := alice.click(board, "Tap board"), gameOf(board)
	for range 2 {
		turn, err := games.Restart(play.Request{Player: match.Player(alice.ID), At: w.Now(), Input: match.Tap}.Another(), game, false)
		if err != nil {
			t.Fatal(err)
		}
		game = turn.ID
	}
	alice.click(older, "Sweep")
	alice.wantsLink(alice.click(link, "New link"), game)
}

func TestTapBoardGivesAPrivateLinkToThoseWithAPlace(t *testing.T) {
	w := newWorldWithPage(t, &fakePage{}, discordsim.Portal{}).start()
	alice, bob := w.join("Alice"), w.join("Bob")
	board := alice.slash("/minesweeper")
	link := alice.click(board, "Tap board")
	alice.wantsLink(link, gameOf(board))
	if w.now(board).Edits != board.Edits {
		t.Error("the press changed the board")
	}

	w.life.Restart()
	renewed := alice.click(link, "New link")
	if alice.wantsLink(renewed, gameOf(board)); renewed.ID != link.ID || linkOn(renewed) == linkOn(link) {
		t.Errorf("New link gave\n%s\nafter\n%s", renewed, link)
	}

	for _, verb := range []screen.Verb{screen.TapBoard, screen.RenewLink} {
		refused := bob.raw(board, pathOn(board, verb, ""))
		if w.tells(refused, bob.words().Say("refuse.not-yours")); linkOn(refused) != "" {
			t.Errorf("%s gave a stranger a link", verb)
		}
	}
	coop := alice.slash("/minesweeper coop:true")
	bob.wantsLink(bob.click(coop, "Tap board"), gameOf(coop))

	alice.click(alice.slash("/forget"), alice.words().Say("forget.yes"))
	w.tells(alice.click(renewed, "New link"), alice.words().Say("refuse.gone"))
}

func TestTapBoardSaysThatTheHostHasSwitchedItOff(t *testing.T) {
	w := newWorldWithPage(t, &fakePage{activity: true}, discordsim.Portal{Activities: true}).start()
	alice := w.join("Alice")
	board := alice.slash("/minesweeper")
	link := alice.click(board, "Tap board")
	w.Until("the bot answers the launcher", func() bool { return w.launchHandler() == 1 })

	w.tune = func(*Bot) {}
	w.life.Restart()
	w.tells(alice.click(board, "Tap board"), "switched the tap board off")
	w.tells(alice.click(link, "New link"), "switched the tap board off")
	offer := alice.do(discordsim.Launch()).Last()
	w.tells(offer, "has no tap board")
	if !w.running(alice.pick(offer, "New game", "mini")) {
		t.Error("the offer started no game")
	}
}

func TestActivityOpensWithALinkBesideIt(t *testing.T) {
	page := &fakePage{activity: true}
	w := newWorldWithPage(t, page, discordsim.Portal{Activities: true}).start()
	alice := w.join("Alice")
	board := alice.slash("/minesweeper")
	w.Until("the bot answers the launcher", func() bool { return w.launchHandler() == 1 })
	for game, action := range map[uint64]discordsim.Action{gameOf(board): discordsim.Click(board, "Tap board"), 0: discordsim.Launch()} {
		answer := alice.do(action)
		if answer.Callback != discordsim.LaunchActivity || page.expected.Load() != fmt.Sprint(alice.ID, " ", game) {
			t.Errorf("game %d: callback %d, and the page expects %v", game, answer.Callback, page.expected.Load())
		}
		w.shows(answer.Last(), "If it does not open")
		alice.wantsLink(answer.Last(), game)
	}
	if answer := w.join("Bob").do(discordsim.Click(board, "Tap board")); answer.Activity.Instance != "" {
		t.Error("a stranger's press opened the Activity")
	}
}

func TestLinkComesAloneWhereNoActivityCanOpen(t *testing.T) {
	on := discordsim.Portal{Activities: true}
	for name, c := range map[string]struct {
		page   *fakePage
		portal discordsim.Portal
		before func(*world, *player)
	}{
		"no client secret":       {&fakePage{}, on, func(*world, *player) {}},
		"off in the portal":      {&fakePage{activity: true}, discordsim.Portal{}, func(*world, *player) {}},
		"the member may not":     {&fakePage{activity: true}, on, func(_ *world, p *player) { p.NoActivities = true }},
		"the press was deferred": {&fakePage{activity: true, delay: 200 * time.Millisecond}, on, deferAtOnce},
		"Discord refuses":        {&fakePage{activity: true}, on, refuseLaunch(false)},
		"the refusal counts":     {&fakePage{activity: true}, on, refuseLaunch(true)},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorldWithPage(t, c.page, c.portal).start()
			alice := w.join("Alice")
			board := alice.slash("/minesweeper")
			c.before(w, &alice)
			answer := alice.do(discordsim.Click(board, "Tap board"))
			alice.wantsLink(answer.Last(), gameOf(board))
			if w.lacks(answer.Last(), "inside Discord"); answer.Activity.Instance != "" {
				t.Error("an Activity opened")
			}
		})
	}
}

func deferAtOnce(w *world, _ *player) {
	usual := w.tune
	w.tune = func(b *Bot) { usual(b); b.deferAfter = 0 }
	w.life.Restart()
}

func refuseLaunch(counts bool) func(*world, *player) {
	return func(w *world, _ *player) {
		w.expectsFaults = true
		w.Tolerate(discordsim.AlreadyAcknowledged)
		w.FailNext(discordsim.Respond, discordsim.Fault{Reject: discordsim.MissingPermission, Counts: counts})
	}
}

func TestEntryPointIsLeftAloneWithoutTheSecret(t *testing.T) {
	page := &fakePage{}
	w := newWorldWithPage(t, page, discordsim.Portal{Activities: true}).start()
	if w.Settle(); w.launchHandler() != 2 {
		t.Fatal("the bot took the Entry Point over")
	}
	w.tune = func(b *Bot) { b.config.TapBoard = &fakePage{activity: true} }
	w.life.Restart()
	w.Until("the bot answers the launcher", func() bool { return w.launchHandler() == 1 })

	w.tune = func(b *Bot) { b.config.TapBoard = page }
	w.life.Restart()
	alice := w.join("Alice")
	alice.wantsLink(alice.do(discordsim.Launch()).Message, 0)
}

func TestFailedLinksLeaveNoSecretInTheLog(t *testing.T) {
	page := &fakePage{}
	w := newWorldWithPage(t, page, discordsim.Portal{}).start()
	w.expectsFaults = true
	alice := w.join("Alice")
	board := alice.slash("/minesweeper")
	w.FailNext(discordsim.Respond, discordsim.Fault{Reject: discordsim.BlockedByAutoMod})
	w.tells(alice.click(board, "Tap board"), alice.words().Say("fault.rejected"))

	w.tune = func(b *Bot) { b.config.TapBoard = &fakePage{failure: errors.New("no key")} }
	w.life.Restart()
	if failed := alice.click(board, "Tap board"); linkOn(failed) != "" || !strings.Contains(w.log.String(), "no key") {
		t.Errorf("the player got\n%s\nand the log\n%s", failed, w.log.String())
	}
}

// offerTapBoardControls restarts the bot with a page, and then as it was.
func (w *world) offerTapBoardControls(note func(player, message) message) {
	usual := w.tune
	w.tune = func(b *Bot) { usual(b); b.config.TapBoard = &fakePage{} }
	w.life.Restart()
	tapper := w.join("Tapper")
	link := tapper.click(note(tapper, tapper.slash("/minesweeper")), "Tap board")
	renew, _ := link.Button("New link")
	link.Components = []discordsim.Component{{Type: discordsim.ActionRow, Components: []discordsim.Component{renew}}} // a link is no control
	note(tapper, link)
	w.tune = usual
	w.life.Restart()
}

func TestThePressAfterASpentLaunchGivesTheLink(t *testing.T) {
	w := newWorldWithPage(t, &fakePage{activity: true, neverOpens: true}, discordsim.Portal{Activities: true}).start()
	alice := w.join("Alice")
	board := alice.slash("/minesweeper")
	w.expectsFaults = true
	w.Tolerate(discordsim.AlreadyAcknowledged)
	w.FailNext(discordsim.Respond, discordsim.Fault{Reject: discordsim.MissingPermission, Counts: true, Spends: true})
	if first := alice.do(discordsim.Click(board, "Tap board")); linkOn(first.Last()) != "" {
		t.Fatal("a spent interaction carried a link")
	}
	second := alice.do(discordsim.Click(board, "Tap board"))
	if alice.wantsLink(second.Last(), gameOf(board)); second.Activity.Instance != "" {
		t.Error("it launched again")
	}
}
