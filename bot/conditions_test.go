package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// Each test here sets up a condition that hosts meet on the real Discord, and wins a game in it.

func (p player) winsAGame() message {
	p.w.t.Helper()
	won := p.finish(p.opened("level:intermediate"))
	p.w.shows(won, "Cleared in")
	return won
}

func newWorldWith(t *testing.T, portal discordsim.Portal) *world {
	t.Helper()
	t.Parallel()
	return prepareWorld(t, discordsim.Options{StillAt: noon, Portal: portal})
}

func (w *world) countCommands(name string) (count int) {
	for _, command := range slices.Concat(w.Registered(0), w.Registered(w.server.GuildID)) {
		if command.Name == name {
			count++
		}
	}
	return count
}

func TestAnEndpointURLStopsTheStart(t *testing.T) {
	const endpoint = "https://old-host.example/interactions"
	w := newWorldWith(t, discordsim.Portal{EndpointURL: endpoint})
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	if err := w.run(ctx); err == nil || !strings.Contains(err.Error(), "Interactions Endpoint URL \""+endpoint) {
		t.Fatalf("the start gave %v", err)
	}
	w.SetPortal(discordsim.Portal{})
	w.start().join("Alice").winsAGame()
}

func TestTheStartKeepsAnEntryPointCommand(t *testing.T) {
	w := newWorldWith(t, discordsim.Portal{Activities: true}).start()
	if got := w.countCommands("launch"); got != 1 {
		t.Errorf("%d Entry Point commands", got)
	}
	w.join("Alice").winsAGame()
}

func TestDevelopmentCommandsAreClearedAndGlobalOnesKept(t *testing.T) {
	w := newWorldWith(t, discordsim.Portal{Activities: true})
	develop := func(b *Bot) { b.config.GuildID = uint64(w.server.GuildID) }
	w.tune = develop
	w.start()
	w.tune = func(*Bot) {}
	w.life.Restart()
	if got := w.countCommands("minesweeper"); got != 1 || strings.Contains(w.log.String(), "level=WARN") {
		t.Errorf("/minesweeper is there %d times, and the bot logged:\n%s", got, w.log.String())
	}
	w.join("Alice").winsAGame()

	w.tune, w.expectsFaults = develop, true
	w.life.Restart()
	if got := w.countCommands("minesweeper"); got != 2 || !strings.Contains(w.log.String(), "shows each twice") {
		t.Errorf("/minesweeper is there %d times, and the bot logged:\n%s", got, w.log.String())
	}
	w.join("Bob").winsAGame()
}

func TestBoardsArriveOverASlowLink(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.opened("level:intermediate")
	w.Intercept(func(discordsim.Request) discordsim.Fault { return discordsim.Fault{Travel: 1900 * time.Millisecond} })
	w.shows(alice.finish(board), "Cleared in")
}

// The stand-in refuses a pick that a menu still shows, as a client does.
func TestEveryMenuTakesTheSamePickTwice(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	won := alice.winsAGame()
	alice.ManageServer = true
	if first, second := alice.pick(won, "New game", "mini"), alice.pick(won, "New game", "mini"); gameOf(first) == gameOf(second) {
		t.Errorf("two picks made one game:\n%s", second)
	}
	w.shows(w.now(won), "Cleared in", "board.png")

	for name, open := range map[string]func() message{
		"help":        func() message { return alice.click(alice.slash("/help"), "All commands") },
		"settings":    func() message { return alice.slash("/settings") },
		"leaderboard": func() message { return alice.slash("/leaderboard level:intermediate") },
		"strike":      func() message { return alice.click(alice.slash("/leaderboard level:intermediate"), "Strike a player") },
		"games":       func() message { return alice.slash("/games") },
		"challenge":   func() message { return alice.click(alice.slash("/duel"), "Withdraw") },
		"board":       func() message { return alice.opened("level:expert") },
		"emoji board": func() message { return alice.opened("level:beginner display:emoji controls:menus") },
		"any cell":    func() message { return alice.click(alice.opened("level:expert"), "Any cell") },
	} {
		for i := range open().Menus() {
			m := open()
			menu := m.Menus()[i]
			// Bob is refused on Alice's boards.
			for _, p := range []player{bob, bob, alice, alice} {
				if menu.Disabled || m.Private && p.ID == bob.ID || !w.now(m).Offers(menu.CustomID) {
					continue
				}
				if _, err := w.Do(p.User, p.Place, discordsim.Pick(m, menu.CustomID, w.Offers(menu, p.Place)[0].Value)); err != nil {
					t.Fatalf("%s, menu %d, by %s: %v", name, i, p.Name, err)
				}
				w.turnEnds()
			}
		}
	}
	bob.winsAGame()
}

func TestSharedGamesSayWhyNobodyElseCouldPlay(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice").in(w.NewServerWithoutBot())
	alice.NoExternalApps = true
	for _, line := range []string{"/duel", "/minesweeper coop:true"} {
		refused := alice.slash(line)
		if w.tells(refused, "nobody else could join"); gameOf(refused) != 0 {
			t.Errorf("%s made a game", line)
		}
	}
	alice.winsAGame()

	unforeseen := w.join("Bob").in(w.NewServerWithoutBot())
	w.ForcePrivate(unforeseen.Place, true)
	w.tells(unforeseen.slash("/duel"), "nobody else could join")
}

func TestARejectionThatCountsIsExplainedInAFollowUp(t *testing.T) {
	w := newWorld(t)
	w.expectsFaults = true
	alice := w.join("Alice")
	board := alice.opened("level:intermediate")
	for _, action := range []discordsim.Action{discordsim.Slash("/flag a16"), discordsim.Click(board, "Sweep")} {
		w.FailNext(discordsim.Respond, discordsim.Fault{Reject: discordsim.BlockedByAutoMod, Counts: true})
		w.tells(alice.do(action).Last(), "would not show my reply", "game is saved")
	}
	alice.winsAGame()
}

// A call that Discord refused would fail the test, and so would a warning.
func TestNoChannelRouteIsTriedWhereTheBotCannotSee(t *testing.T) {
	w := newWorld(t)
	w.Deny(w.server, discordsim.ViewChannel)
	alice := w.join("Alice")
	board := alice.opened("level:intermediate")
	w.Advance(16 * time.Minute)
	alice.slash("/flag " + w.mines(board)[0])
	w.life.Restart()
	w.shows(alice.finish(board), "Cleared in")
}

func TestAPinInTheDMGetsSilence(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice").inDM()
	board := alice.opened("level:intermediate")
	alice.Start(discordsim.Pin(board))
	w.shows(alice.say(strings.Join(w.safe(board), " ")), "Cleared in")
	w.Settle()
	for _, m := range alice.Messages() {
		w.lacks(m, "I read moves")
	}
}

// The stand-in fails the test for a message with more pieces than clients draw.
func TestNamesOfEmojiStayDrawable(t *testing.T) {
	w := newWorld(t)
	var players []player
	for i := range 11 {
		players = append(players, w.join(fmt.Sprintf("%c%s", 'a'+i, strings.Repeat("😀x", 15))))
		players[i].winIn(60 + i)
	}
	w.shows(players[10].slash("/leaderboard"), "🥇 a😀x", "#11 of 11")
	board := players[0].opened("coop:true display:emoji")
	for i, p := range players {
		p.raw(board, pathOn(board, []screen.Verb{screen.Flag, screen.Unflag}[i%2], "1"), w.view(board).CellAt(0).String())
	}
	w.shows(players[0].finish(board), "Cleared in", "a😀x")
}

func TestHelpLinksToThePortalsPolicyAndTerms(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	w.lacks(alice.slash("/help"), "Privacy policy", "Terms")
	w.SetPortal(discordsim.Portal{PrivacyURL: "https://host.example/privacy", TermsURL: "https://host.example/terms"})
	w.life.Restart()
	w.shows(alice.slash("/help"), "[Privacy policy](<https://host.example/privacy>)", "[Terms of service](<https://host.example/terms>)")
}

func TestAWrongHostClockCostsNoGameAndGivesNoSecondDaily(t *testing.T) {
	w := newWorld(t)
	w.expectsFaults = true
	alice := w.join("Alice")
	daily := alice.finish(alice.slash("/daily"))
	alice.winIn(10)
	board := alice.opened("level:intermediate")
	w.tunePlay = func(c *play.Config) { c.HostTime = func() time.Time { return w.Now().Add(31 * 24 * time.Hour) } }
	w.tune = func(b *Bot) { b.now = b.client.Now }
	w.life.Restart()
	for deadline := time.Now().Add(30 * time.Second); !strings.Contains(w.log.String(), "clock differs"); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("no warning in\n%s", w.log.String())
		}
	}
	w.shows(alice.finish(board), "Cleared in")
	w.shows(alice.slash("/leaderboard period:week"), "🥇 Alice")
	if again := alice.slash("/daily"); gameOf(again) != gameOf(daily) {
		t.Errorf("a second attempt began:\n%s", again)
	}
}

func TestTheNextSharedGameSaysWhyNobodyElseCouldPlay(t *testing.T) {
	w := newWorld(t)
	place := w.NewServerWithoutBot()
	alice, bob := w.join("Alice").in(place), w.join("Bob").in(place)
	coop := alice.finish(alice.opened("coop:true"))
	bob.accept(alice.slash("/duel level:mini"))
	duel := bob.click(bob.slash("/resign"), "Yes, resign")
	solo := bob.winsAGame()

	bob.NoExternalApps = true
	for button, ended := range map[string]message{"Play again": coop, "Harder": coop, "Rematch": duel} {
		w.tells(bob.click(ended, button), "nobody else could join")
		if game := w.game(ended); game.Sequel != 0 || game.Rerun != 0 {
			t.Errorf("%s made a game", button)
		}
	}
	w.shows(bob.click(solo, "Play again"), "Bob")
}
