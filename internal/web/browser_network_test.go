package web

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func TestBrowserComesBackFromASilentNetworkARestartAndAReload(t *testing.T) {
	w := newBrowserWorld(t, false)
	board, game := w.slash(w.alice, "/minesweeper level:expert")
	p, second := w.follow(desktop, w.alice, board, game), w.follow(desktop, w.alice, board, game)
	p.click("left", p.at(255))
	p.agree()
	mines, _ := w.hidden(game)
	playBlind := func(mine int) (opened int) {
		_, safe := w.hidden(game)
		p.click("right", p.at(mine))
		p.looks(mine, ".flagged")
		p.click("left", p.at(safe[0]))
		p.looks(safe[0], ".covered.sunk")
		return safe[0]
	}
	wantPlayed := func(mine, opened int) {
		t.Helper()
		p.agree()
		second.agree()
		p.until(`!document.getElementById("offline").textContent`)
		want(t, "the flag and the opening", p.tile(mine) == 'F' && p.tile(opened) != '.', true)
	}

	// The taps arrive, without waiting for answers that are lost. They are then sent again.
	w.relay.Mute(true)
	opened := playBlind(mines[0])
	p.see("#offline", "Reconnecting")
	w.eventually("the second tap has arrived", func() bool { return p.tile(opened) != '.' })
	revision := w.stored(game).Revision
	w.relay.Mute(false)
	wantPlayed(mines[0], opened)
	want(t, "the revision after they were sent again", w.stored(game).Revision, revision)

	_, safe := w.hidden(game)
	flagAt, openAt := p.at(mines[1]), p.at(safe[0])
	w.stop()
	p.see("#offline", "Reconnecting")
	p.click("right", flagAt)
	p.click("left", openAt)
	w.start()
	wantPlayed(mines[1], safe[0])

	_, safe = w.hidden(game)
	flagAt, openAt = p.at(mines[2]), p.at(safe[0])
	w.stop()
	p.see("#offline", "Reconnecting")
	p.click("right", flagAt)
	p.click("left", openAt)
	var asked atomic.Bool
	dialogs := chromedp.Events(p.ctx, page.JavascriptDialogOpening)
	go func() {
		for dialog, err := range dialogs {
			asked.Store(err == nil && dialog.Type == "beforeunload")
			_, _ = chromedp.Call(p.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true}) // or the page never leaves
			return
		}
	}()
	p.do(chromedp.Navigate("about:blank"))
	want(t, "a question before unsent taps are left", asked.Load(), true)
	w.start()
	p.do(chromedp.Navigate(w.url() + "/"))
	wantPlayed(mines[2], safe[0])
	p.holds(`dispatchEvent(new Event("beforeunload", { cancelable: true }))`)
}

func TestBrowserSaysHowToReplaceABadLink(t *testing.T) {
	w := newBrowserWorld(t, false)
	w.alice.Locale = "zh-CN"
	link := w.link(w.alice, 0)
	p := w.browse(phone, link[:len(link)-3])
	p.see("#notice", "press Tap board")
	p.load(link)
	p.see("#menu", "高级")
}

func (w *world) frame(activity discordsim.Activity, address string, options discordsim.FrameOptions) *discordsim.Frame {
	w.t.Helper()
	return must(w.discord.OpenFrame(activity, address+"/", options))(w.t)
}

const inFrame = `document.querySelector("iframe").contentDocument`

func TestBrowserActivityAsksAgainAfterARefusal(t *testing.T) {
	w := newBrowserWorld(t, true)
	p := w.browse(phone, w.frame(w.launch(w.alice), w.url(), discordsim.FrameOptions{Declines: true}).URL())
	p.until(inFrame + `.querySelector("#notice:not([hidden])")?.innerText.match(/know who you are[^]*Try again/)`)
}

// sdkPage signs in with Discord's own SDK, and has the test's server trade the code.
const sdkPage = `<script type="module">
	import { DiscordSDK } from "./sdk/index.mjs";
	const client_id = await (await fetch("client-id")).text();
	const sdk = new DiscordSDK(client_id, { disableConsoleLogOverride: true });
	await sdk.ready();
	const { code } = await sdk.commands.authorize({ client_id, response_type: "code", state: "", prompt: "none", scope: ["identify"] });
	const { user } = await sdk.commands.authenticate({ access_token: await (await fetch("token/" + code)).text() });
	document.title = user.id;
</script>`

func (w *world) serveSDK() string {
	sdk := filepath.Join("..", "..", "node_modules", "@discord", "embedded-app-sdk", "output")
	if _, err := os.Stat(sdk); err != nil {
		w.t.Fatalf("run npm ci for Discord's SDK: %v", err)
	}
	mux := http.NewServeMux()
	answer := func(pattern string, text func(*http.Request) string) {
		mux.HandleFunc(pattern, func(out http.ResponseWriter, r *http.Request) { _, _ = out.Write([]byte(text(r))) })
	}
	answer("/{$}", func(*http.Request) string { return sdkPage })
	answer("/client-id", func(*http.Request) string { return w.discord.Bot().ID.String() })
	answer("/token/{code}", func(r *http.Request) string {
		who, err := w.server.discord.identify(r.Context(), r.PathValue("code"))
		if err != nil {
			w.t.Error(err)
		}
		return who.accessToken
	})
	mux.Handle("/sdk/", http.StripPrefix("/sdk", http.FileServer(http.Dir(sdk))))
	server := httptest.NewServer(mux)
	w.t.Cleanup(server.Close)
	return server.URL
}

func TestBrowserActivitySendsWhatDiscordsSDKSends(t *testing.T) {
	w := newBrowserWorld(t, true)
	board, _ := w.slash(w.alice, "/minesweeper level:expert")
	activity := w.alice.Click(board, "Tap board").Activity
	p, sdk := w.browse(desktop, "about:blank"), w.serveSDK()
	for _, client := range []discordsim.FrameOptions{{}, {MobileVersion: "249.1"}, {MobileVersion: "250.0"}} {
		theirs, ours := w.frame(activity, sdk, client), w.frame(activity, w.url(), client)
		p.do(chromedp.Navigate(theirs.URL()))
		p.until(inFrame+`.title === args[0]`, w.alice.ID.String())
		p.do(chromedp.Navigate(ours.URL()))
		p.until(inFrame + `.querySelectorAll("[role=gridcell]").length === 480`)
		w.discord.Until("our page has signed in", ours.SignedIn)
		if len(ours.Received()) != 3 || !slices.Equal(ours.Received(), theirs.Received()) {
			t.Errorf("in %+v, our page sent\n%v\nand the SDK\n%v", client, ours.Received(), theirs.Received())
		}
	}
}

func TestBrowserNotesOfTheConnectionShowWhileItIsAwayAndNotAfter(t *testing.T) {
	w := newBrowserWorld(t, false)
	p := w.browse(phone, "about:blank")
	p.turnTo(w.alice, w.newGame(w.alice, match.Solo, engine.Expert))
	w.move(w.alice, p.game, engine.Open, 0)
	p.agree()
	comeBack := func() {
		w.start()
		p.holds(`dispatchEvent(new Event("online"))`)
		p.until(`document.querySelector("#offline:empty")`)
		p.agree()
		p.holds(`document.getElementById("card").hidden`)
	}
	w.stop()
	p.see("#offline", "Reconnecting")
	p.activate("[data-action=hint]")
	comeBack()

	w.stop()
	p.see("#offline", "Reconnecting")
	p.activate("#switch")
	p.holds(`Array.from({ length: 101 }, () => document.querySelector("[data-cell='479']").click())`)
	p.holds(`document.querySelector("[data-waiting='100']") && document.getElementById("card").checkVisibility()`)
	comeBack()
}
