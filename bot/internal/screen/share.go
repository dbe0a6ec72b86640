package screen

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/render"
)

// Shared tells a channel how a daily board or daily puzzle went, and nothing of its layout.
func Shared(words locale.Words, game play.Snapshot) discord.Message {
	const barLength = 10
	if game.Rules.Judged() {
		return sharedPuzzle(words, game)
	}
	story := Narrator(words, game)
	done := game.Progress()
	args := locale.Args{"Name": story.Name(0), "Time": words.Duration(game.Elapsed), "Percent": locale.Percent(done)}
	result, honours := words.Fill("daily.share-lost", args), ""
	switch {
	case game.State == match.Won && game.Ending.Score.TooFast():
		result = words.Fill("daily.share-unranked", args)
	case game.State == match.Won:
		result, honours = words.Fill("daily.share-won", args), lines(markdown(story.Assisted()), story.Streak())
	case game.Ending.Score.Moves == 0:
		result, done = words.Fill("daily.share-resigned", args), 0
	}
	filled := int(done * barLength)
	playToday := discord.Button(Path{Verb: PlayDaily}.String(), discord.Blue, "📅", words.Say("button.daily"))
	return discord.Message{
		Content:    lines("**"+story.Title()+"**", result, strings.Repeat("🟩", filled)+strings.Repeat("⬛", barLength-filled), honours),
		Components: components{discord.Row(playToday)},
	}
}

// ReplayFrames is the most frames that an animation is given.
const ReplayFrames = 300

// Animation is a finished game as a GIF of at most maxBytes.
func Animation(ctx context.Context, words locale.Words, replay play.Replay, maxBytes int) (discord.Message, error) {
	s := Game{Turn: play.Turn{Snapshot: replay.Game}, Words: words}.scene()
	data, err := render.GIF(ctx, func(yield func(render.Picture) bool) {
		for frame := range replay.Frames {
			p := render.Picture{
				View: frame.View, Theme: s.theme(), Status: pictureStatus(frame.State), Seconds: int(frame.Elapsed / time.Second),
				Last: frame.Moved,
			}
			s.addScore(&p, frame.Standing)
			if !yield(p) {
				return
			}
		}
	}, maxBytes)
	if err != nil {
		return discord.Message{}, fmt.Errorf("replay game %d: %w", s.ID, err)
	}
	return discord.Message{
		Content:    phrases(words.Say("end.replay"), s.heading(), s.spec()),
		Components: filledRows(discord.Row(s.reviewButtons()...)),
		File:       &discord.File{Name: "replay.gif", AltText: s.View.Text(words.Say("alt.replay")), Data: data},
	}, nil
}
