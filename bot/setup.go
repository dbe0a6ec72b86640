package bot

import (
	"context"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/delivery"
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/storage"
)

var setupFeature = feature{
	commands: func() []discord.Command {
		setup := command("setup", "setup.command")
		setup.Needs = discord.ManageServer
		return []discord.Command{setup}
	},
	onCommand: map[string]handler{"setup": onPanel(nil)},
	onControl: map[screen.Verb]handler{
		screen.SetPostChannel:  onPanel((*Bot).setPostChannel),
		screen.SetPostHour:     onPanel((*Bot).setPostHour),
		screen.SetPostRole:     onPanel((*Bot).setPostRole),
		screen.StartPosts:      onPanel((*Bot).startPosts),
		screen.StopPosts:       onPanel((*Bot).stopPosts),
		screen.RetryPost:       onPanel((*Bot).retryPost),
		screen.SetSoloPlace:    onPanel((*Bot).setSoloPlace),
		screen.ShowSetup:       onPanel(nil),
		screen.StartCups:       onPanel((*Bot).switchCups),
		screen.StopCups:        onPanel((*Bot).switchCups),
		screen.SetChampionRole: onPanel((*Bot).setChampionRole),

		screen.RefreshPost: (*Bot).refreshPressedPost,
		screen.TapWarmUp:   (*Bot).tapWarmUp,
		screen.PlayCup:     (*Bot).playCup,
	},
	run: (*Bot).serveServers,
}

// serveServers does what the servers have set up, until ctx ends.
func (b *Bot) serveServers(ctx context.Context) {
	ctx = discord.Background(ctx)
	b.inHand.Go(func() { b.keepPostsFresh(ctx) })
	b.sendPosts(ctx)
}

// panelAction does what a control of the panel asks. Its note is shown on the panel.
type panelAction func(*Bot, *request) (note screen.SetupNote, err error)

var noNote screen.SetupNote

// onPanel lets only a manager act, and answers with the panel as it then stands.
func onPanel(act panelAction) handler {
	return func(b *Bot, r *request) (reply, error) {
		i := r.interaction
		switch {
		case i.GuildID == 0:
			return reply{}, refusal{key: "setup.servers-only"}
		case !i.ManagesServer():
			return reply{}, refusal{key: "setup.managers-only"}
		}
		panel := screen.Setup{Words: r.words, App: b.app, Now: r.who.At, Here: r.who.Channel, MayPingAll: i.AppPermissions.Has(discord.MentionEveryone)}
		var err error
		if act != nil && (i.InstalledHere() || r.path.Verb == screen.SetSoloPlace) {
			if panel.Note, err = act(b, r); err != nil {
				return reply{}, err
			}
		}
		if panel.Server, err = b.games.Server(r.who.Guild); err != nil {
			return reply{}, err
		}
		if !i.InstalledHere() {
			return reply{message: screen.SetupWithoutBot(r.words, panel.Server, b.app), inPlace: r.pressedPrivately()}, nil
		}
		if panel.Turnouts, err = b.games.Turnouts(r.who.Guild, r.who.At); err != nil {
			return reply{}, err
		}
		if panel.RoleObstacle, err = b.checkChampionRole(r, panel.Server); err != nil {
			return reply{}, err
		}
		out := reply{message: panel.Message(), inPlace: r.pressedPrivately()}
		if play.OwesPost(panel.Server, r.who.At) || play.OwesCup(panel.Server, r.who.At) {
			out.after = func(ctx context.Context, _ delivery.Outcome) {
				b.courier.LogFailure("send a daily post", b.sendOwed(ctx, r.who.Guild))
			}
		}
		return out, nil
	}
}

func (b *Bot) changeSchedule(r *request, change func(*storage.PostSchedule)) error {
	_, err := b.games.ChangeServer(r.who.Guild, func(server *storage.Server) { change(&server.Schedule) })
	return err
}

func (b *Bot) setPostChannel(r *request) (screen.SetupNote, error) {
	channel, picked := r.interaction.Data.PickedChannel()
	if !picked {
		return noNote, errUnknownControl
	}
	pick := func(plan *storage.PostSchedule) {
		plan.Channel, plan.InThread, plan.Obstacle = uint64(channel.ID), channel.PostingPermission() == discord.SendInThreads, ""
	}
	var wanted storage.PostSchedule
	pick(&wanted)
	if problem := b.tryChannel(r, wanted); problem != noNote {
		problem.Text = locale.Sentences(r.words.Say("setup.not-saved"), problem.Text)
		return problem, nil
	}
	return screen.SetupNote{Text: r.words.Say("setup.channel-works")}, b.changeSchedule(r, pick)
}

func (b *Bot) setPostHour(r *request) (screen.SetupNote, error) {
	hour, err := strconv.Atoi(r.pick())
	if err != nil || hour < 0 || hour >= screen.HoursInADay {
		return noNote, errUnknownControl
	}
	return noNote, b.changeSchedule(r, func(plan *storage.PostSchedule) { plan.Hour = hour })
}

func (b *Bot) setPostRole(r *request) (screen.SetupNote, error) {
	role, picked := r.interaction.Data.PickedRole()
	if role.ID == r.interaction.GuildID {
		return screen.SetupNote{Text: r.words.Say("setup.not-everyone")}, nil
	}
	return noNote, b.changeSchedule(r, func(plan *storage.PostSchedule) {
		plan.Role, plan.RoleGuarded = uint64(role.ID), picked && !role.Mentionable
	})
}

func (b *Bot) startPosts(r *request) (screen.SetupNote, error) {
	server, err := b.games.Server(r.who.Guild)
	if err != nil || server.Schedule.Channel == 0 {
		return noNote, err
	}
	if problem := b.tryChannel(r, server.Schedule); problem != noNote {
		problem.Text = locale.Sentences(r.words.Say("setup.not-started"), problem.Text)
		return problem, b.changeSchedule(r, func(plan *storage.PostSchedule) { plan.Obstacle = "" })
	}
	return noNote, b.changeSchedule(r, func(plan *storage.PostSchedule) {
		plan.On, plan.Obstacle, plan.Locale = plan.Channel != 0, "", r.who.Locale
	})
}

func (b *Bot) stopPosts(r *request) (screen.SetupNote, error) {
	return noNote, b.changeSchedule(r, func(plan *storage.PostSchedule) { plan.On = false })
}

func (b *Bot) retryPost(r *request) (screen.SetupNote, error) {
	_, err := b.games.RetryPost(r.who.Guild, match.DayOf(r.who.At))
	return noNote, err
}

func (b *Bot) switchCups(r *request) (screen.SetupNote, error) {
	_, err := b.games.ChangeServer(r.who.Guild, func(server *storage.Server) { server.Cup.On = r.path.Verb == screen.StartCups })
	return noNote, err
}

// postOffer follows a manager's result, once, in a server that has no daily post. Otherwise it is nil.
func (b *Bot) postOffer(r *request, turn play.Turn) *discord.Message {
	i := r.interaction
	if i == nil || !i.ManagesServer() || !i.InstalledHere() || !turn.Over() || len(turn.Played) == 0 || turn.Rules.Fleeting {
		return nil
	}
	owed, err := b.games.ClaimOffer(r.who.Guild)
	if err != nil {
		b.log.Warn("offer the daily post", "error", err) // the result is shown all the same
	}
	if !owed {
		return nil
	}
	return new(screen.PostOffer(r.words))
}

func (b *Bot) setSoloPlace(r *request) (screen.SetupNote, error) {
	pick := r.pick()
	if pick != screen.SoloInChannel && pick != screen.SoloInPrivate && pick != screen.SoloRecordsOnly {
		return noNote, errUnknownControl
	}
	_, err := b.games.ChangeServer(r.who.Guild, func(server *storage.Server) {
		server.PrivateSolo, server.RecordsOnly = pick != screen.SoloInChannel, pick == screen.SoloRecordsOnly
	})
	return noNote, err
}

// tryChannel posts a message and deletes it again. It gives what stands in the way, or nothing.
func (b *Bot) tryChannel(r *request, plan storage.PostSchedule) (problem screen.SetupNote) {
	i, channel := r.interaction, discord.ID(plan.Channel)
	// Discord has already told the permissions in the asker's own channel, and counts refused calls against a bot.
	if channel == i.ChannelID && !i.ReachesChannel() {
		return screen.Obstacle(r.words, storage.CannotView, plan)
	} else if channel == i.ChannelID && !i.MayInChannel(i.Channel.PostingPermission()) {
		return screen.Obstacle(r.words, storage.CannotSend, plan)
	}
	trial, err := b.client.Send(r.ctx, channel, discord.Message{Content: r.words.Say("setup.trial")})
	if obstacle := obstacleOf(err); obstacle != "" {
		return screen.Obstacle(r.words, obstacle, plan)
	} else if discord.IsRejected(err) {
		return screen.SetupNote{Text: r.words.Say("setup.blocked")}
	} else if err != nil {
		b.courier.LogFailure("try a channel", err)
		return screen.SetupNote{Text: r.words.Say("setup.no-answer")}
	}
	b.courier.LogFailure("delete a trial message", b.client.Delete(r.ctx, channel, trial))
	return noNote
}
