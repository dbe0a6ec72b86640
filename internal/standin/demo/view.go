package demo

import (
	"time"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// mostShown is how far back the page scrolls.
const mostShown = 100

// view is all that the page draws for one seat.
type view struct {
	Me              user                 `json:"me"`
	Users           []user               `json:"users"`
	Roles           []named              `json:"roles,omitempty"`
	Channels        []named              `json:"channels,omitempty"`
	Commands        []discordsim.Command `json:"commands,omitempty"`
	MessageCommands []discordsim.Command `json:"message_commands,omitempty"`
	Messages        []message            `json:"messages,omitempty"`
	// LeadSeconds is how far the stand-in's clock is ahead of the machine's.
	LeadSeconds int64 `json:"lead"`
}

type user struct {
	ID   discordsim.ID `json:"id"`
	Name string        `json:"name"`
	Bot  bool          `json:"bot,omitempty"`
}

type named struct {
	ID   discordsim.ID `json:"id"`
	Name string        `json:"name"`
}

type message struct {
	ID         discordsim.ID          `json:"id"`
	SentMillis int64                  `json:"sent"`
	Author     discordsim.ID          `json:"author"`
	Asker      discordsim.ID          `json:"asker,omitempty"`
	Command    string                 `json:"command,omitempty"`
	Target     discordsim.ID          `json:"target,omitempty"`
	Content    string                 `json:"content,omitempty"`
	Components []discordsim.Component `json:"components,omitempty"`
	Embeds     []discordsim.Embed     `json:"embeds,omitempty"`
	Files      []file                 `json:"files,omitempty"`
	Pings      []discordsim.ID        `json:"pings,omitempty"`
	// PingsRole reaches every player, since all of them hold every role.
	PingsRole bool `json:"pings_role,omitempty"`
	Private   bool `json:"private,omitempty"`
	Loading   bool `json:"loading,omitempty"`
	Edits     int  `json:"edits,omitempty"`
}

type file struct {
	ID      discordsim.ID `json:"id"`
	Name    string        `json:"name"`
	AltText string        `json:"alt"`
}

func (w *world) view(s seat) view {
	v := view{Me: viewUser(s.user), Commands: w.sim.Commands(s.user, s.place), MessageCommands: w.sim.MessageCommands(s.user, s.place)}
	v.LeadSeconds = int64(time.Until(w.sim.Now()).Round(time.Second).Seconds())
	for _, u := range w.users() {
		v.Users = append(v.Users, viewUser(u))
	}
	for _, role := range w.sim.Roles(w.games) {
		v.Roles = append(v.Roles, named{role.ID, role.Name})
	}
	for _, channel := range w.sim.Channels(w.games) {
		v.Channels = append(v.Channels, named{channel.ID, channel.Name})
	}
	messages := w.sim.Messages(s.user, s.place)
	for _, m := range messages[max(len(messages)-mostShown, 0):] {
		v.Messages = append(v.Messages, viewMessage(m))
	}
	return v
}

func viewUser(u discordsim.User) user { return user{u.ID, u.Name, u.Bot} }

func viewMessage(m discordsim.Message) message {
	shown := message{
		ID: m.ID, SentMillis: m.ID.Time().UnixMilli(), Author: m.Author.ID, Asker: m.Asker.ID, Command: m.Command, Target: m.Target,
		Content: m.Content, Components: m.Components, Embeds: m.Embeds, Pings: m.Pings, PingsRole: len(m.PingedRoles) > 0,
		Private: m.Private, Loading: m.Loading, Edits: m.Edits,
	}
	for _, f := range m.Files {
		shown.Files = append(shown.Files, file{f.ID, f.Name, f.AltText})
	}
	return shown
}
