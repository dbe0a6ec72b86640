package discord

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that the bot asks about.
const (
	ViewChannel  Permissions = 1 << 10
	SendMessages Permissions = 1 << 11
	AttachFiles  Permissions = 1 << 15
	// MentionEveryone is needed to ping a role that is not mentionable.
	MentionEveryone Permissions = 1 << 17
	SendInThreads   Permissions = 1 << 38
	ManageServer    Permissions = 1 << 5
	ManageRoles     Permissions = 1 << 28

	administrator   Permissions = 1 << 3
	useActivities   Permissions = 1 << 39
	useExternalApps Permissions = 1 << 50
)

// Missing gives those of the wanted permissions that the set lacks.
func (p Permissions) Missing(wanted Permissions) Permissions {
	if p&administrator != 0 {
		return 0
	}
	return wanted &^ p
}

// Has reports whether the set holds all of the wanted permissions.
func (p Permissions) Has(wanted Permissions) bool { return p.Missing(wanted) == 0 }

// ManagesServer reports whether the asker has Manage Server here.
func (i *Interaction) ManagesServer() bool {
	return i.Member != nil && i.Member.Permissions.Has(ManageServer)
}

// MayLaunch reports whether the asker may open an Activity here.
func (i *Interaction) MayLaunch() bool {
	return i.Member == nil || i.Member.Permissions.Has(useActivities)
}

// InstalledHere reports whether the interaction's server has installed the application, or this is
// the bot's own DM. A server can install the commands alone, so the bot may still be absent.
func (i *Interaction) InstalledHere() bool {
	return i.InBotDM() || i.GuildID != 0 && i.Owners.Guild != nil
}

// ReachesChannel reports whether channel routes can edit and delete the bot's messages in the interaction's channel.
func (i *Interaction) ReachesChannel() bool { return i.MayInChannel(0) }

// MayInChannel is ReachesChannel for a call that needs further permissions.
func (i *Interaction) MayInChannel(needed Permissions) bool {
	return i.InBotDM() || i.InstalledHere() && i.AppPermissions.Has(ViewChannel|needed)
}

// ForcesPrivate foretells whether Discord shows every reply to the asker alone, as it does for one
// who may not post, or use their own apps, in a server without the bot. A Receipt has the last word.
func (i *Interaction) ForcesPrivate() bool {
	return i.Member != nil && !i.InstalledHere() && !i.Member.Permissions.Has(useExternalApps|i.Channel.PostingPermission())
}

// Channel is a channel or a thread.
type Channel struct {
	ID   ID          `json:"id"`
	Type ChannelType `json:"type"`
	Name string      `json:"name"`
}

// ChannelType tells the kinds of Channel apart.
type ChannelType int

// The kinds of channel in a server that hold messages alone.
const (
	TextChannel         ChannelType = 0
	AnnouncementChannel ChannelType = 5
	AnnouncementThread  ChannelType = 10
	PublicThread        ChannelType = 11
	PrivateThread       ChannelType = 12
)

// PostingPermission gives the permission to send a message here, which threads have their own of.
func (c Channel) PostingPermission() Permissions {
	if c.Type >= AnnouncementThread && c.Type <= PrivateThread {
		return SendInThreads
	}
	return SendMessages
}
