package screen

import (
	"slices"
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
	"github.com/minesweeper/minesweeper/render"
)

// The verbs of a player's history and reviews.
const (
	ListGames Verb = "games"    // a page, from 0
	Review    Verb = "review"   // nothing for a new message, Summary, or a key moment from 0; with no game in the path, the pick is the game
	TryMoment Verb = "try"      // a key moment's step
	Practise  Verb = "practise" // the game's board, played again
)

// Summary is the page of a review that comes before its key moments.
const Summary = -1

// ReviewPage is a review's Summary, or one of its key moments.
type ReviewPage struct {
	play.Review
	Words       locale.Words
	Page        int
	HasTapBoard bool
}

// Message is private. Its arrows are the last row on every page, so that they stay under the finger.
func (r ReviewPage) Message() (discord.Message, error) {
	s := Game{Turn: play.Turn{Snapshot: r.Game}, Words: r.Words}.scene()
	p := render.Picture{View: s.View, Theme: s.theme(), Status: pictureStatus(s.State), Seconds: s.seconds(), Compact: true, Quiet: isLarge(s.View.Size)}
	text := append([]string{phrases("🔍 **"+r.Words.Say("review.name")+"**", s.story.Title(), s.story.Variety())}, narrate.Summary(r.Words, r.Review)...)
	for _, moment := range r.Moments {
		p.Last = append(p.Last, moment.Cell)
	}
	actions := when(r.CanPractise, s.button(Practise, "", "", "review.practise"))
	if r.Page != Summary {
		moment := r.Moments[r.Page]
		text = append([]string{"🔍 " + narrate.MomentTitle(r.Words, r.Review, r.Page)}, narrate.Moment(r.Words, r.Review, r.Page)...)
		showMoment(&p, moment, text)
		actions = when(moment.CanTry, styled(discord.Green, s.button(TryMoment, strconv.Itoa(moment.Step), "", "review.try")))
	}
	s.addScore(&p, match.Standing{})
	file, err := s.image(p)
	if err == nil {
		file.AltText = p.View.Text("")
	}
	turn := func(page int, emoji, label string) discord.Component {
		return discord.Button(Path{Review, s.ID, strconv.Itoa(page)}.String(), discord.Grey, emoji, label).DisabledIf(page < Summary || page >= len(r.Moments))
	}
	next := turn(r.Page+1, "▶️", "")
	if r.Page == Summary {
		next = styled(discord.Blue, turn(0, "▶️", r.Words.Plural("review.moments", len(r.Moments), nil)))
	}
	rows := filledRows(
		discord.Row(slices.Concat(actions, when(r.HasTapBoard && s.Steps > 0, s.button(TapBoard, "", "", "review.timeline")))...),
		discord.Row(when(len(r.Moments) > 0, turn(r.Page-1, "◀️", ""), next)...))
	return discord.Message{Content: lines(text...), File: file, Components: rows, Private: true}, err
}

func showMoment(p *render.Picture, moment match.Moment, text []string) {
	p.View, p.Status, p.Seconds, p.Last = moment.Before, engine.Playing, int(moment.At/time.Second), []engine.Cell{moment.Cell}
	if moment.Proof != nil {
		p.Safe, p.Mines, p.Clues = moment.Proof.Safe, narrate.ProvedMines(moment), moment.Proof.Numbers
	}
	if size := p.View.Size; canZoom(size) {
		p.Zoom = framing(zoomAt(moment.Cell.Column-zoomColumns/2, size), slices.AppendSeq(narrate.Named(size, text...), narrate.MomentArea(moment).All()), size)
	}
}
