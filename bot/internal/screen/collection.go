package screen

import (
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
)

func collectionButton(words locale.Words) discord.Component {
	return discord.Button(Path{Verb: ShowCollection}.String(), discord.Grey, "", words.Say("collection.name"))
}

// Collection shows a player their patterns, and offers a drill of the weakest or of any other.
func Collection(words locale.Words, collection match.Collection) discord.Message {
	var options []discord.MenuOption
	for _, pattern := range solver.Patterns() {
		options = append(options, discord.MenuOption{Label: narrate.PatternTitle(words, pattern), Value: string(pattern)})
	}
	weakest := collection.Weakest()
	return discord.Message{V2: true, Private: true, Components: components{
		discord.Text(markdown(narrate.Collection(words, collection))),
		discord.Row(discord.Menu(Path{Verb: PlayPuzzle}.String(), words.Say("collection.pick"), 1, options)),
		discord.Row(drillButton(weakest, discord.Green, narrate.Practise(words, weakest))),
	}}
}
