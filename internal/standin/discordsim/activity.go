package discordsim

import (
	"errors"
	"fmt"
	"slices"
)

// Activity is one user's frame onto the application's page.
type Activity struct {
	// Instance is shared by all who launch in one place, until the last of them leaves.
	Instance string
	User     User
	Place    *Place
}

// instance is a running Activity, guarded by sim.mu.
type instance struct {
	ID       string           `json:"instance_id"`
	LaunchID ID               `json:"launch_id"`
	App      ID               `json:"application_id"`
	Location instanceLocation `json:"location"`
	Users    []ID             `json:"users"`
}

type instanceLocation struct {
	ID        string `json:"id"`
	Kind      string `json:"kind"`
	ChannelID ID     `json:"channel_id"`
	GuildID   ID     `json:"guild_id,omitempty"`
}

func (p *Place) location() instanceLocation {
	if p.GuildID == 0 {
		return instanceLocation{"pc-" + p.ID.String(), "pc", p.ID, 0}
	}
	return instanceLocation{fmt.Sprintf("gc-%s-%s", p.GuildID, p.ID), "gc", p.ID, p.GuildID}
}

// Launch picks the application in the app launcher, which runs its Entry Point
// command. Unless the bot has asked to handle that, Discord opens the Activity by itself.
func Launch() Action {
	return Action{func(e *Exchange) (interactionData, error) {
		i := slices.IndexFunc(e.sim.commands[0], Command.isEntryPoint)
		if i < 0 {
			return interactionData{}, errors.New("the application has no Entry Point command")
		}
		command := e.sim.commands[0][i]
		if command.Handler == discordLaunches {
			e.launch()
			e.noteAnswer()
			e.answered.open()
			return interactionData{}, nil
		}
		e.kind, e.title = commandUsed, command.Name
		return interactionData{ID: mustJSON(command.ID), Name: command.Name, Type: entryPoint}, nil
	}}
}

func (e *Exchange) launchByCallback(data body) *refusal {
	switch {
	case !e.sim.portal.Activities:
		return invalid("type", "the application has not switched Activities on")
	case e.user.NoActivities && e.place.GuildID != 0:
		return refuse(MissingPermission, "the member may not use Activities")
	case string(data.payload) != "null" || len(data.uploads) > 0:
		return invalid("data", "callback %d has none", LaunchActivity)
	}
	e.launch()
	return nil
}

// launch joins the user to the place's instance, starting one if need be.
func (e *Exchange) launch() {
	s, place := e.sim, e.place
	if place.instance == nil {
		id, location := s.clock.newID(), place.location()
		place.instance = &instance{ID: fmt.Sprintf("i-%s-%s", id, location.ID), LaunchID: id, App: s.bot.ID, Location: location}
		s.instances[place.instance.ID] = place.instance
	}
	if !slices.Contains(place.instance.Users, e.user.ID) {
		place.instance.Users = append(place.instance.Users, e.user.ID)
	}
	e.activity = Activity{place.instance.ID, e.user, place}
}

// Leave takes a user out of an Activity. The instance ends with its last user.
func (s *Sim) Leave(a Activity) {
	s.mu.Lock()
	defer s.mu.Unlock()
	running := s.instances[a.Instance]
	if running == nil {
		return
	}
	if running.Users = slices.DeleteFunc(running.Users, func(id ID) bool { return id == a.User.ID }); len(running.Users) == 0 {
		delete(s.instances, a.Instance)
		a.Place.instance = nil
	}
}

func (s *Sim) getInstance(c *call) ([]byte, *refusal) {
	if refused := s.checkApplication(c); refused != nil {
		return nil, refused
	}
	running := s.instances[c.PathValue("instance_id")]
	if running == nil {
		// Asking is how a server finds out that a page has lied.
		return nil, refuse(NotFound, "no such instance").excusedIf(true)
	}
	return mustJSON(running), nil
}
