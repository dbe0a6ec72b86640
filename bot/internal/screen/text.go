package screen

import (
	"cmp"
	"slices"
	"strings"

	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
)

const longestName = 32

// lines joins those of its parts that are not empty.
func lines(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), "\n")
}

func phrases(parts ...string) string { return narrate.Phrases(parts...) }

// small is Discord's subtext.
func small(text string) string {
	if text == "" {
		return ""
	}
	return "-# " + text
}

func markdown(story []narrate.Line) string {
	texts := make([]string, len(story))
	for i, line := range story {
		if texts[i] = line.Text; line.Minor {
			texts[i] = small(line.Text)
		}
	}
	return lines(texts...)
}

func quoteName(name string) string { return locale.Plain(name, longestName) }

func plainName(words locale.Words, name string) string {
	return cmp.Or(quoteName(name), words.Say("player.anonymous"))
}

// Narrator words a game for a message, in which names are neither markdown nor mentions.
func Narrator(words locale.Words, game play.Snapshot) narrate.Narrator {
	return narrate.Narrator{Words: words, Game: game, Quote: quoteName, Mention: mention}
}
