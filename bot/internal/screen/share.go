package screen

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/render"
)

// ShareMessage tells a channel how a daily went, and nothing of its layout.
func (b Board) ShareMessage() discord.Message {
	const barLength = 10
	s := b.scene()
	done := float64(s.view.Opened()) / float64(s.view.Cells()-s.view.Mines)
	filled := int(done * barLength)
	args := locale.Args{"Name": s.name(0), "Time": b.Words.Duration(s.match.Elapsed()), "Percent": locale.Percent(done)}
	story, honours := b.Words.Fill("daily.share-lost", args), ""
	if s.match.State() == match.Won {
		story, honours = b.Words.Fill("daily.share-won", args), s.assistedLine()
		if b.Game.Honours.Streak > 1 {
			honours = s.streak()
		}
	}
	play := discord.Button(Path{Verb: PlayDaily}.String(), discord.Blue, "📅", b.Words.Say("button.daily"))
	return discord.Message{
		Content:    lines("**"+s.dailyTitle()+"**", story, strings.Repeat("🟩", filled)+strings.Repeat("⬛", barLength-filled), honours),
		Components: components{discord.Row(play)},
	}
}

// ReplayMessage is a finished game as an animation of at most maxBytes.
func (b Board) ReplayMessage(ctx context.Context, maxBytes int) (discord.Message, error) {
	const mostFrames = 300
	s := b.scene()
	data, err := render.GIF(ctx, func(yield func(render.Picture) bool) {
		for frame := range s.match.Replay(mostFrames) {
			if !yield(render.Picture{
				View: frame.View, Theme: s.theme(), Status: pictureStatus(frame.State), Seconds: int(frame.Elapsed / time.Second),
				Last: frame.Moved, Claims: frame.Claims, Duel: s.settings.Mode == match.Duel,
			}) {
				return
			}
		}
	}, maxBytes)
	if err != nil {
		return discord.Message{}, fmt.Errorf("replay game %d: %w", b.Game.ID, err)
	}
	return discord.Message{
		Content: phrases(b.Words.Say("end.replay"), s.heading(), s.spec()),
		File:    &discord.File{Name: "replay.gif", AltText: s.view.Text(b.Words.Say("alt.replay")), Data: data},
	}, nil
}
