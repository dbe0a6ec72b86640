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
	// editsAtOnce is lower, so that new posts get most of the allowance.
	editsAtOnce = 4
)

// sendPosts sends each post that is owed, until ctx ends.
func (b *Bot) sendPosts(ctx context.Context) {
	b.games.Work(ctx, play.Worker{Kind: storage.SendPost, Name: "send daily posts", AtOnce: sendsAtOnce, Do: func(guild uint64, _ time.Time) error {
		// A post that is claimed is seen through, even while the bot stops.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), longestTurn)
		defer cancel()
		return guard(func() error { return b.sendPost(ctx, guild) })
	}})
}

// keepPostsFresh edits the posts whose standings have changed. It compares each with the tables, rather than
// listening for wins, since a share, a strike, /forget and a new name change them too, and a restart must lose none.
func (b *Bot) keepPostsFresh(ctx context.Context) {
	b.games.Work(ctx, play.Worker{Kind: storage.RefreshPost, Name: "refresh daily posts", AtOnce: editsAtOnce, Pace: restPerServer, Do: func(guild uint64, now time.Time) error {
		return guard(func() error { return b.refreshPost(ctx, guild, now) })
	}})
}

// sendPost sends today's post if it is owed.
func (b *Bot) sendPost(ctx context.Context, guild uint64) error {
	server, owed, err := b.games.ClaimPost(guild)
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
	drawn, err := b.drawPost(server, post.Day)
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
		return fmt.Errorf("server %d: %w", guild, errors.Join(err, notSaved))
	}
	return errors.Join(err, b.games.PostShows(guild, post))
}

func (b *Bot) refreshPost(ctx context.Context, guild uint64, now time.Time) error {
	server, err := b.games.Server(guild)
	post := server.Post
	if err != nil || post.Message == 0 || post.Day.Closed(now) {
		return err
	}
	drawn, err := b.drawPost(server, post.Day)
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
	drawn, err := b.drawPost(server, day)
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

func (b *Bot) drawPost(server storage.Server, day match.Day) (screen.DailyPost, error) {
	bulletin, err := b.games.Bulletin(server.Guild, day)
	drawn := screen.DailyPost{Words: locale.For(server.Schedule.Locale), Bulletin: bulletin}
	if day == server.Post.Day {
		drawn.Role = server.Post.Role
	}
	return drawn, err
}

func digestOf(message discord.Message) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(message.Content)) // a hash takes every write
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
