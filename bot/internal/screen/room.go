package screen

import (
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
)

// GiveUp names the request that waits for room. Its pick is the game to give up, and no pick cancels.
const GiveUp Verb = "give-up"

// WhichToGiveUp asks a player who has too many games to end one, or to keep them all.
func WhichToGiveUp(words locale.Words, games []play.Snapshot, request uint64) discord.Message {
	menu := Path{Verb: GiveUp, Arg: strconv.FormatUint(request, 10)}
	message := Notice(narrate.WhichToGiveUp(words))
	message.Components = components{
		discord.Row(discord.Menu(menu.String(), words.Say("room.menu"), 1, gameOptions(words, games))),
		discord.Row(discord.Button(Path{Verb: GiveUp}.String(), discord.Grey, "", words.Say("room.cancel"))),
	}
	return message
}
