package demo

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/render"
)

// TestPage tells its stories in one browser, which is slow to start.
func TestPage(t *testing.T) {
	t.Parallel()
	browser := openPage(t)
	for _, story := range []struct {
		name string
		tell func(page)
	}{
		{"a game is won by clicking", winByClicking},
		{"the picker, a menu and a form play a picture", playAPicture},
		{"the other player is refused in private", intrude},
		{"typed text stays text", typeMarkup},
		{"a refused line is kept", typeAWrongCommand},
		{"the language reaches the bot", switchLanguage},
		{"each page of the help fits the screen", readTheHelp},
		{"a refusal is in the visitor's language", refuseInChinese},
		{"lines typed in a rush go out in order", typeInARush},
		{"both taps of a double tap go out", doubleTap},
		{"a phone's sheet plays only when confirmed", cancelASheet},
		{"a menu keeps its pick until its message is updated", keepAPick},
		{"a message that grows stays in view", growInView},
		{"timestamps follow the moved clock", moveTheClock},
		{"a seventh window loads", openSevenWindows},
		{"a post that the bot began is drawn, and its controls work", drawAPost},
		{"a form starts with the bot's text", prefillAForm},
		{"a picture is pasted, chosen in the form, and reached through Apps", sendAPicture},
		{"a pasted board keeps its lines", pasteABoard},
		{"three clicks lead to Expert on the tap board", func(p page) { reachTheTapBoard(openPage(p.t)) }},
	} {
		if !t.Run(story.name, func(t *testing.T) { story.tell(page{t, browser.ctx}) }) {
			return
		}
	}
}

// grid reads the button board as a player would, once it differs from the faces before.
func (p page) grid(before string) (faces string, board engine.View) {
	p.t.Helper()
	board.Spec = engine.Mini.Spec()
	faces = await[string](p, `(cells, before) => {
		const buttons = [...document.querySelectorAll(".message .button")].slice(0, cells);
		const faces = buttons.map((button) => button.querySelector(".emoji")?.ariaLabel ?? button.querySelector(".emoji")?.alt ?? button.textContent).join(" ");
		return faces !== before && faces;
	}`, board.Cells(), before)
	for face := range strings.FieldsSeq(faces) {
		shown := engine.Covered
		for number := range engine.Covered {
			// Our own emoji take over from Unicode's at some moment, once they are uploaded.
			if face == render.TileEmoji(number) || strings.HasPrefix(face, fmt.Sprintf(":n%d", number)) {
				shown = number
			}
		}
		board.Tiles = append(board.Tiles, shown)
	}
	return faces, board
}

func winByClicking(p page) {
	if labels := await[string](p, `() => document.getElementById("starters").innerText`); labels != "Daily puzzle\nPlay\nLearn\nMore…" {
		p.t.Errorf("the first page offers %q", labels)
	}
	p.click("#starters button", "Play")
	faces, _ := p.grid("")
	for next := "C3"; ; {
		p.click(".message .button", next)
		var board engine.View
		faces, board = p.grid(faces)
		if strings.Count(board.Text(""), ".") == board.Mines {
			break
		}
		analysis, err := solver.Analyze(board)
		if err != nil || len(analysis.Safe) == 0 {
			p.t.Fatalf("no safe move (%v) on\n%s", err, board.Text(""))
		}
		next = analysis.Safe[0].String()
	}
	p.see(".message strong", "Cleared")
	p.see(".message .button", "Play again")
	p.see(".message.private", "daily post") // Player 1 manages the server
	p.click(".private button", "Dismiss")
}

func playAPicture(p page) {
	p.click("#slash", "")
	for _, suggestion := range []string{"/minesweeper", "level", "Expert", "board", "Classic", "private", "False"} {
		p.click("#suggestions .label", suggestion)
	}
	p.see("#picker-title", "/minesweeper")
	p.click("#send", "")
	p.see(".picture img", "30x16/99")

	p.think()
	p.click(".message .button", "Type")
	p.see("dialog", "Open")
	p.do(chromedp.KeyEvent("a1"))
	p.click("dialog .button", "Submit")
	p.see(".picture img", "A1")

	p.think()
	p.click(".picture + .row .menu", "Flag")
	p.click("[role=option]:nth-child(1)", "")
	p.click("[role=option]:nth-child(2)", "")
	p.click("dialog .button", "Select")
	await[bool](p, `() => document.querySelector(".picture img").alt.split("\n").slice(1).join("").match(/[F!]/g)?.length === 2`)
	if width := await[int](p, `() => document.getElementById("scroller").scrollWidth`); width > 360 {
		p.t.Errorf("the messages are %d px wide on a screen of 360", width)
	}
}

func intrude(p page) {
	p.choose("Player 2")
	p.send("/minesweeper level:mini")
	p.see(".cause", "Player 2")
	p.choose("Player 1")
	p.think()
	p.click(".message .button", "C3")
	p.see(".message.private", "Only you can see this")
	p.choose("Player 2")
	await[bool](p, `() => document.querySelector(".message") && !document.querySelector(".private")`)
	p.choose("Player 1")
	p.click(".private button", "Dismiss")
	await[bool](p, `() => !document.querySelector(".private")`)
}

func typeMarkup(p page) {
	const html = `<img src="mine.svg"><b>x</b> [a](javascript:b) &amp;`
	p.send(html)
	p.see(".markdown", html)

	// The box holds one line, so the blocks go straight to the renderer.
	for source, want := range map[string]string{
		html:                       `&lt;img src="mine.svg"&gt;&lt;b&gt;x&lt;/b&gt; [a](javascript:b) &amp;amp;`,
		`***a** b* ~~c~~ __d__`:    `<em><strong>a</strong> b</em> <s>c</s> <u>d</u>`,
		`\*a\* b_c_d 2 * 3 * 4`:    `*a* b_c_d 2 * 3 * 4`,
		`**a\*** b`:                `<strong>a*</strong> b`,
		"`**a**` ```go\nb\n```":    `<code>**a**</code> <pre>b</pre>`,
		"## a\n-# b\nc # d":        `<h2>a</h2><small>b</small>c # d`,
		"> a\n- b":                 "<blockquote>a\n</blockquote>" + `<div class="bullet">b</div>`,
		`<@7> <@8> </open:9>`:      `<span class="mention">@&lt;i&gt;</span> <span class="mention">@unknown-user</span> <span class="mention">/open</span>`,
		`<@&5> <#6>`:               `<span class="mention">@r</span> <span class="mention">#c</span>`,
		`[**a**](https://b.test)`:  `<a href="https://b.test" target="_blank" rel="noreferrer"><strong>a</strong></a>`,
		`<t:99999999999999999:R> `: `&lt;t:99999999999999999:R&gt;`,
	} {
		script := fmt.Sprintf(`import("./js/markdown.js").then(({ markdown }) => markdown(%q, { users: [{ id: "7", name: "<i>" }], roles: [{ id: "5", name: "r" }], channels: [{ id: "6", name: "c" }] }).innerHTML)`, source)
		if got, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise)); err != nil || got != want {
			p.t.Errorf("%q is drawn as %q (%v), want %q", source, got, err, want)
		}
	}

	p.send("||hidden||")
	p.click(".spoiler[role=button]", "hidden")
	p.see(".spoiler:not([role])", "hidden")
	p.send(fmt.Sprintf("now: <t:%d:R>", time.Now().Unix()))
	p.see(".message:last-child", "now:")
	first := await[string](p, `() => document.querySelector(".message:last-child time.relative").textContent`)
	await[bool](p, `(first) => document.querySelector(".message:last-child time.relative").textContent !== first`, first)
}

func typeAWrongCommand(p page) {
	const line = "/minesweeper rows:1"
	p.send(line)
	p.see("#complaint", "rows: the least is")
	await[bool](p, `(line) => document.getElementById("line").value === line`, line)
}

func switchLanguage(p page) {
	p.choose("DM")
	p.choose("中文")
	p.click("#starters button", "更多")
	p.click("#starters button", "/help")
	await[bool](p, `() => /\p{Script=Han}/u.test(document.querySelector(".message .markdown")?.textContent)`)
}

// readTheHelp leaves the page in Chinese, as it found it.
func readTheHelp(p page) {
	for _, language := range []string{"en-US", "zh-CN"} {
		say := locale.For(language).Say
		p.click("#open-switches", "")
		p.click("#language-"+language, "")
		p.send("/help")
		for _, button := range []string{"help.to-rules", "help.to-commands", "button.back"} {
			p.think()
			p.see(".message:last-child .button", say(button))
			if spare := script[float64](p, `return document.getElementById("scroller").clientHeight - document.querySelector(".message:last-child").offsetHeight;`); spare < 0 {
				p.t.Errorf("in %s, the page before %q is %.0f px too tall", language, say(button), -spare)
			}
			p.click(".message:last-child .button", say(button))
		}
	}
}
