package screen

import (
	"slices"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// The verbs of the cup's part of the /setup panel.
const (
	StartCups       Verb = "cup-on"
	StopCups        Verb = "cup-off"
	SetChampionRole Verb = "cup-role" // the pick is a role, or there is none
)

// RoleObstacle is why a role cannot be the champion's, as the key of the message that says so. The empty one is none.
type RoleObstacle string

// The obstacles.
const (
	RoleGone          RoleObstacle = "cup.role-gone"
	RoleReserved      RoleObstacle = "cup.role-reserved"
	RoleHasPowers     RoleObstacle = "cup.role-has-powers"
	ChooserLacksRight RoleObstacle = "cup.chooser-lacks-right"
	RoleAboveChooser  RoleObstacle = "cup.role-above-chooser"
	BotLacksRight     RoleObstacle = "cup.bot-lacks-right"
	RoleAboveBot      RoleObstacle = "cup.role-above-bot"
	BotAbsent         RoleObstacle = "cup.bot-absent"
	RolesUnread       RoleObstacle = "cup.roles-unread"
)

// Text says what stands in the way of a role, and what to do.
func (o RoleObstacle) Text(words locale.Words, role uint64) string {
	return words.Fill(string(o), locale.Args{"Role": roleMention(role)})
}

func (s Setup) cup() components {
	on, role := s.Server.Cup.On, s.Server.Champion.Role
	toggle := s.button(StartCups, discord.Green, "cup.turn-on")
	if on {
		toggle = s.button(StopCups, discord.Grey, "cup.turn-off")
	}
	parts := components{discord.Text(lines(s.Words.Say("cup.setup-title"), small(s.Words.Say("cup.setup-about")), s.cupStatus())), discord.Row(toggle)}
	if !on && role == 0 {
		return parts
	}
	if s.RoleObstacle == RoleGone {
		role = 0
	}
	notes := lines(s.Note.OfRole, s.roleStatus())
	return slices.Concat(parts,
		components{discord.Row(discord.RoleMenu(Path{Verb: SetChampionRole}.String(), s.Words.Say("cup.pick-role"), discord.ID(role)))},
		when(notes != "", discord.Text(notes)),
		when(s.RoleObstacle == BotLacksRight, discord.Row(discord.LinkButton(s.App.ServerLink(discord.ManageRoles), "", s.Words.Say("cup.allow-roles")))))
}

func (s Setup) cupStatus() string {
	switch next := play.NextCup(s.Server, s.Now); {
	case !s.Server.Cup.On:
		return ""
	case !s.Server.Schedule.On:
		return s.Words.Say("cup.needs-post")
	case !next.After(s.Now):
		return s.Words.Say("cup.on-now")
	default:
		return s.Words.Fill("cup.on", locale.Args{"Next": locale.Relative(next)})
	}
}

func (s Setup) roleStatus() string {
	role := s.Server.Champion
	args := locale.Args{"Role": roleMention(role.Role)}
	switch {
	case role.Role == 0:
		return ""
	case s.RoleObstacle != "":
		return "⚠️ " + s.RoleObstacle.Text(s.Words, role.Role)
	case role.Refused:
		return "⚠️ " + s.Words.Fill("cup.role-refused", args)
	}
	return s.Words.Fill("cup.role-works", args)
}
