package demo

import (
	"fmt"
	"slices"
	"time"

	"github.com/chromedp/chromedp"
)

// These stories belong to TestPage.

// holdActions records each action that the page sends, and holds it back until release.
func (p page) holdActions() (release func() []action) {
	script[bool](p, `
		const realFetch = fetch, sent = [], gate = Promise.withResolvers();
		window.fetch = (url, options) => (sent.push(JSON.parse(options.body)), gate.promise.then(() => realFetch(url, options)));
		window.held = { sent, open: gate.resolve, end: () => ((window.fetch = realFetch), sent) };
		return true;`)
	return func() []action {
		script[bool](p, `held.open(); return true;`)
		return await[[]action](p, `() => held.end()`)
	}
}

func refuseInChinese(p page) {
	p.send("／Minesweeper\u3000ROWS：１")
	p.see("#complaint", "操作未成功：rows 最小为")
	p.choose("English")
}

func typeInARush(p page) {
	release := p.holdActions()
	script[bool](p, `Object.assign(document.getElementById("line"), { value: "" }).focus(); return true;`)
	p.do(chromedp.KeyEvent("c3\r/x y\rd4\re"))
	if sent := script[int](p, `return held.sent.length;`); sent != 1 {
		p.t.Errorf("%d lines went out before the first was answered", sent)
	}
	var lines []string
	for _, sent := range release() {
		lines = append(lines, sent.Text)
	}
	if want := []string{"c3", "/x y", "d4"}; !slices.Equal(lines, want) {
		p.t.Errorf("the page sent %q, want %q", lines, want)
	}
	p.see("#complaint", "(/x y)")
	await[bool](p, `() => document.getElementById("line").value === "e"`)
}

func doubleTap(p page) {
	p.choose("# daily")
	p.send("/minesweeper level:mini")
	p.see(".message .button", "C3")
	release := p.holdActions()
	script[bool](p, `const cell = document.querySelector(".message .button"); cell.click(); cell.click(); return true;`)
	if sent := release(); len(sent) != 2 {
		p.t.Errorf("the page sent %+v, want two presses", sent)
	}
}

// showMenu puts a menu of A, B and C over the page. Its picks gather in window.picks.
func (p page) showMenu(most, version int) {
	script[bool](p, fmt.Sprintf(`
		const { drawMenu } = await import("./js/menu.js");
		const menu = { max_values: %d, options: ["A", "B", "C"].map((label) => ({ label, value: label })) };
		window.picks ??= [];
		document.getElementById("trial")?.remove();
		const box = drawMenu(menu, { key: "trial", version: %d }, async (values) => picks.push(values.join("")));
		document.querySelector("footer").prepend(Object.assign(box, { id: "trial" }));
		return true;`, most, version))
}

func (p page) wantPicks(want string) {
	p.t.Helper()
	await[bool](p, `() => !document.querySelector("dialog")`)
	if got := script[string](p, `return picks.splice(0).join(" ");`); got != want {
		p.t.Errorf("the menu sent %q, want %q", got, want)
	}
}

func cancelASheet(p page) {
	p.showMenu(3, 1)
	for _, ending := range []struct {
		end  func()
		want string
	}{
		{func() { p.do(chromedp.MouseClickXY(180, 100)) }, ""},
		{func() { p.click("dialog .button", "Cancel") }, ""},
		{func() { p.click("dialog .button", "Select (2)") }, "AC"},
	} {
		p.click("#trial", "")
		p.click("[role=option]", "A")
		p.click("[role=option]", "C")
		ending.end()
		p.wantPicks(ending.want)
	}

	p.click("#trial", "")
	p.click("[role=option]", "B")
	p.showMenu(3, 2)
	p.see("dialog .button", "Select (0)")
	p.click("dialog .button", "Cancel")
}

func keepAPick(p page) {
	for _, step := range []struct {
		version int
		want    string
	}{{3, "B"}, {3, ""}, {4, "B"}} {
		p.showMenu(1, step.version)
		p.click("#trial", "")
		p.click("[role=option]", "B")
		p.wantPicks(step.want)
		p.see("#trial", "B")
	}
	script[bool](p, `document.getElementById("trial").remove(); return true;`)
}

func growInView(p page) {
	p.choose("Player 3")
	p.choose("DM")
	problem := script[string](p, `
		while (document.querySelector("[aria-busy=true]")) await new Promise(requestAnimationFrame);
		const { showMessages } = await import("./js/transcript.js");
		const me = { id: "1", name: "a" }, scroller = document.getElementById("scroller");
		const show = (...heights) => showMessages({ me, users: [me, { id: "2", name: "b" }],
			messages: heights.map((lines, id) => ({ id, author: "2", sent: 0, content: "a\n".repeat(lines) })) });
		const second = () => document.querySelectorAll(".message")[1];
		const inView = () => {
			const box = second().getBoundingClientRect(), room = scroller.getBoundingClientRect();
			return box.top >= room.top - 1 && box.bottom <= room.bottom + 1;
		};
		await show(40, 5, 15);
		second().click();
		await show(40, 20, 15);
		if (!inView()) return "the pressed message grew out of view";
		await show(40, 20, 40, 40);
		if (!inView()) return "later messages pushed it out of view";
		return innerHeight - scroller.clientHeight > 104 ? "the bars take more than 104 px" : "";`)
	if problem != "" {
		p.t.Error(problem)
	}
}

func moveTheClock(p page) {
	p.choose("# games")
	p.send(fmt.Sprintf("then: <t:%d:R>", time.Now().Add(-time.Minute).Unix()))
	p.see(".message:last-child time.relative", "1 minute ago")
	p.choose("1 day")
	p.see(".message:last-child time.relative", "1 day ago")
}

// Hidden tabs could give up their connections, so this has one visible page watch seven times more.
func openSevenWindows(p page) {
	script[bool](p, `
		const { watch } = await import("./js/api.js");
		window.loaded = new Set();
		for (let i = 0; i < 7; i++) watch(() => loaded.add(i), () => {});
		return true;`)
	await[bool](p, `() => loaded.size === 7`)
	p.send("still here")
	p.see(".markdown", "still here")
}
