// Package browsertest drives a headless Chromium for tests and benchmarks.
package browsertest

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience bounds every wait. Only a failing test uses it up.
const patience = 30 * time.Second

func findChromium(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("no Chromium on the PATH")
	return ""
}

// Start gives the first tab of a new browser, or skips the test where there is
// none. An exception in the page, or a load that its policy blocks, fails the test.
func Start(t testing.TB) context.Context {
	t.Helper()
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(findChromium(t)), chromedp.Flag("no-sandbox", os.Getuid() == 0), chromedp.DisableGPU,
	})
	for _, name := range []string{"disable-background-networking", "disable-component-update", "disable-sync", "disable-quic", "no-first-run"} {
		options = append(options, chromedp.Flag(name, true))
	}
	browser, endBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(endBrowser)
	tab, endTab := chromedp.NewContext(browser)
	console, read := chromedp.Console(tab), make(chan struct{})
	go func() {
		defer close(read)
		for entry, err := range console {
			// Chromium remarks on the stand-in's frame, whose sandbox is Discord's.
			if err == nil && (entry.IsException() || entry.Source == "security" && !strings.Contains(entry.Text, "can escape its sandbox")) {
				t.Errorf("the console says: %v", entry)
			}
		}
	}()
	t.Cleanup(func() { endTab(); <-read })
	return tab
}

// Do runs steps in a tab, and stops the test if one fails.
func Do(t testing.TB, tab context.Context, steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(tab, steps...); err != nil {
		t.Fatal(err)
	}
}

// Await gives the first truthy result of a JavaScript function.
func Await[T any](t testing.TB, tab context.Context, function string, args ...any) T {
	t.Helper()
	poll := chromedp.PollFunction[T](function,
		chromedp.WithPollingArgs(args...), chromedp.WithPollingInterval(10*time.Millisecond), chromedp.WithPollingTimeout(patience))
	result, err := chromedp.Run(tab, poll)
	// Just after a navigation, chromedp can still address the page that has gone.
	for start := time.Now(); err != nil && strings.Contains(err.Error(), "Cannot find context") && time.Since(start) < patience; {
		result, err = chromedp.Run(tab, poll)
	}
	if err != nil {
		shown, unread := chromedp.Run(tab, chromedp.Evaluate[string](`document.body.innerText`))
		t.Fatalf("waiting with %v for %s: %v\nThe page shows:\n%s", args, function, errors.Join(err, unread), shown)
	}
	return result
}
