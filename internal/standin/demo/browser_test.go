package demo

import (
	"context"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/minesweeper/minesweeper/internal/testing/browsertest"
)

// page is the demo in a headless Chromium, on a screen as narrow as a phone's.
type page struct {
	t   *testing.T
	ctx context.Context
}

// openPage starts a demo and a browser.
func openPage(t *testing.T) page {
	t.Helper()
	address, _ := start(t)
	p := page{t, browsertest.Start(t)} // it ends first, so that no request finds the demo gone
	p.do(chromedp.EmulateViewport(360, 740), chromedp.Navigate(address+"?language=en-US"))
	return p
}

func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	browsertest.Do(p.t, p.ctx, steps...)
}

// await gives the first truthy result of a JavaScript function, once the page has no request in hand.
func await[T any](p page, function string, args ...any) T {
	p.t.Helper()
	return browsertest.Await[T](p.t, p.ctx, `(...args) => !document.querySelector("[aria-busy=true]") && (`+function+`)(...args)`, args...)
}

// click uses the mouse on the last match of a selector that holds the text, once nothing covers it.
func (p page) click(selector, text string) {
	p.t.Helper()
	point := await[[2]float64](p, `(selector, text = "") => {
		const target = [...document.querySelectorAll(selector)].findLast((e) => !e.disabled && e.textContent.includes(text));
		if (!target) return false;
		target.scrollIntoView({ block: "nearest", inline: "nearest" });
		const box = target.getBoundingClientRect(), point = [box.x + box.width / 2, box.y + box.height / 2];
		return target.contains(document.elementFromPoint(...point)) && point;
	}`, selector, text)
	p.do(chromedp.MouseClickXY(point[0], point[1]))
}

// think keeps the bot from taking the next press for the second half of a double tap.
func (page) think() { time.Sleep(500 * time.Millisecond) }

// see waits for a match of a selector that holds the text, or has it as alt text.
func (p page) see(selector, text string) {
	p.t.Helper()
	await[bool](p, `(selector, text) => [...document.querySelectorAll(selector)].some((e) => (e.alt ?? e.textContent).includes(text))`, selector, text)
}

// choose uses one of the switches, which a phone keeps in a drawer.
func (p page) choose(text string) {
	p.t.Helper()
	p.click("#open-switches", "")
	p.click("#switches button", text)
}

// script runs the body of an async JavaScript function, and gives its result.
func script[T any](p page, body string) T {
	p.t.Helper()
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](`(async () => {`+body+`})()`, chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%s: %v", body, err)
	}
	return result
}

// send puts a line in the message box, and presses Send.
func (p page) send(line string) {
	p.t.Helper()
	await[string](p, `(line) => (document.getElementById("line").value = line)`, line)
	p.click("#send", "")
}
