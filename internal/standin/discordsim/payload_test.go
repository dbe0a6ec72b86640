package discordsim_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	. "github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func button(id string) string { return `{"type":2,"style":2,"label":"x","custom_id":"` + id + `"}` }

func legacy(rows ...string) string { return `{"components":[` + strings.Join(rows, ",") + `]}` }

func v2(parts ...string) string {
	return `{"flags":32768,"components":[` + strings.Join(parts, ",") + `]}`
}

func display(content string) string { return `{"type":10,"content":"` + content + `"}` }

func content(text string) string { return fmt.Sprintf(`{"content":%q}`, text) }

func menu(options int, more string) string {
	return `{"type":3,"custom_id":"m",` + more + `"options":[` + many(options, `{"label":"#","value":"#"}`) + `]}`
}

func face(fields string) string {
	return legacy(row(`{"type":2,"style":2,"custom_id":"a"` + fields + `}`))
}

func emoji(name string) string { return face(`,"emoji":{"name":"` + name + `"}`) }

// Each case is the last payload that Discord takes, and the first that it refuses.
func TestMessageLimits(t *testing.T) {
	fiveWide := row(button("a#"), button("b#"), button("c#"), button("d#"), button("e#"))
	embeds := func(second int) string {
		return `{"embeds":[{"description":"` + text(4096) + `"},{"description":"` + text(second) + `"}]}`
	}
	container := func(inner string) string { return `{"type":17,"components":[` + inner + `]}` }
	link := func(fields string) string { return legacy(row(`{"type":2,"style":5,"label":"a",` + fields + `}`)) }
	option := func(fields string) string {
		return legacy(row(`{"type":3,"custom_id":"m","options":[{` + fields + `}]}`))
	}
	section := func(texts int) string {
		return v2(`{"type":9,"components":[` + many(texts, display("a")) + `],"accessory":` + button("a") + `}`)
	}
	gallery := func(items int) string {
		return v2(`{"type":12,"items":[` + many(items, `{"media":{"url":"https://example.test/#.png"}}`) + `]}`)
	}
	s := newScript(t, Options{})
	for _, c := range []struct {
		name, taken, refused string
		code                 Code
	}{
		{"content", content(text(2000)), content(text(2001)), 0},
		{"empty", hello, content(" \n"), EmptyMessage},
		{"broken JSON", hello, `{"content":`, InvalidJSON},
		{"misspelt key", hello, `{"content":"a","componets":[]}`, 0},
		{"misspelt nested key", face(`,"label":"a"`), face(`,"label":"a","disable":true`), 0},
		{"key of another type", face(`,"label":"a"`), face(`,"label":"a","content":"b"`), 0},
		{"rows", legacy(many(5, fiveWide)), legacy(many(6, fiveWide)), 0},
		{"row width", legacy(row(many(5, button("#")))), legacy(row(many(6, button("#")))), 0},
		{"empty row", legacy(row(button("a"))), legacy(row()), 0},
		{"button outside a row", v2(row(button("a"))), v2(button("a")), 0},
		{"custom ID length", legacy(row(button(text(100)))), legacy(row(button(text(101)))), 0},
		{"no custom ID", legacy(row(button("a"))), legacy(row(button(""))), 0},
		{"same custom ID", legacy(row(button("a")), row(menu(1, ""))), legacy(row(button("m")), row(menu(1, ""))), 0},
		{"no face", face(`,"label":"\u200b"`), face(`,"label":" "`), 0},
		{"label", face(`,"label":"` + text(80) + `"`), face(`,"label":"` + text(81) + `"`), 0},
		{"keycap", emoji("1️⃣"), emoji("1"), 0},
		{"symbol", emoji("▶️"), emoji("→"), 0},
		{"two emoji", emoji("👩🏽‍💻"), emoji("🚩🚩"), 0},
		{"blank emoji", emoji("🇦"), emoji(""), 0},
		{"menu beside a button", legacy(row(menu(1, ""))), legacy(row(menu(1, ""), button("a"))), 0},
		{"options", legacy(row(menu(25, ""))), legacy(row(menu(26, ""))), 0},
		{"no options", legacy(row(menu(1, `"disabled":true,`))), legacy(row(menu(0, `"disabled":true,`))), 0},
		{"more picks than options", legacy(row(menu(3, `"max_values":3,`))), legacy(row(menu(3, `"max_values":4,`))), 0},
		{"same option", legacy(row(menu(2, ""))), strings.Replace(legacy(row(menu(2, ""))), `"value":"1"`, `"value":"0"`, 1), 0},
		{"placeholder", legacy(row(menu(1, `"placeholder":"`+text(150)+`",`))), legacy(row(menu(1, `"placeholder":"`+text(151)+`",`))), 0},
		{"V2 part without the flag", v2(display("a")), legacy(display("a")), 0},
		{"V2 with content", v2(display("a")), `{"content":"a",` + v2(display("a"))[1:], 0},
		{"V2 total", v2(many(6, fiveWide), many(4, display("a"))), v2(many(6, fiveWide), many(5, display("a"))), 0},
		{"V2 text", v2(many(2, display(text(2000)))), v2(display(text(2000)), display(text(2001))), 0},
		{"nested container", v2(container(display("a"))), v2(container(container(display("a")))), 0},
		{"link length", link(`"url":"https://` + text(504) + `"`), link(`"url":"https://` + text(505) + `"`), 0},
		{"link with a custom ID", link(`"url":"https://a"`), link(`"url":"https://a","custom_id":"a"`), 0},
		{"address on a plain button", face(`,"label":"a"`), face(`,"label":"a","url":"https://a"`), 0},
		{"option label", option(`"value":"a","label":"` + text(100) + `"`), option(`"value":"a","label":"` + text(101) + `"`), 0},
		{"option value", option(`"label":"a","value":"` + text(100) + `"`), option(`"label":"a","value":"` + text(101) + `"`), 0},
		{"section", section(3), section(4), 0},
		{"gallery", gallery(10), gallery(11), 0},
		{"embeds", `{"embeds":[` + many(10, `{"title":"a"}`) + `]}`, `{"embeds":[` + many(11, `{"title":"a"}`) + `]}`, 0},
		{"embed sum", embeds(1904), embeds(1905), 0},
		{"mention clash", `{"content":"a","allowed_mentions":{"parse":[],"users":["1"]}}`, `{"content":"a","allowed_mentions":{"parse":["users"],"users":["1"]}}`, 0},
		{"flag", `{"content":"a","flags":4096}`, `{"content":"a","flags":2}`, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			s.t = t
			turn := s.play()
			s.refused(turn.respond(4, c.refused), cmp.Or(c.code, InvalidBody))
			s.ok(turn.respond(4, c.taken))
		})
	}
}

func TestInvalidBodyNamesItsField(t *testing.T) {
	s := newScript(t, Options{})
	got := string(s.play().respond(4, legacy(row(button("a"), button("a")))).body)
	if want := `"errors":{"components":{"0":{"components":{"1":{"custom_id":{"_errors":[`; !strings.Contains(got, want) {
		t.Errorf("got %s, want it to hold %s", got, want)
	}
}

func TestFaultsThatDiscordLetsThrough(t *testing.T) {
	grid := func(side int, cell string) string {
		return content(strings.Repeat(strings.Repeat(cell, side)+"\n", side))
	}
	for _, c := range []struct {
		name, fine, faulty string
		code               Code
	}{
		{"emoji", grid(13, "1️⃣"), grid(14, "⬛"), Undrawable},
		{"separators count", grid(9, "⬛ "), grid(11, "⬛ "), Undrawable},
		{"code is one piece", content("`" + strings.Repeat("⬛", 300) + "`"), content(strings.Repeat("⬛", 200)), Undrawable},
		{"spoilers", content(strings.Repeat("||💣||", 99)), content(strings.Repeat("||💣||", 100)), Undrawable},
		{"fused letters", content("🇦\u200b🇧 🇳🇴"), content("🇦🇧"), Undrawable},
		{"ping by default", `{"content":"<@5>","allowed_mentions":{"parse":[]}}`, content("<@5>"), UnintendedPing},
		{"ping in V2 text", v2(display("a")), v2(display("@everyone")), UnintendedPing},
		{"crowd", `{"content":"@here","allowed_mentions":{"parse":["users"]}}`, `{"content":"@here","allowed_mentions":{"parse":["everyone"]}}`, UnintendedPing},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newScript(t, Options{})
			s.ok(s.play().respond(4, c.fine))
			s.violations()
			s.ok(s.play().respond(4, c.faulty))
			s.violations(c.code)
		})
	}
}

func TestOnlyListedUsersArePinged(t *testing.T) {
	s := newScript(t, Options{})
	turn := s.play()
	s.ok(turn.respond(4, `{"content":"<@5> <@6>","allowed_mentions":{"users":["6"]}}`))
	if got := fmt.Sprint(turn.Reply().Message.Pings); got != "[6]" {
		t.Errorf("pinged %s, want [6]", got)
	}
}

func TestFiles(t *testing.T) {
	s := newScript(t, Options{})
	turn := s.play()
	holds := func(want string) {
		t.Helper()
		var got []string
		for _, file := range turn.Reply().Message.Files {
			got = append(got, fmt.Sprintf("%s/%s/%s", file.Name, file.AltText, file.Data))
		}
		if strings.Join(got, " ") != want {
			t.Fatalf("the message holds %q, want %q", got, want)
		}
	}
	listed := func(alt string) string {
		return `{"attachments":[{"id":"0","filename":"b.png","description":"` + alt + `"}]}`
	}
	s.refused(turn.respond(4, listed("a")), InvalidBody)
	s.refused(turn.respond(4, listed(text(1025)), "one"), InvalidBody)
	s.refused(turn.respond(4, listed("a"), "one", "unlisted"), InvalidBody)
	s.refused(turn.respond(4, hello, strings.Split(many(11, "x"), ",")...), InvalidBody)
	s.refused(turn.respond(4, v2(display("a")), "invisible"), InvalidBody)
	s.refused(turn.respond(4, v2(`{"type":12,"items":[{"media":{"url":"attachment://other.png"}}]}`), "one"), InvalidBody)

	s.ok(turn.respond(4, listed("first"), "one"))
	holds("b.png/first/one")
	s.ok(turn.original("PATCH", hello, "two"))
	holds("b.png/first/one 0.png//two")
	s.ok(turn.original("PATCH", fmt.Sprintf(`{"attachments":[{"id":"%s"}]}`, turn.Reply().Message.Files[1].ID)))
	holds("0.png//two")
	s.ok(turn.original("PATCH", listed("third"), "three"))
	holds("b.png/third/three")
	s.ok(s.do(s.alice, s.server, Raw(turn.Reply().Message, "x")).respond(7, hello))
	holds("")
}

// These are edits, since a slow machine could miss a callback's deadline with so much to send.
func TestSizeLimits(t *testing.T) {
	s := newScript(t, Options{})
	turn := s.play()
	s.ok(turn.respond(4, hello))
	s.refused(turn.original("PATCH", hello, strings.Repeat("x", 10<<20+1)), FileTooLarge)
	s.refused(turn.original("PATCH", strings.Repeat(" ", 25<<20+1)), RequestTooLarge)
}

func TestV2CanBeAddedAndNeverRemoved(t *testing.T) {
	s := newScript(t, Options{})
	turn := s.play()
	s.ok(turn.respond(4, hello))
	s.refused(turn.original("PATCH", v2(display("a"))), InvalidBody)
	s.ok(turn.original("PATCH", `{"content":null,`+v2(display("a"))[1:]))
	s.refused(turn.original("PATCH", `{"flags":0,"content":"a","components":[]}`), InvalidBody)
	s.refused(turn.original("PATCH", `{"content":"a","components":[]}`), InvalidBody)
	if m := turn.Reply().Message; !m.V2 || m.Text() != "a" || m.Edits != 1 {
		t.Errorf("got %+v", m)
	}
}

const input = `{"type":4,"custom_id":"f#","style":1,"max_length":5}`

func form(title string, parts ...string) string {
	return `{"custom_id":"form","title":"` + title + `","components":[` + strings.Join(parts, ",") + `]}`
}

func label(name, inner string) string {
	return `{"type":18,"label":"` + name + `","component":` + inner + `}`
}

func TestFormLimits(t *testing.T) {
	s := newScript(t, Options{})
	turn := s.play()
	for _, bad := range []string{
		form(text(46), label("a", input)),
		form("t"),
		form("t", many(6, label("a", input))),
		form("t", label(text(46), input)),
		form("t", label("a", input), label("b", input)),
		form("t", label("a", `{"label":"own",`+input[1:])),
		form("t", label("a", `{"disabled":true,`+input[1:])),
		form("t", label("a", button("a"))),
		form("t", row(input)),
		form("t", input),
	} {
		s.refused(turn.respond(9, bad), InvalidBody)
	}
	s.ok(turn.respond(9, form(text(45), many(4, label(text(45), input)), row(`{"label":"old",`+input[1:]))))
}

func TestCommandRules(t *testing.T) {
	command := func(name, more string) string {
		return `{"name":"` + name + `","description":"d","contexts":[0],"integration_types":[0]` + more + `}`
	}
	options := func(list ...string) string { return command("a", `,"options":[`+strings.Join(list, ",")+`]`) }
	option := func(name, more string) string {
		return `{"type":3,"name":"` + name + `","description":"d"` + more + `}`
	}
	choices := func(n int, name string) string {
		return `,"choices":[` + many(n, `{"name":"`+name+`","value":"#"}`) + `]`
	}
	s := newSim(t, Options{NoUserInstall: true})
	for name, pair := range map[string][2]string{
		"case":           {command("a-b_扫", ""), command("A", "")},
		"space":          {command(text(32), ""), command("a b", "")},
		"same name":      {many(2, command("a#", "")), many(2, command("a", ""))},
		"no description": {command("a", ""), strings.Replace(command("a", ""), `"d"`, `""`, 1)},
		"locale":         {command("a", `,"description_localizations":{"zh-CN":"a"}`), command("a", `,"description_localizations":{"zh":"a"}`)},
		"translation":    {command("a", `,"description_localizations":{"ja":"`+text(100)+`"}`), command("a", `,"description_localizations":{"ja":"`+text(101)+`"}`)},
		"options":        {options(many(25, option("a#", ""))), options(many(26, option("a#", "")))},
		"same option":    {options(option("a", "")), options(many(2, option("a", "")))},
		"required last":  {options(option("a", `,"required":true`), option("b", "")), options(option("b", ""), option("a", `,"required":true`))},
		"choices":        {options(option("a", choices(25, "c"))), options(option("a", choices(26, "c")))},
		"autocomplete":   {options(option("a", `,"autocomplete":true`)), options(option("a", `,"autocomplete":true`+choices(1, "c")))},
		"range of text":  {options(option("a", `,"max_length":6000`)), options(option("a", `,"max_value":5`))},
		"sum":            {options(many(3, option("a#", choices(25, text(100))))), options(many(4, option("a#", choices(25, text(100)))))},
		"no contexts":    {command("a", ""), `{"name":"a","description":"d"}`},
		"user install":   {command("a", `,"default_member_permissions":"32"`), strings.Replace(command("a", ""), `types":[0]`, `types":[0,1]`, 1)},
		"context 2":      {command("a", ""), strings.Replace(command("a", ""), `"contexts":[0]`, `"contexts":[2]`, 1)},
	} {
		t.Run(name, func(t *testing.T) {
			s.t = t
			s.ok(s.register("[" + pair[0] + "]"))
			s.refused(s.register("["+pair[1]+"]"), InvalidBody)
		})
	}
	s.t = t
	s.refused(s.register("["+many(101, command("a#", ""))+"]"), TooManyCommands)
	s.ok(s.register("[" + many(100, command("b#", "")) + "]"))
	s.ok(s.register("[" + many(100, command("b#", "")) + "]"))
	s.refused(s.register("["+many(100, command("c#", ""))+"]"), TooManyCreates)
}
