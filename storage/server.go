package storage

import (
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

// Server is what a server's managers have chosen, and its latest daily post and cup.
type Server struct {
	Guild uint64
	// PrivateSolo shows each solo game to its player alone.
	PrivateSolo bool
	// RecordsOnly tells the channel of such a game only if it sets a server record.
	RecordsOnly bool
	Schedule    PostSchedule
	Post        DailyPost
	// PostDue is when the next post or cup is to be seen to, while posts are on. Zero is at once.
	PostDue time.Time
	// Ignored is an earlier post that nobody pressed, until it is deleted.
	Ignored Message
	// Offered says that a manager has been told of the daily post.
	Offered  bool
	Cup      Cup
	Champion ChampionRole
}

// Message is one in a channel. The zero Message is none.
type Message struct{ Channel, ID uint64 }

// PostSchedule says where and when the daily is posted.
type PostSchedule struct {
	On      bool
	Channel uint64
	// InThread says that the channel is a thread.
	InThread bool
	// Hour is UTC.
	Hour int
	// Role is pinged, unless it is zero. RoleGuarded marks one that not everyone may mention.
	Role        uint64
	RoleGuarded bool
	Locale      string
	// Obstacle is why the bot itself switched the post off.
	Obstacle PostObstacle
}

// PostObstacle is a reason why the bot cannot post in a channel. The empty PostObstacle is none.
type PostObstacle string

// The obstacles.
const (
	ChannelGone  PostObstacle = "gone"
	CannotView   PostObstacle = "view"
	CannotSend   PostObstacle = "send"
	ThreadLocked PostObstacle = "locked"
)

// An obstacle is stored as its index in this list, so it may only grow at the end.
var obstacleCodes = []PostObstacle{"", ChannelGone, CannotView, CannotSend, ThreadLocked}

// DailyPost is one day's post. It is stored before it is sent, so that it is not sent twice.
type DailyPost struct {
	Day           match.Day
	Claimed       time.Time
	Channel, Role uint64
	// Message is zero until Discord has confirmed the post. Deleted says that it was later found gone.
	Message uint64
	Deleted bool
	// Rejected says that Discord turned the post down for what it holds.
	Rejected bool
	// Digest stands for what the message shows.
	Digest uint64
	// WarmUp is the position that the post opens with, as text. The posts of earlier releases have none.
	WarmUp string
	// Unpressed holds until someone uses one of its buttons.
	Unpressed bool
}

func (s *Server) fields(c *codec) {
	plan, post := &s.Schedule, &s.Post
	c.flags(&s.PrivateSolo, &plan.On, &plan.InThread, &plan.RoleGuarded, &post.Deleted, &post.Rejected)
	c.ids(&plan.Channel, &plan.Role)
	if c.ints(&plan.Hour); plan.Hour < 0 || plan.Hour > 23 {
		c.fail("%d is not an hour", plan.Hour)
	}
	c.text(&plan.Locale)
	enum(c, &plan.Obstacle, obstacleCodes)
	c.optional(1, *post != DailyPost{}, func() {
		c.ints((*int)(&post.Day))
		c.time(&post.Claimed, post.Day.Start())
		c.ids(&post.Channel, &post.Role, &post.Message, &post.Digest)
	})
	c.optional(2, s.RecordsOnly, func() { c.flags(&s.RecordsOnly) })
	c.optional(3, !s.PostDue.IsZero(), func() { c.time(&s.PostDue, time.UnixMilli(0)) })
	c.optional(4, post.WarmUp != "" || post.Unpressed, func() {
		c.text(&post.WarmUp)
		c.flags(&post.Unpressed)
	})
	c.optional(5, s.Ignored != Message{}, func() { c.ids(&s.Ignored.Channel, &s.Ignored.ID) })
	c.optional(6, s.Offered, func() { c.flags(&s.Offered) })
	c.optional(7, s.Cup != Cup{}, func() { s.Cup.fields(c) })
	c.optional(8, s.Champion != ChampionRole{}, func() { s.Champion.fields(c) })
}

func (s *Server) indexEntries() (entries []indexEntry) {
	add := func(wanted bool, entry indexEntry) {
		if wanted {
			entries = append(entries, entry)
		}
	}
	loan := s.Champion.Loan
	add(s.Schedule.On && s.Post.Message != 0 && !s.Post.Deleted, Job{Kind: RefreshPost, Subject: s.Guild}.entry())
	add(s.Schedule.On, Job{SendPost, s.PostDue, s.Guild}.entry())
	add(s.Ignored != Message{} && s.Post.Message != 0, Job{Kind: DeletePost, Subject: s.Guild}.entry())
	add(s.Cup.Changes > 0, Job{Kind: FollowUpCup, Subject: s.Guild}.entry())
	add(loan.Holder != 0 && !loan.Forgotten, indexEntry{holdersBucket, idKey(loan.Holder).id(s.Guild)})
	return entries
}

// Server gives the defaults for an unknown server.
func (s *Store) Server(guild uint64) (Server, error) {
	return read(s, func(t *txn) (Server, error) { return t.server(guild), nil })
}

func (t *txn) server(guild uint64) Server {
	server := Server{Guild: guild}
	t.loadLasting(serversBucket, idKey(guild), server.fields)
	return server
}

// ChangeServer applies change to a server, and gives the outcome. It may call
// change more than once, each time on the stored values.
func (s *Store) ChangeServer(guild uint64, change func(*Server)) (server Server, err error) {
	err = s.write(func(t *txn) (err error) {
		server, err = t.changeServer(guild, change)
		return err
	})
	if err != nil {
		return Server{}, err
	}
	return server, nil
}

func (t *txn) changeServer(guild uint64, change func(*Server)) (Server, error) {
	old := t.server(guild)
	server := old
	if change(&server); server == old {
		return server, nil
	}
	t.replaceKeys(old.indexEntries(), server.indexEntries())
	return server, t.store(serversBucket, idKey(guild), server.fields)
}
