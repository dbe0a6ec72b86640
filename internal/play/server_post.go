package play

import (
	"context"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// resendWindow is how long a post may be sent again without the risk of a twin.
// Discord knows a repeat by its nonce for a few minutes.
const resendWindow = 2 * time.Minute

// NextPost is when the server's next daily post is due. That is in the past while today's is owed.
func NextPost(server storage.Server, now time.Time) time.Time {
	day := max(match.DayOf(now), server.Post.Day+1)
	return day.Start().Add(time.Duration(server.Schedule.Hour) * time.Hour)
}

// OwesPost reports whether today's post should be sent now, for the first time or again.
func OwesPost(server storage.Server, now time.Time) bool {
	return server.Schedule.On && (!now.Before(NextPost(server, now)) || mayResend(server.Post, now))
}

// PostGivenUp reports whether the bot leaves today's post to a manager: Discord rejected
// it, or the bot died while sending it and came back too late to learn whether it had arrived.
func PostGivenUp(server storage.Server, now time.Time) bool {
	return unconfirmed(server.Post, now) && !mayResend(server.Post, now)
}

func unconfirmed(post storage.DailyPost, now time.Time) bool {
	return post.Day == match.DayOf(now) && post.Message == 0
}

func mayResend(post storage.DailyPost, now time.Time) bool {
	return unconfirmed(post, now) && !post.Rejected && now.Sub(post.Claimed) < resendWindow
}

// postDue is when the server's daily post or its cup next needs the job SendPost done.
func postDue(server storage.Server, now time.Time) time.Time {
	switch {
	case mayResend(server.Post, now):
		return server.Post.Claimed
	case server.Cup.Unsent:
		return time.Time{}
	case holdsCups(server) && NextCup(server, now).Before(NextPost(server, now)):
		return NextCup(server, now)
	}
	return NextPost(server, now)
}

// ClaimPost stores that today's post is about to be sent, if it is owed. The
// caller sends server.Post at once, and then calls PostShows, RetryPost or StopPosts.
func (s *Service) ClaimPost(ctx context.Context, guild uint64) (server storage.Server, owed bool, err error) {
	now := s.Now()
	if server, err = s.Server(guild); err != nil || s.cupIsEnding(server, now) {
		return server, false, err
	}
	var warmUp WarmUp
	if OwesPost(server, now) {
		if warmUp, err = dealWarmUp(ctx, guild, match.DayOf(now)); err != nil {
			return server, false, err
		}
	}
	server, err = s.ChangeServer(guild, func(server *storage.Server) {
		if owed = warmUp != "" && OwesPost(*server, now); owed && !mayResend(server.Post, now) {
			if last := server.Post; last.Unpressed && last.Message != 0 && !last.Deleted {
				server.Ignored = storage.Message{Channel: last.Channel, ID: last.Message}
			}
			server.Post = storage.DailyPost{
				Day: match.DayOf(now), Claimed: now, Channel: server.Schedule.Channel, Role: server.Schedule.Role,
				WarmUp: string(warmUp), Unpressed: true,
			}
		}
	})
	return server, owed && err == nil, err
}

// PostShows notes a post's message, and what became of it. It does nothing unless that is the server's latest post.
func (s *Service) PostShows(guild uint64, seen storage.DailyPost) error {
	const promptly = 3 * time.Second
	late := seen.Message != 0 && s.Now().Sub(timeOfID(seen.Message)) > promptly
	_, err := s.ChangeServer(guild, func(server *storage.Server) {
		post := &server.Post
		if post.Day != seen.Day || post.Channel != seen.Channel || post.Message != 0 && post.Message != seen.Message {
			return
		}
		foundLate := late && post.Message == 0
		post.Message, post.Digest, post.Deleted, post.Rejected = seen.Message, seen.Digest, seen.Deleted, seen.Rejected
		if foundLate { // it shows what an earlier try drew, and any press since then went unnoted
			post.Digest, post.Unpressed = 0, false
		}
	})
	return err
}

// NotePress keeps a message from being deleted, if it is a daily post that nobody had pressed.
func (s *Service) NotePress(guild, message uint64) error {
	isUnpressed := func(server storage.Server) bool { return server.Post.Message == message && server.Post.Unpressed }
	if server, err := s.Server(guild); err != nil || !isUnpressed(server) && server.Ignored.ID != message {
		return err
	}
	_, err := s.ChangeServer(guild, func(server *storage.Server) {
		if isUnpressed(*server) {
			server.Post.Unpressed = false
		}
		dropIgnored(server, message)
	})
	return err
}

// PostDeleted ends the job DeletePost.
func (s *Service) PostDeleted(guild, message uint64) error {
	_, err := s.ChangeServer(guild, func(server *storage.Server) { dropIgnored(server, message) })
	return err
}

func dropIgnored(server *storage.Server, message uint64) {
	if server.Ignored.ID == message {
		server.Ignored = storage.Message{}
	}
}

// RetryPost makes a day's post owed again, unless Discord has confirmed it.
func (s *Service) RetryPost(guild uint64, day match.Day) (storage.Server, error) {
	return s.ChangeServer(guild, func(server *storage.Server) { dropClaim(server, day) })
}

func dropClaim(server *storage.Server, day match.Day) {
	if server.Post.Day == day && server.Post.Message == 0 {
		server.Post = storage.DailyPost{}
	}
}

// StopPosts switches the daily post off, unless it has moved on from the channel in which post met the obstacle.
func (s *Service) StopPosts(guild uint64, post storage.DailyPost, obstacle storage.PostObstacle) error {
	_, err := s.ChangeServer(guild, func(server *storage.Server) {
		dropClaim(server, post.Day)
		plan := &server.Schedule
		if plan.Channel != post.Channel {
			return
		}
		if plan.On, plan.Obstacle = false, obstacle; obstacle == storage.ChannelGone {
			plan.Channel = 0
		}
	})
	return err
}
