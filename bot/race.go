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
	"github.com/minesweeper/minesweeper/internal/play"
)

var raceFeature = feature{
	commands: func() []discord.Command {
		minutes := integer("minutes", "race.option-minutes", 1, int(match.LongestRace/time.Minute))
		return []discord.Command{command("race", "race.command", levelParameter(), minutes, boardParameter(match.NoGuess, match.Hard, match.Think))}
	},
	onCommand: map[string]handler{"race": (*Bot).openRace},
	onControl: map[screen.Verb]handler{
		screen.RaceJoin:      onRace((*Bot).joinRace),
		screen.RaceLeave:     onRace((*Bot).leaveRace),
		screen.RaceStart:     onRace((*Bot).startRace),
		screen.RacePlay:      onRace((*Bot).playRace),
		screen.RaceFinish:    onRace((*Bot).finishRace),
		screen.RaceRefresh:   onRace((*Bot).refreshRace),
		screen.RaceList:      onRace((*Bot).listRace),
		screen.RaceAgain:     onRace((*Bot).raceAgain),
		screen.PostChallenge: (*Bot).postChallenge,
		screen.RaceReplay:    (*Bot).replayAttempt,
	},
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
	race, err := b.games.OpenRace(r.who, level, cmp.Or(option[match.Board](r, "board"), match.NoGuess), limit)
	if err != nil {
		return reply{}, err
	}
	return b.postLobby(r, race), nil
}

// postChallenge counts as posted only if the channel can see it.
func (b *Bot) postChallenge(r *request) (reply, error) {
	if r.inBotDM() {
		return reply{}, refusal{key: "challenge.in-dm"}
	}
	if err := r.needOthers(); err != nil {
		return reply{}, err
	}
	race, err := b.games.PostChallenge(r.who, r.path.Game)
	if errors.Is(err, play.ErrShared) {
		return reply{}, refusal{key: "challenge.posted"}
	} else if err != nil {
		return reply{}, err
	}
	out := raceReply(race)
	out.after = func(_ context.Context, outcome delivery.Outcome) {
		if b.confirmShared(r, outcome) {
			b.noteRaceMessage(r, race.RaceHeading)
		}
	}
	return out, nil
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
