package demo

import "fmt"

// These stories belong to TestPage.

// paste fills a clipboard with a JavaScript statement, and pastes it.
func (p page) paste(fill string) {
	p.t.Helper()
	script[bool](p, fmt.Sprintf(`
		const clipboardData = new DataTransfer();
		%s;
		document.getElementById("line").dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
		return true;`, fill))
}

// addBlankPicture makes a PNG that holds no board.
const addBlankPicture = `
	const canvas = new OffscreenCanvas(200, 200);
	canvas.getContext("2d");
	clipboardData.items.add(new File([await canvas.convertToBlob()], "blank.png"))`

// seeRefusals waits until the bot has found no board so many times.
func (p page) seeRefusals(count int) {
	p.t.Helper()
	await[bool](p, `(count) => document.getElementById("messages").textContent.split("I found no board").length - 1 === count`, count)
}

func sendAPicture(p page) {
	p = openPage(p.t)
	p.paste(addBlankPicture)
	p.send("/help")
	p.see("#complaint", "/help takes no picture")
	p.see("#attached", "blank.png")
	p.send("/solve")
	p.seeRefusals(1)

	p.send("/solve")
	p.see("dialog.form", "Screenshot")
	p.paste(addBlankPicture)
	await[bool](p, `() => document.querySelector("dialog.form input[type=file]").files.length === 1`)
	p.click("dialog.form button", "Submit")
	p.seeRefusals(2)

	p.paste(addBlankPicture)
	p.click("#send", "")
	p.see(".picture img", "blank.png")
	p.click(".open-apps", "")
	p.click("dialog.apps button", "Find a safe cell")
	p.seeRefusals(3)
}

func pasteABoard(p page) {
	p = openPage(p.t)
	p.choose("DM")
	p.paste(`clipboardData.setData("text/plain", "where next?\n11.\n...")`)
	p.click("#send", "")
	p.see(".picture img", "3x2\n11.\n...")
	p.click(".message .button", "Show the proof")
	p.see(".message.private", "C1 and C2")
}
