package demo

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// page is the demo in a headless Chromium, on a screen as narrow as a phone's.
type page struct {
	t   *testing.T
	ctx context.Context
}

func findChromium(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("no Chromium on the PATH, so the demo page is not tested")
	return ""
}

// openPage starts a demo and a browser. An exception in the page, or a load that its policy blocks, fails the test.
func openPage(t *testing.T) page {
	t.Helper()
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(findChromium(t)), chromedp.Flag("no-sandbox", os.Getuid() == 0), chromedp.DisableGPU,
	})
	for _, name := range []string{"disable-background-networking", "disable-component-update", "disable-sync", "disable-quic", "no-first-run"} {
		options = append(options, chromedp.Flag(name, true))
	}
	address, _ := start(t)
	ctx, endBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(endBrowser)
	ctx, endTab := chromedp.NewContext(ctx)
	console, read := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(read)
		for entry, err := range console {
			if err == nil && (entry.IsException() || entry.Source == "security") {
				t.Errorf("the console says: %v", entry)
			}
		}
	}()
	t.Cleanup(func() { endTab(); <-read })
	p := page{t, ctx}
	p.do(chromedp.EmulateViewport(360, 740), chromedp.Navigate(address+"?language=en-US"))
	return p
}

func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

// await gives the first truthy result of a JavaScript function, once the page has no request in hand.
func await[T any](p page, function string, args ...any) T {
	p.t.Helper()
	whenIdle := `(...args) => !document.querySelector("[aria-busy=true]") && (` + function + `)(...args)`
	result, err := chromedp.Run(p.ctx, chromedp.PollFunction[T](whenIdle,
		chromedp.WithPollingArgs(args...), chromedp.WithPollingInterval(10*time.Millisecond), chromedp.WithPollingTimeout(patience)))
	if err != nil {
		shown, unread := chromedp.Run(p.ctx, chromedp.Evaluate[string](`document.body.innerText`))
		p.t.Fatalf("waiting with %q for %s: %v\nThe page shows:\n%s", args, function, errors.Join(err, unread), shown)
	}
	return result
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
