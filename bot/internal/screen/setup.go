package screen

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/storage"
)

// The verbs of the /setup panel.
const (
	ShowSetup      Verb = "setup"
	SetPostChannel Verb = "post-channel" // the pick is a channel
	SetPostHour    Verb = "post-hour"    // the pick is an hour, UTC
	SetPostRole    Verb = "post-role"    // the pick is a role, or there is none
	StartPosts     Verb = "post-on"
	StopPosts      Verb = "post-off"
	RetryPost      Verb = "post-retry"
	SetSoloPlace   Verb = "solo-place" // the picks are below
)

// The picks of SetSoloPlace.
const (
	SoloInChannel   = "channel"
	SoloInPrivate   = "private"
	SoloRecordsOnly = "records"
)

// HoursInADay is how many hours SetPostHour offers.
const HoursInADay = 24

// Setup is the private panel of a server's choices.
type Setup struct {
	Words  locale.Words
	Server storage.Server
	Now    time.Time
	// Here is the channel that the panel is in, and MayPingAll says that the bot may ping any role there.
	Here       uint64
	MayPingAll bool
	App        discord.Application
	Note       SetupNote
	Turnouts   play.Turnouts
	// RoleObstacle is why the bot cannot give the champion's role.
	RoleObstacle RoleObstacle
}

// SetupNote says what became of the last press.
type SetupNote struct {
	// Text is about the daily post, and OfRole about the champion's role.
	Text, OfRole string
	// NoAccess is Discord's answer both where the bot may not look and where it is absent.
	NoAccess bool
}

// Message draws the panel.
func (s Setup) Message() discord.Message {
	words, plan := s.Words, s.Server.Schedule
	channels := discord.ChannelMenu(Path{Verb: SetPostChannel}.String(), words.Say("setup.pick-channel"), discord.ID(plan.Channel),
		discord.TextChannel, discord.AnnouncementChannel, discord.AnnouncementThread, discord.PublicThread, discord.PrivateThread)
	parts := components{
		discord.Text(lines(s.turnout("setup.this-week", s.Turnouts.ThisWeek), s.turnout("setup.last-week", s.Turnouts.LastWeek))),
		discord.Text(lines(words.Say("setup.post-title"), small(words.Say("setup.post-about")), s.status())),
		discord.Row(channels),
		discord.Row(s.hourMenu()),
		discord.Row(discord.RoleMenu(Path{Verb: SetPostRole}.String(), words.Say("setup.pick-role"), discord.ID(plan.Role))),
	}
	if notes := lines(s.Note.Text, s.pingWarning()); notes != "" {
		parts = append(parts, discord.Text(notes))
	}
	switch {
	case s.Note.NoAccess || plan.Obstacle == storage.CannotView:
		parts = append(parts, discord.Text(words.Say("setup.maybe-absent")), discord.Row(addBotButton(words, s.App)))
	case plan.RoleGuarded && !s.MayPingAll:
		parts = append(parts, discord.Row(discord.LinkButton(s.App.ServerLink(discord.MentionEveryone), "", words.Say("setup.allow-ping"))))
	}
	parts = slices.Concat(parts, components{s.buttons()}, s.cup(), soloPlace(words, s.Server))
	return discord.Message{V2: true, Private: true, Components: parts}
}

func (s Setup) turnout(key string, week storage.Turnout) string {
	return s.Words.Fill(key, locale.Args{"Players": s.Words.Plural("setup.players", week.Players, nil), "Games": s.Words.Plural("setup.games", week.Games, nil)})
}

func (s Setup) status() string {
	words, plan := s.Words, s.Server.Schedule
	next := play.NextPost(s.Server, s.Now)
	args := locale.Args{"Channel": channelMention(plan.Channel), "Time": localTime(next), "Next": locale.Relative(next)}
	due := !next.After(s.Now)
	switch {
	case plan.Obstacle != "":
		return locale.Sentences(words.Say("setup.stopped"), obstacleText(words, plan.Obstacle, plan))
	case plan.Channel == 0:
		return words.Fill("setup.off-no-channel", args)
	case !plan.On && due:
		return locale.Sentences(words.Fill("setup.off", args), words.Say("setup.would-post-now"))
	case !plan.On:
		return words.Fill("setup.off", args)
	case play.PostGivenUp(s.Server, s.Now) && s.Server.Post.Rejected:
		return lines(words.Fill("setup.on", args), words.Say("setup.rejected"))
	case play.PostGivenUp(s.Server, s.Now):
		return lines(words.Fill("setup.on", args), words.Say("setup.in-doubt"))
	case due:
		return locale.Sentences(words.Fill("setup.on", args), words.Say("setup.posting-now"))
	}
	return locale.Sentences(words.Fill("setup.on", args), words.Fill("setup.next", args))
}

// Obstacle says why the bot cannot post in a schedule's channel, and what to do.
func Obstacle(words locale.Words, obstacle storage.PostObstacle, plan storage.PostSchedule) SetupNote {
	return SetupNote{Text: obstacleText(words, obstacle, plan), NoAccess: obstacle == storage.CannotView}
}

func obstacleText(words locale.Words, obstacle storage.PostObstacle, plan storage.PostSchedule) string {
	args := locale.Args{"Channel": channelMention(plan.Channel), "Send": words.Say("setup.send-messages")}
	if plan.InThread {
		args["Send"] = words.Say("setup.send-in-threads")
	}
	switch {
	case obstacle == storage.ChannelGone:
		return words.Say("setup.channel-gone")
	case obstacle == storage.CannotView && plan.InThread:
		return words.Fill("setup.cannot-view-thread", args)
	case obstacle == storage.CannotView:
		return words.Fill("setup.cannot-view", args)
	case obstacle == storage.CannotSend:
		return words.Fill("setup.cannot-send", args)
	}
	return words.Fill("setup.thread-locked", args)
}

// pingWarning can be sure only of the panel's own channel, since Discord tells the bot's permissions for no other.
func (s Setup) pingWarning() string {
	plan := s.Server.Schedule
	args := locale.Args{"Role": roleMention(plan.Role)}
	switch {
	case !plan.RoleGuarded:
		return ""
	case !s.MayPingAll:
		return s.Words.Fill("setup.cannot-ping", args)
	case plan.Channel != s.Here:
		return small(s.Words.Fill("setup.may-not-ping", args))
	}
	return ""
}

// hourMenu cannot know the asker's zone, so each hour also says how far off it is.
func (s Setup) hourMenu() discord.Component {
	var options []discord.MenuOption
	for hour := range HoursInADay {
		ahead := (hour - s.Now.UTC().Hour() + HoursInADay) % HoursInADay
		description := s.Words.Plural("setup.hours-ahead", ahead, nil)
		if ahead == 0 {
			description = s.Words.Say("setup.this-hour")
		}
		if hour == 0 {
			description = phrases(description, s.Words.Say("setup.new-board"))
		}
		options = append(options, discord.MenuOption{
			Label: s.Words.Fill("setup.hour", locale.Args{"Time": fmt.Sprintf("%02d:00", hour)}), Description: description,
			Value: strconv.Itoa(hour), Default: hour == s.Server.Schedule.Hour,
		})
	}
	return discord.Menu(Path{Verb: SetPostHour}.String(), "", 1, options)
}

func (s Setup) button(verb Verb, style discord.Style, key string) discord.Component {
	return discord.Button(Path{Verb: verb}.String(), style, "", s.Words.Say(key))
}

func (s Setup) buttons() discord.Component {
	plan := s.Server.Schedule
	switch off := s.button(StopPosts, discord.Grey, "setup.turn-off"); {
	case !plan.On:
		return discord.Row(s.button(StartPosts, discord.Green, "setup.turn-on").DisabledIf(plan.Channel == 0))
	case play.PostGivenUp(s.Server, s.Now):
		return discord.Row(off, s.button(RetryPost, discord.Blue, "setup.post-now"))
	default:
		return discord.Row(off)
	}
}

func soloPlace(words locale.Words, server storage.Server) components {
	return components{
		discord.Text(lines(words.Say("setup.solo-title"), small(words.Say("setup.solo-about")))),
		discord.Row(discord.Menu(Path{Verb: SetSoloPlace}.String(), "", 1, []discord.MenuOption{
			{Label: words.Say("setup.solo-channel"), Description: words.Say("setup.solo-channel-about"), Value: SoloInChannel, Default: !server.PrivateSolo},
			{Label: words.Say("setup.solo-private"), Description: words.Say("setup.solo-private-about"), Value: SoloInPrivate, Default: server.PrivateSolo && !server.RecordsOnly},
			{Label: words.Say("setup.solo-records"), Description: words.Say("setup.solo-records-about"), Value: SoloRecordsOnly, Default: server.RecordsOnly},
		})),
	}
}

// SetupWithoutBot stands in for the panel in a server that has not added the bot.
// It still lets a manager undo a choice that dates from when the bot was there.
func SetupWithoutBot(words locale.Words, server storage.Server, app discord.Application) discord.Message {
	parts := components{discord.Text(words.Say("setup.not-a-member"))}
	if app.GuildInstall {
		parts = append(parts, discord.Row(addBotButton(words, app)))
	}
	if server.PrivateSolo {
		parts = append(parts, soloPlace(words, server)...)
	}
	return discord.Message{V2: true, Private: true, Components: parts}
}

// PostOffer tells a manager, in private, that the server could have a daily post.
func PostOffer(words locale.Words) discord.Message {
	button := Setup{Words: words}.button(ShowSetup, discord.Green, "setup.offer-yes")
	return discord.Message{V2: true, Private: true, Components: components{discord.Text(words.Say("setup.offer")), discord.Row(button)}}
}

func addBotButton(words locale.Words, app discord.Application) discord.Component {
	return discord.LinkButton(app.ServerLink(0), "", words.Say("setup.add-bot"))
}

func channelMention(channel uint64) string { return fmt.Sprintf("<#%d>", channel) }
