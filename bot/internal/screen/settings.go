package screen

import (
	"cmp"
	"slices"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
	"github.com/minesweeper/minesweeper/render"
	"github.com/minesweeper/minesweeper/storage"
)

// preference is one menu of the panel.
type preference struct {
	name, key string
	choices   []choice
}

type choice struct {
	value, key string
	// apply sets the choice, so it is the chosen one if that changes nothing.
	apply func(*storage.Preferences)
}

var preferences = []preference{
	{"level", "settings.level", levelChoices()},
	{"board", "settings.board", []choice{
		{"no-guess", "kind.no-guess", func(p *storage.Preferences) { p.Board = "" }},
		{"hard", "kind.hard", func(p *storage.Preferences) { p.Board = match.Hard }},
		{"think", "kind.think", func(p *storage.Preferences) { p.Board = match.Think }},
		{"classic", "kind.classic", func(p *storage.Preferences) { p.Board = match.Classic }},
	}},
	{"display", "settings.display", []choice{
		{"auto", "choice.auto", func(p *storage.Preferences) { p.Display = "" }},
		{"emoji", "choice.emoji", func(p *storage.Preferences) { p.Display = storage.Emoji }},
		{"image", "choice.image", func(p *storage.Preferences) { p.Display = storage.Image }},
	}},
	{"controls", "settings.controls", []choice{
		{"auto", "choice.auto", func(p *storage.Preferences) { p.Controls = "" }},
		{"buttons", "choice.buttons", func(p *storage.Preferences) { p.Controls = storage.Buttons }},
		{"menus", "choice.menus", func(p *storage.Preferences) { p.Controls = storage.Menus }},
	}},
	{"sweep", "settings.sweep", []choice{
		{"on", "choice.sweep", func(p *storage.Preferences) { p.PlainFlags = false }},
		{"off", "choice.plain-flags", func(p *storage.Preferences) { p.PlainFlags = true }},
	}},
	{"zoom", "settings.zoom", []choice{
		{"on", "choice.zoomed", func(p *storage.Preferences) { p.Whole = false }},
		{"off", "choice.whole", func(p *storage.Preferences) { p.Whole = true }},
	}},
	{"theme", "settings.theme", []choice{
		{"dark", "choice.dark", func(p *storage.Preferences) { p.Theme = "" }},
		{"classic", "choice.classic-theme", func(p *storage.Preferences) { p.Theme = string(render.Classic) }},
		{"contrast", "choice.contrast", func(p *storage.Preferences) { p.Theme = string(render.Contrast) }},
	}},
	{"private", "settings.private", []choice{
		{"off", "choice.in-channel", func(p *storage.Preferences) { p.Private = false }},
		{"on", "choice.in-private", func(p *storage.Preferences) { p.Private = true }},
	}},
	{"name", "settings.name", []choice{
		{"shown", "choice.name-shown", func(p *storage.Preferences) { p.HideName = false }},
		{"hidden", "choice.name-hidden", func(p *storage.Preferences) { p.HideName = true }},
	}},
}

func levelChoices() []choice {
	var choices []choice
	for _, level := range engine.Levels() {
		choices = append(choices, choice{string(level), narrate.LevelKey(level), func(p *storage.Preferences) { p.Level = level }})
	}
	return choices
}

// PreferenceChange gives what a pick on the panel does, or nil if the panel has no such pick.
func PreferenceChange(name, value string) func(*storage.Preferences) {
	for _, p := range preferences {
		if i := slices.IndexFunc(p.choices, func(c choice) bool { return c.value == value }); p.name == name && i >= 0 {
			return p.choices[i].apply
		}
	}
	return nil
}

// Settings is the private panel of a player's preferences.
func Settings(words locale.Words, current storage.Preferences) discord.Message {
	current.Level = cmp.Or(current.Level, engine.Beginner)
	parts := components{discord.Text(lines(words.Say("settings.title"), clashes(words, current)))}
	for _, p := range preferences {
		var options []discord.MenuOption
		for _, c := range p.choices {
			changed := current
			c.apply(&changed)
			options = append(options, discord.MenuOption{
				Label: words.Fill(p.key, locale.Args{"Choice": words.Say(c.key)}), Value: c.value, Default: changed == current,
			})
		}
		parts = append(parts, discord.Row(discord.Menu(Path{Verb: Set, Arg: p.name}.String(), "", 1, options)))
	}
	return discord.Message{V2: true, Private: true, Components: parts}
}

// clashes says which of the saved choices cannot apply to the others.
func clashes(words locale.Words, p storage.Preferences) string {
	spec := p.Level.Spec()
	usual := play.Snapshot{View: engine.View{Spec: spec}, Look: storage.Look{Display: p.Display, Controls: p.Controls}}
	switch shown := Fit(usual).Display; {
	case p.Display == storage.Emoji && shown != storage.Emoji:
		return words.Fill("settings.too-big-for-emoji", locale.Args{"Level": narrate.Level(words, p.Level)})
	case p.Theme != "" && shown != storage.Image:
		return words.Say("settings.theme-needs-image")
	}
	return ""
}
