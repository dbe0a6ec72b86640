package bot

import (
	"testing"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
)

func TestHelpLeadsWithThreeWaysIn(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world, alice player) {
		help := alice.slash("/help")
		w.tells(help, "[Daily puzzle] [Play] [Learn]\n[Rules] [All commands]")
		w.lacks(help, "`/")
		w.shows(alice.click(help, "Daily puzzle"), "Daily puzzle", "**sure**")
		w.shows(alice.click(help, "Learn"), "Lesson 1 of 9")
		w.shows(alice.finish(alice.click(alice.click(help, "Play"), "C3")), "Mini", "Cleared")
	})
}

func TestEveryCommandIsOnePressFromHelp(t *testing.T) {
	w := newWorld(t)
	for _, language := range []string{"en-US", "zh-CN"} {
		alice := w.join("Alice")
		alice.Locale = language
		page := alice.click(alice.slash("/help"), alice.words().Say("help.to-commands"))
		for _, command := range commands() {
			if command.Name != "help" && command.Type != discord.MessageCommand {
				w.tells(page, "`/"+command.Name+"`")
			}
		}
	}
}

func TestHelpsPagesTurnInPlaceUnderTheFinger(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	help := alice.slash("/help")
	for _, turn := range [][2]string{{"Rules", "**chord**"}, {"All commands", "New game"}, {"Back", "Solve today's"}} {
		page := alice.click(w.now(help), turn[0])
		w.shows(page, turn[1])
		if page.ID != help.ID || len(page.Components) != 2 {
			t.Fatalf("%s led to\n%s", turn[0], page)
		}
		for _, button := range page.Components[1].Components {
			if path, _ := screen.ParsePath(button.CustomID); path.Verb != screen.ShowHelp {
				t.Errorf("%s has taken the place of %s", button.Label, turn[0])
			}
		}
	}
}
