package bot

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/internal/play"
)

// restPerCup keeps the edits that followUpCup sets off to half of Discord's allowance, since they do not yield to moves.
const restPerCup = editsAtOnce * 50 * time.Millisecond

// sendCup posts a cup's message, which is a race's like any other from then on.
func (b *Bot) sendCup(ctx context.Context, guild uint64, cup play.Race) error {
	message := raceReply(cup).message
	message.Nonce = "cup-" + strconv.FormatUint(cup.ID, 36)
	id, err := b.client.Send(ctx, discord.ID(cup.Channel), message)
	if unlessFinal(err) != nil {
		return errors.Join(err, b.games.RetryCup(guild))
	}
	return b.games.CupSent(guild, cup.RaceHeading, uint64(id))
}

// playCup answers the daily post's button. Unlike the race's own, it leaves the pressed message alone.
func (b *Bot) playCup(r *request) (reply, error) {
	out, err := b.playRace(r)
	if errors.Is(err, play.ErrGone) {
		return reply{}, refusal{key: "race.gone"}
	} else if err != nil {
		return b.refuseInRace(r, err)
	}
	return out, nil
}

// followUpCup brings a cup's message and the champion's role into line with how the cup stands.
func (b *Bot) followUpCup(ctx context.Context, guild uint64) error {
	server, err := b.games.Server(guild)
	if err != nil {
		return err
	}
	cup, err := b.games.LatestCup(server)
	if err != nil {
		return err
	}
	if err := errors.Join(b.updateCup(ctx, cup), b.passRole(ctx, server, cup)); err != nil {
		return err
	}
	return b.games.CupFollowedUp(server)
}

// updateCup leaves no trace of a cup that nobody entered.
func (b *Bot) updateCup(ctx context.Context, cup play.Race) error {
	if cup.Message == 0 {
		return nil
	}
	if !cup.Deserted {
		b.followRace(cup.ID)
		time.Sleep(restPerCup)
		return nil
	}
	if err := b.client.Delete(ctx, discord.ID(cup.Channel), discord.ID(cup.Message)); unlessFinal(err) != nil {
		return err
	}
	return b.games.NoteRaceMessage(play.Request{At: b.games.Now()}, cup.ID, 0)
}
