package web

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
)

func TestALinkLastsTenMinutesAndItsPassADayAcrossRestarts(t *testing.T) {
	w := newWorld(t, options{})
	game := w.newGame(w.alice, match.Solo, engine.Beginner)
	link := must(url.Parse(w.link(w.alice, game)))(t)
	want(t, "all but the fragment", link.RequestURI(), "/")

	w.restart()
	w.discord.Advance(linkLife - time.Second)
	c := w.signIn(message{Link: link.Fragment})
	want(t, "the game", c.board.Game, game)
	w.discord.Advance(time.Second)
	w.greet(message{Link: link.Fragment}).wantFarewell(linkExpired)

	w.restart()
	w.discord.Advance(passLife - 2*time.Second)
	back := w.signIn(message{Link: link.Fragment, Pass: c.pass})
	want(t, "the game", back.board.Game, game)
	w.discord.Advance(time.Second)
	back.send(message{Do: "ping"})
	back.wantFarewell(signedOut)
	w.greet(message{Pass: back.pass}).wantFarewell(signedOut)
}

func TestNoAlteredTicketSignsIn(t *testing.T) {
	w := newWorld(t, options{})
	w.link(w.bob, 0)
	link := secretOf(w.link(w.alice, w.newGame(w.alice, match.Solo, engine.Mini)))
	altered := []string{"", "x", link[:len(link)-1], link + "A", link + "\n", "%" + link}
	for i := range link {
		altered = append(altered, link[:i]+string(link[i]^1)+link[i+1:])
	}
	genuine, key, _ := w.server.verify(link, linkTicket)
	genuine.Player = match.Player(w.bob.ID)
	for _, text := range append(altered, genuine.sign(key), genuine.sign(nil)) {
		if _, key, err := w.server.verify(text, linkTicket); key != nil || err != nil {
			t.Errorf("%q signs in, or fails with %v", text, err)
		}
	}
	w.greet(message{Link: link[1:]}).wantFarewell(linkExpired)
	w.greet(message{Pass: link}).wantFarewell(signedOut)
	// A pass shown as a link would renew itself for ever.
	w.greet(message{Link: w.signIn(message{Link: link}).pass}).wantFarewell(linkExpired)
}

func TestSomeoneWithNoPlaceGetsNoLink(t *testing.T) {
	w := newWorld(t, options{})
	if link, err := w.server.Link(w.press(w.bob), w.newGame(w.alice, match.Solo, engine.Mini)); !errors.Is(err, match.ErrNotYours) || link != "" {
		t.Errorf("Bob got %q and %v for Alice's game", link, err)
	}
}

func TestForgetEndsASignInAndItsOpenPages(t *testing.T) {
	w := newWorld(t, options{})
	solo := w.open(w.alice, w.newGame(w.alice, match.Solo, engine.Mini))
	coop := w.open(w.alice, w.newGame(w.bob, match.Coop, engine.Mini))
	if err := w.games.Forget(w.press(w.alice)); err != nil {
		t.Fatal(err)
	}
	solo.wantFarewell(signedOut)
	coop.send(coop.nextTap("open", 0))
	coop.wantFarewell(signedOut)
	want(t, "a deal by the forgotten player", w.stored(coop.board.Game).Dealt, false)

	w.link(w.alice, 0) // a new key must not revive the old pass
	w.greet(message{Pass: solo.pass}).wantFarewell(signedOut)
}

func TestAPageCannotReachAGameByNamingIt(t *testing.T) {
	w := newWorld(t, options{})
	elsewhere := w.newGame(w.bob.In(w.discord.NewServer()), match.Coop, engine.Mini)
	before := w.stored(elsewhere).Revision
	c := w.open(w.alice, w.newGame(w.alice, match.Solo, engine.Mini))
	c.board.Game = elsewhere
	answers := []update{c.tap("open", 0)}
	for command := range commandsByName {
		if command != "daily" && !strings.HasSuffix(command, "puzzle") { // which name no game
			answers = append(answers, c.confirmed(command))
		}
	}
	for _, u := range answers {
		if u.Board != nil {
			t.Errorf("the page was shown %+v", u.Board)
		}
	}
	want(t, "the other game's revision", w.stored(elsewhere).Revision, before)
}

func TestTheWayBackTakesOnlyThePlayersOwnPass(t *testing.T) {
	w := newWorld(t, options{})
	theirs := w.open(w.bob, w.newGame(w.bob, match.Coop, engine.Mini)).pass
	c := w.open(w.alice, w.newGame(w.alice, match.Solo, engine.Expert))
	own := c.pass
	c.await(message{Do: "start", Level: engine.Mini})
	for _, pass := range []string{"", theirs, own[1:], own} {
		want(t, "a board for the pass "+pass, c.await(message{Do: "back", Game: c.board.Game, Pass: pass}).Board != nil, pass == own)
	}
}

func TestOnlyOurOwnPagesMayOpenTheSocket(t *testing.T) {
	for _, activity := range []bool{false, true} {
		w := newWorld(t, options{activity: activity})
		for origin, allowed := range map[string]bool{
			w.url(): true, w.discord.ActivityOrigin(): activity,
			"": false, "null": false, "https://example.com": false, "https://1.discordsays.com": false, w.url() + ".example.com": false,
		} {
			c, status := w.dial(http.Header{"Origin": {origin}})
			if (c != nil) != allowed || !allowed && status != http.StatusForbidden {
				t.Errorf("with Activity %t, origin %q got %d", activity, origin, status)
			}
		}
	}
}

// launch leaves the server with no press to go by, as after a restart.
func (w *world) launch(c simtest.Client) discordsim.Activity {
	activity := c.Do(discordsim.Launch()).Activity
	w.server.expected.take(match.Player(c.ID), w.discord.Now())
	return activity
}

func (w *world) signInAsActivity(c simtest.Client, instance, pass string) *client {
	w.t.Helper()
	return w.signIn(message{Code: w.discord.AuthorizationCode(c.User), Instance: instance, Pass: pass})
}

func TestAnActivityOpensTheGameThatWasPressedFor(t *testing.T) {
	w := newWorld(t, options{activity: true, withBot: true})
	pressed, later := w.newGame(w.bob, match.Coop, engine.Mini), w.newGame(w.alice, match.Solo, engine.Expert)
	instance := w.launch(w.alice).Instance
	w.alice.Locale = "zh-CN"
	w.server.Expect(w.press(w.alice), pressed)

	c := w.signInAsActivity(w.alice, instance, "")
	want(t, "the game", c.board.Game, pressed)
	want(t, "the language", c.first.Welcome.Language, "zh-CN")
	want(t, "an access token", c.first.Welcome.AccessToken != "", true)
	want(t, "the game after a reload", w.signInAsActivity(w.alice, instance, c.pass).board.Game, pressed)

	w.server.Expect(w.press(w.alice), later)
	want(t, "the game in the open Activity after another press", c.read().Board.Game, later)
}

func TestALinkOrALaunchForARestartedGameOpensTheNewOne(t *testing.T) {
	w := newWorld(t, options{activity: true, withBot: true})
	earlier := w.press(w.alice)
	earlier.ID = play.NewID(earlier.At.Add(-time.Minute)) // the bot's clock can lag until it has had an event
	old := must(w.games.Start(earlier, play.Order{Settings: match.Settings{Level: engine.Expert}}))(t).ID
	link, instance := w.link(w.alice, old), w.launch(w.alice).Instance
	w.server.Expect(w.press(w.alice), old)
	c := w.signIn(message{Link: secretOf(link)})
	pass := c.pass
	c.do("restart")
	want(t, "a new game", c.board.Game != old, true)

	want(t, "the link's game", w.signIn(message{Link: secretOf(link)}).board.Game, c.board.Game)
	want(t, "the earlier pass's game", w.signIn(message{Pass: pass}).board.Game, c.board.Game)
	want(t, "the launch's game", w.signInAsActivity(w.alice, instance, "").board.Game, c.board.Game)
}

func TestJoiningAFriendsActivityOpensItsSharedGame(t *testing.T) {
	w := newWorld(t, options{activity: true, withBot: true})
	coop := w.newGame(w.alice, match.Coop, engine.Mini)
	w.newGame(w.bob, match.Solo, engine.Expert)
	instance := w.launch(w.alice).Instance
	w.server.Expect(w.press(w.alice), coop)
	w.signInAsActivity(w.alice, instance, "")
	want(t, "the friend's game", w.signInAsActivity(w.bob, w.launch(w.bob).Instance, "").board.Game, coop)
}

func TestAGameStartedInAnActivityBelongsWhereDiscordSays(t *testing.T) {
	w := newWorld(t, options{activity: true, withBot: true})
	c := w.signInAsActivity(w.alice, w.launch(w.alice).Instance, "")
	want(t, "the offer of levels", c.first.NoGame, true)
	c.await(message{Do: "start", Level: engine.Expert})
	game := w.stored(c.board.Game)
	want(t, "the place", [2]uint64{game.Guild, game.Channel}, [2]uint64{uint64(w.alice.Place.GuildID), uint64(w.alice.Place.ID)})
	want(t, "the player", game.Seats[0], play.Seat{Player: match.Player(w.alice.ID), Name: "Alice"})
}

func TestDiscordMustConfirmTheCodeAndTheInstance(t *testing.T) {
	w := newWorld(t, options{activity: true, withBot: true})
	instance := w.launch(w.alice).Instance
	used := w.discord.AuthorizationCode(w.alice.User)
	w.signIn(message{Code: used, Instance: instance})
	for _, hello := range []message{
		{Code: used, Instance: instance},
		{Code: "made-up", Instance: instance},
		{Code: w.discord.AuthorizationCode(w.alice.User), Instance: "made-up"},
		{Code: w.discord.AuthorizationCode(w.bob.User), Instance: instance},
	} {
		w.greet(hello).wantFarewell(discordRefused)
	}
	newWorld(t, options{}).greet(message{Code: used, Instance: instance}).wantFarewell(signedOut)
}

func TestAWrongClientSecretIsNamedInTheLogWithNoSecret(t *testing.T) {
	w := newWorld(t, options{activity: true})
	w.discord.Tolerate(discordsim.BadRequest)
	w.server.discord.secret = "not-the-secret"
	code := w.discord.AuthorizationCode(w.alice.User)
	w.greet(message{Code: code, Instance: "i"}).wantFarewell(discordRefused)
	if logged := w.log.Take(); !strings.Contains(logged, "DISCORD_CLIENT_SECRET") || strings.Contains(logged, code) || strings.Contains(logged, "not-the-secret") {
		t.Errorf("the log says %q", logged)
	}
}
