package bot

import (
	"context"
	"errors"

	"github.com/minesweeper/minesweeper/bot/internal/delivery"
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// postLobby calls the race off again if nobody else can have seen it.
func (b *Bot) postLobby(r *request, race play.Race) reply {
	out := raceReply(race)
	out.after = func(_ context.Context, outcome delivery.Outcome) {
		if outcome != delivery.Refused && !r.answer.ForcedPrivate() {
			b.noteRaceMessage(r, race.RaceHeading)
		} else if err := b.games.LeaveRace(r.who, race.ID); err != nil {
			b.log.Error("call off a race that was not shown", "race", race.ID, "error", err)
		} else {
			b.followRace(race.ID)
		}
	}
	return out
}

// raceReply is the race's public message, which keeps the language that it was posted in.
func raceReply(race play.Race) reply {
	return reply{message: screen.Race(locale.For(race.Locale), race), game: race.ID, revision: race.Revision}
}

// updateRace answers a press by drawing the race where it was pressed, which may be a player's own page.
func (b *Bot) updateRace(r *request) (reply, error) {
	race, err := b.games.Race(r.path.Game)
	if err != nil {
		return reply{}, err
	}
	if r.pressedPrivately() {
		return replace(screen.RacePage(r.words, race, r.player(), 0))
	}
	out := raceReply(race)
	out.inPlace, out.rearranges = true, race.Over || r.path.Verb == screen.RaceStart
	return out, nil
}

// onRace wraps the handler of a control that names a race. Whatever the press
// does, and even if it is refused, the race's message ends up to date.
func onRace(handle handler) handler {
	return func(b *Bot, r *request) (reply, error) {
		race, err := b.games.RaceHeading(r.path.Game)
		if errors.Is(err, play.ErrGone) {
			return reply{}, refusal{key: "race.gone"}
		} else if err != nil {
			return reply{}, err
		}
		out, err := handle(b, r)
		if err != nil {
			if out, err = b.refuseInRace(r, err); err != nil {
				return reply{}, err
			}
		}
		if !out.inPlace && !r.pressedPrivately() && !r.answer.CanFollowPressed(race.ID) {
			mended, err := b.updateRace(r)
			if err != nil {
				return reply{}, err
			}
			if out.nothing {
				out = mended
			} else {
				out.before = new(mended.forDelivery())
			}
		}
		if out.nothing {
			b.followRace(race.ID)
			return out, nil
		}
		shown := out.after
		out.after = func(ctx context.Context, outcome delivery.Outcome) {
			if shown != nil {
				shown(ctx, outcome)
			}
			b.noteRaceMessage(r, race)
			b.followRace(race.ID)
		}
		return out, nil
	}
}

// noteRaceMessage stores the race's message once the courier has learnt of it.
func (b *Bot) noteRaceMessage(r *request, race play.RaceHeading) {
	if message := uint64(b.courier.ChannelMessage(race.ID)); message != 0 && message != race.Message {
		if err := b.games.NoteRaceMessage(r.who, race.ID, message); err != nil {
			b.log.Warn("note a race's message", "race", race.ID, "error", err)
		}
	}
}

// followRace brings a race's public message up to date, at the pace of followEvery.
func (b *Bot) followRace(id uint64) {
	heading, err := b.games.RaceHeading(id)
	if err != nil || heading.Deserted {
		return // a press on the message says what is wrong, and a deserted cup's is deleted
	}
	b.courier.Remember(id, delivery.Copy{Channel: discord.ID(heading.Channel), V2: true}, discord.ID(heading.Message))
	f := delivery.Follow{Game: id, Revision: heading.Revision, Every: b.followEvery, AfterPresses: true}
	if heading.Running() && !heading.Kind.Rules().ResultsOnly {
		f.Revision = 0 // moves change the standings, but not the race's revision
	}
	f.Draw = func(delivery.Copy) (*delivery.Drawing, error) {
		race, err := b.games.RaceLeaders(id)
		if err != nil {
			return nil, err
		}
		return &delivery.Drawing{Message: raceReply(race).message, Revision: race.Revision}, nil
	}
	b.courier.Follow(f)
}
