package demo

import "github.com/chromedp/chromedp"

func reachTheTapBoard(p page) {
	await[bool](p, `() => Boolean(window.open = (address) => (window.opened = address))`)
	p.click("#starters button", "More…")
	p.click("#starters button", "level:expert")
	p.click(".button", "Tap board")
	p.see("a.button[href^='/tap/#']", "Open in browser")
	p.do(chromedp.Navigate(await[string](p, `() => window.opened`)))
	await[bool](p, `() => document.querySelector("iframe").contentDocument.querySelectorAll("[role=gridcell]").length === 480`)
}
