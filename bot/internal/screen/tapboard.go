package screen

import (
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// RenewLink replaces a link to the tap board. With no game in its path, the link is to the player's latest.
const RenewLink Verb = "tap-link"

// TapLink is one player's way into the tap board.
type TapLink struct {
	Address string
	Life    time.Duration
	Game    uint64
	// Launched marks a link that comes beside an Activity.
	Launched bool
}

// Message is private, since the link signs its holder in.
func (l TapLink) Message(words locale.Words) discord.Message {
	invitation := words.Say("tapboard.invitation")
	if l.Launched {
		invitation = words.Say("tapboard.launched")
	}
	message := Notice(lines(invitation, small(words.Plural("tapboard.link-life", int(l.Life/time.Minute), nil))))
	message.Components = components{discord.Row(
		discord.LinkButton(l.Address, "", words.Say("tapboard.open")),
		discord.Button(Path{Verb: RenewLink, Game: l.Game}.String(), discord.Grey, "", words.Say("tapboard.renew")))}
	return message
}

// NoTapBoard offers a game in the chat to someone who asked for a page that the host does not serve.
func NoTapBoard(words locale.Words) discord.Message {
	message := Notice(words.Say("tapboard.none"))
	message.Components = components{newGameMenu(words)}
	return message
}

// TapLinkSample gives the message with a link to this tap board, for a host to try on Discord. It signs nobody in.
func TapLinkSample(words locale.Words, tapBoardURL string) discord.Message {
	return TapLink{Address: tapBoardURL + "/#sample", Life: 10 * time.Minute}.Message(words)
}
