package bot

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/delivery"
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/internal/play"
)

var raceFeature = feature{
	commands: func() []discord.Command {
		minutes := integer("minutes", "race.option-minutes", 1, int(match.LongestRace/time.Minute))
		return []discord.Command{command("race", "race.command", levelParameter(), minutes)}
	},
	onCommand: map[string]handler{"race": (*Bot).openRace},
	onControl: map[screen.Verb]handler{
		screen.RaceJoin:    onRace((*Bot).joinRace),
		screen.RaceLeave:   onRace((*Bot).leaveRace),
		screen.RaceStart:   onRace((*Bot).startRace),
		screen.RacePlay:    onRace((*Bot).playRace),
		screen.RaceFinish:  onRace((*Bot).finishRace),
		screen.RaceRefresh: onRace((*Bot).refreshRace),
		screen.RaceList:    onRace((*Bot).listRace),
		screen.RaceAgain:   onRace((*Bot).raceAgain),
		screen.RaceReplay:  (*Bot).replayAttempt,
	},
	run: func(b *Bot, ctx context.Context) { b.games.RunRaces(ctx, b.followRace) },
}

func (b *Bot) openRace(r *request) (reply, error) {
	if r.inBotDM() {
		return reply{}, refusal{key: "race.in-dm"}
	}
	if err := r.needOthers(); err != nil {
		return reply{}, err
	}
	r.answer.ExpectPublic(true)
	level := cmp.Or(option[engine.Level](r, "level"), engine.Beginner)
	limit := cmp.Or(time.Duration(option[int](r, "minutes"))*time.Minute, match.UsualRace)
	race, err := b.games.OpenRace(r.who, level, limit)
	if err != nil {
		return reply{}, err
	}
	return b.postLobby(r, race), nil
}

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

// updateRace answers a press by drawing the race where it was pressed.
func (b *Bot) updateRace(r *request) (reply, error) {
	race, err := b.games.Race(r.path.Game)
	if err != nil {
		return reply{}, err
	}
	out := raceReply(race)
	out.inPlace = true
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

// refuseInRace words a race's own refusals, and gives back any other error.
func (b *Bot) refuseInRace(r *request, cause error) (reply, error) {
	race, err := b.games.Race(r.path.Game)
	if err != nil {
		return reply{}, cause
	}
	var key string
	finishing := r.path.Verb == screen.RaceFinish
	switch is := func(target error) bool { return errors.Is(cause, target) }; {
	case is(match.ErrNotRunning) && !race.Started:
		key = "race.refuse-closed"
	case is(match.ErrNotRunning) && r.path.Verb == screen.RacePlay:
		key = "race.refuse-no-board"
	case is(match.ErrNotRunning):
		key = "race.refuse-over"
	case is(match.ErrRaceFull):
		key = "race.refuse-full"
	case is(match.ErrNoRival):
		key = "race.refuse-alone"
	case is(match.ErrRaceStarted) && race.PlaceOf(r.player()) < 0:
		key = "race.refuse-late"
	case is(match.ErrRaceStarted), is(play.ErrAlreadyIn) && race.Started:
		key = "race.refuse-started"
	case is(play.ErrAlreadyIn):
		key = "race.refuse-already-in"
	case is(match.ErrNotYours) && finishing:
		key = "race.refuse-not-finisher"
	case is(match.ErrNotYours):
		key = "race.refuse-not-in"
	case is(match.ErrTooSoon) && finishing, is(play.ErrNotOver):
		key = "race.refuse-not-done"
	case is(match.ErrTooSoon):
		key = "race.refuse-not-starter"
	default:
		return reply{}, cause
	}
	text := r.words.Fill(key, locale.Args{
		"Starter": screen.RacerName(r.words, race, race.Starter), "When": locale.Relative(race.AnyoneStarts),
		"Most": strconv.Itoa(match.MaxEntrants), "Minutes": strconv.Itoa(int(match.UsualRace / time.Minute)),
	})
	return reply{message: screen.Notice(text), refused: true}, nil
}

func (b *Bot) joinRace(r *request) (reply, error) {
	if err := b.games.JoinRace(r.who, r.path.Game); err != nil {
		return reply{}, err
	}
	if race, err := b.games.RaceHeading(r.path.Game); err == nil && race.Started {
		return post(screen.JoinedLate(r.words, race))
	}
	return b.updateRace(r)
}

func (b *Bot) leaveRace(r *request) (reply, error) {
	return b.updateRaceUnless(r, b.games.LeaveRace(r.who, r.path.Game))
}

func (b *Bot) startRace(r *request) (reply, error) {
	return b.updateRaceUnless(r, b.games.StartRace(r.ctx, r.who, r.path.Game))
}

func (b *Bot) finishRace(r *request) (reply, error) {
	return b.updateRaceUnless(r, b.games.FinishRace(r.who, r.path.Game))
}

func (b *Bot) updateRaceUnless(r *request, refused error) (reply, error) {
	if refused != nil {
		return reply{}, refused
	}
	return b.updateRace(r)
}

func (b *Bot) playRace(r *request) (reply, error) {
	turn, err := b.games.PlayRace(r.who, r.path.Game)
	if err != nil {
		return reply{}, err
	}
	return b.show(r, turn, showing{anew: true})
}

// refreshRace leaves the edit to the follower where it can, so that a crowd's presses keep to its pace.
func (b *Bot) refreshRace(r *request) (reply, error) {
	if err := b.games.SettleRace(r.path.Game, r.who.At); err != nil {
		return reply{}, err
	}
	return reply{nothing: true}, nil
}

func (b *Bot) listRace(r *request) (reply, error) {
	if err := b.games.SettleRace(r.path.Game, r.who.At); err != nil {
		return reply{}, err
	}
	race, err := b.games.Race(r.path.Game)
	if err != nil {
		return reply{}, err
	}
	page, _ := strconv.Atoi(r.path.Arg) // none is the asker's own
	return reply{message: screen.RacePage(r.words, race, r.player(), page), inPlace: page != 0 && r.pressedPrivately()}, nil
}

// raceAgain posts one lobby, however many ask. Those who ask later join it.
func (b *Bot) raceAgain(r *request) (reply, error) {
	if err := r.needOthers(); err != nil {
		return reply{}, err
	}
	next, err := b.games.RaceAgain(r.who, r.path.Game)
	if err != nil {
		return reply{}, err
	}
	if next.ID == r.who.ID {
		return b.postLobby(r, next), nil
	}
	switch err := b.games.JoinRace(r.who, next.ID); {
	case errors.Is(err, match.ErrRaceStarted), errors.Is(err, match.ErrRaceFull), errors.Is(err, match.ErrNotRunning):
		return reply{}, refusal{key: "race.rematch-closed"}
	case err != nil && !errors.Is(err, play.ErrAlreadyIn):
		return reply{}, err
	}
	b.followRace(next.ID)
	return post(screen.Notice(r.words.Say("race.rematch-joined")))
}

func (b *Bot) replayAttempt(r *request) (reply, error) {
	attempt, _ := strconv.ParseUint(r.pick(), 10, 64) // no game has the ID zero
	replay, err := b.games.RaceReplay(r.who, r.path.Game, attempt, screen.ReplayFrames)
	if err != nil {
		return reply{}, err
	}
	return b.animate(r, replay, true)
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
	if err != nil {
		return // a press on the message says what is wrong
	}
	b.courier.Remember(id, delivery.Copy{Channel: discord.ID(heading.Channel), V2: true}, discord.ID(heading.Message))
	f := delivery.Follow{Game: id, Revision: heading.Revision, Every: b.followEvery, AfterPresses: true}
	if heading.Running() {
		f.Revision = 0 // moves change the standings, but not the race's revision
	}
	f.Draw = func(delivery.Copy) (*delivery.Drawing, error) {
		race, err := b.games.Race(id)
		if err != nil {
			return nil, err
		}
		return &delivery.Drawing{Message: raceReply(race).message, Revision: race.Revision}, nil
	}
	b.courier.Follow(f)
}

// redrawRaces follows a player's erasure, which may have left nobody to wait for.
func (b *Bot) redrawRaces(races []uint64) {
	for _, id := range races {
		if err := b.games.SettleRace(id, b.games.Now()); err != nil && !errors.Is(err, play.ErrGone) {
			b.log.Error("end a race", "race", id, "error", err)
		}
		b.followRace(id)
	}
}
