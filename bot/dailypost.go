package bot

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/delivery"
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/storage"
)

const (
	// restPerServer spaces out the refreshes of a bot in many servers: 10,000 get one in five minutes.
	restPerServer = 30 * time.Millisecond
	// sendsAtOnce fills Discord's allowance at 400 ms a call. It is also the most posts that a crash can leave in doubt.
	sendsAtOnce = 16
	// editsAtOnce is lower, since edits are in no hurry.
	editsAtOnce = 4
)

// sendPosts sends each post and cup that is owed, until ctx ends. What can wait comes after them.
func (b *Bot) sendPosts(ctx context.Context) {
	worker := func(kind storage.JobKind, name string, atOnce int, do func(context.Context, uint64) error) play.Worker {
		return play.Worker{Kind: kind, Name: name, AtOnce: atOnce, Do: func(guild uint64, _ time.Time) error {
			// What is claimed is seen through, even while the bot stops.
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), longestTurn)
			defer cancel()
			if err := guard(func() error { return do(ctx, guild) }); err != nil {
				return fmt.Errorf("server %d: %w", guild, err)
			}
			return nil
		}}
	}
	b.games.Work(ctx,
		worker(storage.SendPost, "send daily posts", sendsAtOnce, b.sendOwed),
		worker(storage.FollowUpCup, "follow up cups", editsAtOnce, b.followUpCup),
		worker(storage.DeletePost, "delete daily posts that nobody pressed", sendsAtOnce, b.deleteIgnoredPost))
}

// sendOwed starts a cup before the post that announces it, and sends the cup's own message below that.
func (b *Bot) sendOwed(ctx context.Context, guild uint64) error {
	b.postsInHand.Add(1)
	defer b.postsInHand.Add(-1)
	cup, owed, err := b.games.ClaimCup(ctx, guild)
	if err = errors.Join(err, b.sendPost(ctx, guild)); !owed {
		return err
	}
	return errors.Join(err, b.sendCup(ctx, guild, cup))
}

func (b *Bot) deleteIgnoredPost(ctx context.Context, guild uint64) error {
	server, err := b.games.Server(guild)
	if err != nil || server.Ignored.ID == 0 {
		return err
	}
	if err := b.client.Delete(ctx, discord.ID(server.Ignored.Channel), discord.ID(server.Ignored.ID)); unlessFinal(err) != nil {
		return err
	}
	return b.games.PostDeleted(guild, server.Ignored.ID)
}

// unlessFinal drops a refusal that no further try would change, so that a job ends on it.
func unlessFinal(err error) error {
	if discord.IsGone(err) || discord.IsAbsent(err) || discord.IsRejected(err) {
		return nil
	}
	return err
}

// notePress follows every turn, since most of a daily post's buttons are found on other messages too.
func (b *Bot) notePress(r *request) {
	if pressed := r.pressed(); pressed != nil && pressed.Asker() == 0 && r.who.Guild != 0 {
		if err := b.games.NotePress(r.who.Guild, uint64(pressed.ID)); err != nil {
			b.log.Warn("note a press on a daily post", "error", err)
		}
	}
}

// keepPostsFresh edits the posts whose standings have changed. It compares each with the tables, rather than
// listening for wins, since a share, a strike, /forget and a new name change them too, and a restart must lose none.
func (b *Bot) keepPostsFresh(ctx context.Context) {
	b.games.Work(ctx, play.Worker{Kind: storage.RefreshPost, Name: "refresh daily posts", AtOnce: editsAtOnce, Pace: restPerServer, Do: func(guild uint64, now time.Time) error {
		for b.postsInHand.Load() > 0 && ctx.Err() == nil { // new posts need all of the allowance
			time.Sleep(restPerServer)
		}
		return guard(func() error { return b.refreshPost(ctx, guild, now) })
	}})
}

// sendPost sends today's post if it is owed.
func (b *Bot) sendPost(ctx context.Context, guild uint64) error {
	server, owed, err := b.games.ClaimPost(ctx, guild)
	if play.PostGivenUp(server, b.games.Now()) && !server.Post.Rejected {
		b.log.Warn("the bot stopped while sending a daily post, which may be missing; a manager can send it from /setup", "server", guild)
	}
	if !owed {
		return err
	}
	post := server.Post
	send := func(message discord.Message) error {
		// The nonce is the same after a restart, so Discord takes a repeat for the first.
		// A post appears twice only if Discord takes it, and then fails every request until it has forgotten the nonce.
		message.Nonce = strconv.FormatUint(post.Channel, 36) + "-" + strconv.Itoa(int(post.Day))
		id, err := b.client.Send(ctx, discord.ID(post.Channel), message)
		post.Message, post.Digest = uint64(id), digestOf(message)
		return err
	}
	drawn, err := b.drawPost(server, post.Day, play.WarmUp(post.WarmUp))
	if err == nil {
		err = send(drawn.Message())
	}
	if discord.IsRejected(err) && obstacleOf(err) == "" {
		err = send(drawn.Invitation()) // one player's name must not cost the server its post
	}
	if obstacle := obstacleOf(err); obstacle != "" {
		return b.games.StopPosts(guild, post, obstacle)
	} else if post.Rejected = discord.IsRejected(err); err != nil && !post.Rejected {
		_, notSaved := b.games.RetryPost(guild, post.Day)
		return errors.Join(err, notSaved)
	}
	return errors.Join(err, b.games.PostShows(guild, post))
}

func (b *Bot) refreshPost(ctx context.Context, guild uint64, now time.Time) error {
	server, err := b.games.Server(guild)
	post := server.Post
	if err != nil || post.Message == 0 || post.Day.Closed(now) {
		return err
	}
	drawn, err := b.drawPost(server, post.Day, play.WarmUp(post.WarmUp))
	if err != nil {
		return err
	}
	message := drawn.Message()
	if post.Digest = digestOf(message); post.Digest == server.Post.Digest {
		return nil
	}
	_, err = b.client.Edit(ctx, discord.ID(post.Channel), discord.ID(post.Message), message)
	switch obstacle := obstacleOf(err); {
	case discord.IsMessageGone(err):
		post.Deleted = true
	case obstacle != "":
		if err := b.games.StopPosts(server.Guild, post, obstacle); err != nil || post.Channel == server.Schedule.Channel {
			return err
		}
	case discord.IsRejected(err): // as in an archived thread; the next change tries again
	case err != nil:
		return fmt.Errorf("server %d: %w", server.Guild, err)
	}
	return b.games.PostShows(server.Guild, post)
}

// refreshPressedPost also tells the bot of a post that it had in doubt.
func (b *Bot) refreshPressedPost(r *request) (reply, error) {
	day, ok := screen.PostDay(r.path.Arg)
	if !ok || r.who.Guild == 0 {
		return reply{}, errUnknownControl
	}
	server, err := b.games.Server(r.who.Guild)
	if err != nil {
		return reply{}, err
	}
	drawn, err := b.drawPost(server, day, screen.WarmUpOf(r.pressed()))
	if err != nil {
		return reply{}, err
	}
	message := drawn.Message()
	return reply{message: message, inPlace: true, after: func(_ context.Context, outcome delivery.Outcome) {
		if outcome != delivery.Delivered {
			return
		}
		seen := storage.DailyPost{Day: day, Channel: r.who.Channel, Message: uint64(r.pressed().ID), Digest: digestOf(message)}
		if err := b.games.PostShows(server.Guild, seen); err != nil {
			b.log.Warn("note a refreshed post", "error", err)
		}
	}}, nil
}

func (b *Bot) drawPost(server storage.Server, day match.Day, warmUp play.WarmUp) (screen.DailyPost, error) {
	bulletin, err := b.games.Bulletin(server, day)
	drawn := screen.DailyPost{Words: locale.For(server.Schedule.Locale), Art: b.emoji(), Bulletin: bulletin, WarmUp: warmUp}
	if day == server.Post.Day {
		drawn.Role = server.Post.Role
	}
	return drawn, err
}

// digestOf goes by the text, which changes whenever the buttons do.
func digestOf(message discord.Message) uint64 {
	hash, text := fnv.New64a(), message.Content
	for _, part := range message.Components {
		text += part.Content
	}
	_, _ = hash.Write([]byte(text)) // a hash takes every write
	return hash.Sum64()
}

// obstacleOf gives nothing for success, and for a failure that is not the channel's.
func obstacleOf(err error) storage.PostObstacle {
	switch {
	case discord.IsUnknownChannel(err):
		return storage.ChannelGone
	case discord.IsNoAccess(err):
		return storage.CannotView
	case discord.IsMissingPermission(err):
		return storage.CannotSend
	case discord.IsThreadLocked(err):
		return storage.ThreadLocked
	}
	return ""
}
