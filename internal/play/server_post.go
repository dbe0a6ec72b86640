package play

import (
	"errors"
	"fmt"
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
func (s *Service) ClaimPost(guild uint64) (server storage.Server, owed bool, err error) {
	now := s.Now()
	server, err = s.ChangeServer(guild, func(server *storage.Server) {
		if owed = OwesPost(*server, now); owed && !mayResend(server.Post, now) {
			server.Post = storage.DailyPost{Day: match.DayOf(now), Claimed: now, Channel: server.Schedule.Channel, Role: server.Schedule.Role}
		}
	})
	return server, owed && err == nil, err
}

// PostShows notes a post's message, and what became of it. It does nothing unless that is the server's latest post.
func (s *Service) PostShows(guild uint64, seen storage.DailyPost) error {
	_, err := s.ChangeServer(guild, func(server *storage.Server) {
		if post := &server.Post; post.Day == seen.Day && post.Channel == seen.Channel && (post.Message == 0 || post.Message == seen.Message) {
			post.Message, post.Digest, post.Deleted, post.Rejected = seen.Message, seen.Digest, seen.Deleted, seen.Rejected
		}
	})
	return err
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

// Bulletin is what a server's daily post tells.
type Bulletin struct {
	Day              match.Day
	Today, Yesterday DayTables
	Month, Puzzle    storage.Page
	// Champions are last month's leaders.
	Champions []storage.Entry
	// Unsettled holds while last month's final daily can still change who that is. Past holds once Day is over.
	Unsettled, Past bool
}

// DayTables is the top of one daily's tables, in which the two inputs rank apart.
type DayTables struct{ Chat, Tap storage.Page }

// Bulletin gives a server's standings around a day, as they are now.
func (s *Service) Bulletin(guild uint64, day match.Day) (Bulletin, error) {
	const todaysPlaces = 5
	var failure error
	top := func(contest match.Contest, day match.Day, input match.Input, places int) storage.Page {
		page, err := s.store.Leaderboard(storage.Table{Contest: contest, Guild: guild, At: day.Start(), Input: input}, 0, 0, places)
		failure = errors.Join(failure, err)
		return page
	}
	both := func(day match.Day, places int) DayTables {
		return DayTables{top(match.Dailies, day, match.Chat, places), top(match.Dailies, day, match.Tap, places)}
	}
	b := Bulletin{
		Day: day, Today: both(day, todaysPlaces), Yesterday: both(day-1, match.PodiumSize),
		Month: top(match.Seasons, day, match.Chat, match.PodiumSize), Puzzle: top(match.DailyPuzzles, day, match.Chat, match.PodiumSize),
	}
	now, lastSeason := s.Now(), previousSeasonEnd(day)
	champions, err := s.store.Champions(guild, lastSeason)
	b.Champions, b.Unsettled, b.Past = champions, !lastSeason.Closed(now), day < match.DayOf(now)
	if failure = errors.Join(failure, err); failure != nil {
		return Bulletin{}, fmt.Errorf("load the standings of server %d: %w", guild, failure)
	}
	return b, nil
}
